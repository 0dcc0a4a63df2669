//! The tools that change something. Each is a dry run unless it is told otherwise.

use brokerdeck_model::client::ClientKind;
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::message::{MessageAction, SendMessage};
use serde_json::{Value, json};

use super::Call;
use super::arguments::Arguments;
use super::lean::pick;
use crate::service::{AgentRules, ChangeBrokers, Mode};

pub(super) async fn message_action(call: &Call, arguments: Arguments) -> Result<Value> {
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

pub(super) async fn send(call: &Call, arguments: Arguments) -> Result<Value> {
    run(call, arguments, |cluster, mut arguments| {
        let (queue, node) = (arguments.text("queue")?, arguments.take("node")?);
        Ok(ChangeBrokers::send(cluster, SendMessage { queue, node, message: arguments.into_request()? }))
    })
    .await
}

pub(super) async fn queue_lifecycle(call: &Call, arguments: Arguments) -> Result<Value> {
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

pub(super) async fn connection_action(call: &Call, arguments: Arguments) -> Result<Value> {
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
    let (is_dry_run, confirm) = (arguments.take("dryRun")?.unwrap_or(true), arguments.text("confirm")?);
    let mode = Mode::new(is_dry_run, arguments.take("override")?.unwrap_or(false), None);
    let is_read_only = call.services.is_mcp_read_only().await?;
    Ok((mode, AgentRules { is_read_only, confirm: (!is_dry_run).then_some(confirm) }))
}

/// Says which cluster it was, so that an agent cannot take production for staging.
pub(super) async fn placed(call: &Call, cluster: ClusterId, mut reply: Value) -> Value {
    let place = json!(call.services.cluster_get(&call.context, cluster).await.ok());
    reply["cluster"] = pick(&place, &["name", "environment"]);
    reply
}
