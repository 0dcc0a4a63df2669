//! The tools that change something. Each is a dry run unless it is told otherwise.

use brokerdeck_model::access::Permission;
use brokerdeck_model::client::ClientKind;
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::message::{MessageAction, SendMessage};
use serde_json::{Value, json};

use super::Call;
use super::arguments::Arguments;
use super::lean::pick;
use super::tool::Kind::*;
use super::tool::{ALL, CLUSTER, Effect, FILTER, IDS, NODE, Tool, optional, required};
use crate::service::{AgentRules, ChangeBrokers, Mode};

pub(super) const MESSAGE_ACTION: Tool = Tool {
    name: "message_action",
    title: "Change messages",
    description: "Moves, retries, deletes, expires or purges messages. A retry returns dead letters to the queues that \
        failed them. Give exactly one of `ids` (with `node`), `filter` and `all`; a purge with none takes all. \
        Read `outcome` and `left`: a change can be partial, and after `unknown` look before you repeat it.",
    effect: Effect::Destroys,
    needs: &[Permission::ChangeMessages],
    own_fields: &[
        CLUSTER,
        required("action", Choice(&["move", "retry", "delete", "expire", "purge"]), "What to do."),
        required("queue", Text, "The queue's exact name."),
        IDS,
        FILTER,
        ALL,
        optional("target", Text, "The queue to move to."),
        NODE,
    ],
    run: |call, arguments| Box::pin(message_action(call, arguments)),
};

pub(super) const SEND: Tool = Tool {
    name: "send",
    title: "Send a message",
    description: "Sends one message to a queue.",
    effect: Effect::Adds,
    needs: &[Permission::SendMessages],
    own_fields: &[
        CLUSTER,
        required("queue", Text, "The queue's exact name."),
        required("body", Text, "Text, or base64 with bodyEncoding."),
        optional("bodyEncoding", Choice(&["text", "base64"]), "text by default."),
        optional("properties", Object, "Strings, numbers and booleans, by name."),
        optional("priority", Number, "From 0 to 9."),
        optional("timeToLiveSeconds", Number, "Left out, it never expires."),
        NODE,
    ],
    run: |call, arguments| Box::pin(send(call, arguments)),
};

pub(super) const QUEUE_LIFECYCLE: Tool = Tool {
    name: "queue_lifecycle",
    title: "Manage queues",
    description: "Creates, updates, pauses, resumes or deletes a queue, or creates or deletes an address or a divert.",
    effect: Effect::Destroys,
    needs: &[Permission::ManageQueues],
    own_fields: &[
        CLUSTER,
        required(
            "action",
            Choice(&[
                "create",
                "update",
                "pause",
                "resume",
                "delete",
                "create_address",
                "delete_address",
                "create_divert",
                "delete_divert",
            ]),
            "The first five are for a queue.",
        ),
        required("name", Text, "Of the queue, address or divert."),
        optional(
            "address",
            Text,
            "For create, the queue's address if it differs. For create_divert, the source.",
        ),
        optional(
            "routingType",
            Choice(&["ANYCAST", "MULTICAST"]),
            "For create, create_address and create_divert.",
        ),
        optional(
            "options",
            Object,
            "For create and update: filter, maxConsumers, ringSize, enabled, exclusive, purgeOnNoConsumers.",
        ),
        optional("disconnectConsumers", Flag, "For delete."),
        optional("forwardingAddress", Text, "For create_divert."),
        optional("exclusive", Flag, "For create_divert: take messages instead of copying them."),
        optional("filter", Text, "For create_divert: a selector. A queue's own goes in options."),
        NODE,
    ],
    run: |call, arguments| Box::pin(queue_lifecycle(call, arguments)),
};

pub(super) const CONNECTION_ACTION: Tool = Tool {
    name: "connection_action",
    title: "Close a client",
    description: "Closes a connection, session or consumer, whose id and node come from `list_resources`. The dry run \
        says who else is affected. Most clients reconnect by themselves.",
    effect: Effect::Destroys,
    needs: &[Permission::CloseClients],
    own_fields: &[
        CLUSTER,
        required("kind", Choice(&["connection", "session", "consumer"]), "What to close."),
        required("id", Text, "Its id."),
        required("node", Text, "Its node's name or id."),
    ],
    run: |call, arguments| Box::pin(connection_action(call, arguments)),
};

