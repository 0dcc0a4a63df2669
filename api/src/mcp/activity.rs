//! What has happened: broker events, and the audit trail.

use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::ClusterId;
use serde_json::{Value, json};

use super::Call;
use super::arguments::Arguments;
use super::lean::page;
use super::tool::Kind::*;
use super::tool::{CURSOR, Effect, LIMIT, Tool, optional, required};

const EVENT: [&str; 10] = [
    "at",
    "type",
    "brokerName",
    "address",
    "queue",
    "name",
    "connectionId",
    "clientId",
    "user",
    "remoteAddress",
];
const AUDIT_ENTRY: [&str; 9] =
    ["startedAt", "actor", "tokenName", "action", "cluster", "target", "outcome", "summary", "affectedCount"];

pub(super) const ACTIVITY: Tool = Tool {
    name: "activity",
    title: "Activity",
    description: "What has happened, newest first: `events` are the brokers' notifications, such as a consumer \
        closing, and `audit` is what people and agents did through Brokerdeck.",
    effect: Effect::Reads,
    needs: &[Permission::Read],
    own_fields: &[
        required("kind", Choice(&["events", "audit"]), "Which record to read."),
        optional("cluster", Text, "A cluster's name or id. Events need it."),
        optional("type", Text, "For events: such as CONSUMER_CLOSED, or a kind such as consumer."),
        optional("queue", Text, "For events: an exact name."),
        optional("q", Text, "For events: part of a name, id, user or remote address."),
        optional("actor", Text, "For audit: a user."),
        optional("action", Text, "For audit: such as messages.purge, or just messages."),
        optional("from", Text, "RFC 3339, with a zone."),
        optional("to", Text, "RFC 3339, with a zone."),
        LIMIT,
        CURSOR,
    ],
    run: |call, arguments| Box::pin(activity(call, arguments)),
};

async fn activity(call @ Call { services, context }: &Call, mut arguments: Arguments) -> Result<Value> {
    let is_audit = arguments.text("kind")? == "audit";
    let cluster = arguments.cluster_if_given(call).await?;
    if is_audit {
        return audit(call, cluster, arguments).await;
    }
    let cluster = cluster.ok_or_else(|| Fault::invalid("Events need `cluster`."))?;
    Ok(page(services.event_list(context, cluster, arguments.into_query()?).await?, &EVENT))
}

async fn audit(
    Call { services, context }: &Call,
    cluster: Option<ClusterId>,
    mut arguments: Arguments,
) -> Result<Value> {
    if let Some(cluster) = cluster {
        arguments.put("clusterId", cluster.to_string());
    }
    let entries = services.audit_list(context, &arguments.into_query()?).await?;
    let names = services.cluster_names(context).await?;
    let name_or_id = |id| names.get(&id).map_or(json!(id), |name| json!(name));
    let mut reply = json!(entries);
    for (index, entry) in entries.items.iter().enumerate() {
        reply["items"][index]["cluster"] = entry.intent.cluster_id.map(name_or_id).into();
    }
    Ok(page(reply, &AUDIT_ENTRY))
}