async fn message_action(call: &Call, arguments: Arguments) -> Result<Value> {
    run(call, arguments, |cluster, mut arguments| {
        let action = match arguments.text("action")?.as_str() {
            "move" => MessageAction::Move,
            "retry" => MessageAction::Retry,
            "delete" => MessageAction::Delete,
            "expire" => MessageAction::Expire,
            _ => MessageAction::Purge,
        };
        Ok(ChangeBrokers::messages(cluster, action, arguments.into_request()?))
    })
    .await
}

async fn send(call: &Call, arguments: Arguments) -> Result<Value> {
    run(call, arguments, |cluster, mut arguments| {
        let (queue, node) = (arguments.text("queue")?, arguments.take("node")?);
        Ok(ChangeBrokers::send(cluster, SendMessage { queue, node, message: arguments.into_request()? }))
    })
    .await
}

async fn queue_lifecycle(call: &Call, arguments: Arguments) -> Result<Value> {
    run(call, arguments, |cluster, mut arguments| {
        let action = arguments.text("action")?;
        if ["update", "pause", "resume", "delete"].contains(&action.as_str()) {
            arguments.rename("name", "queue");
        }
        Ok(match action.as_str() {
            "create" => ChangeBrokers::create_queue(cluster, arguments.into_request()?),
            "update" => ChangeBrokers::update_queue(cluster, arguments.into_request()?),
            "pause" | "resume" => {
                ChangeBrokers::pause_queue(cluster, arguments.into_request()?, action == "pause")
            }
            "delete" => ChangeBrokers::delete_queue(cluster, arguments.into_request()?),
            "create_address" => {
                let routing_types = arguments.take::<Value>("routingType")?.map(|one| vec![one]);
                arguments.put("routingTypes", routing_types);
                ChangeBrokers::create_address(cluster, arguments.into_request()?)
            }
            "delete_address" => ChangeBrokers::delete_address(cluster, arguments.into_request()?),
            "create_divert" => ChangeBrokers::create_divert(cluster, arguments.into_request()?),
            _ => ChangeBrokers::delete_divert(cluster, arguments.into_request()?),
        })
    })
    .await
}

async fn connection_action(call: &Call, arguments: Arguments) -> Result<Value> {
    run(call, arguments, |cluster, mut arguments| {
        let kind = match arguments.text("kind")?.as_str() {
            "connection" => ClientKind::Connection,
            "session" => ClientKind::Session,
            _ => ClientKind::Consumer,
        };
        Ok(ChangeBrokers::close(cluster, kind, arguments.into_request()?))
    })
    .await
}

async fn run(
    call @ Call { services, context }: &Call,
    mut arguments: Arguments,
    change: impl FnOnce(ClusterId, Arguments) -> Result<ChangeBrokers>,
) -> Result<Value> {
    let (mode, rules) = safeguards(call, &mut arguments).await?;
    let cluster = arguments.cluster(call).await?;
    let change = change(cluster, arguments)?.for_agent(&rules);
    Ok(placed(call, cluster, json!(services.run(context, change, mode).await?)).await)
}

pub(super) async fn safeguards(call: &Call, arguments: &mut Arguments) -> Result<(Mode, AgentRules)> {
    let (mode, confirm) = (arguments.mode()?, arguments.text("confirm")?);
    let is_read_only = call.services.is_mcp_read_only().await?;
    Ok((mode, AgentRules { is_read_only, confirm: (mode != Mode::DryRun).then_some(confirm) }))
}

/// Says which cluster it was, so that an agent cannot take production for staging.
pub(super) async fn placed(call: &Call, cluster: ClusterId, mut reply: Value) -> Value {
    let place = json!(call.services.cluster_get(&call.context, cluster).await.ok());
    reply["cluster"] = pick(&place, &["name", "environment"]);
    reply
}
