//! What has happened: broker events, and the audit trail.

use brokerdeck_model::fault::{Fault, Result};
use serde_json::{Value, json};

use super::Call;
use super::arguments::Arguments;
use super::lean::page;
use super::tool::Kind::*;
use super::tool::{CURSOR, Effect, LIMIT, Tool, optional, required};

pub(super) const ACTIVITY: Tool = Tool {
    name: "activity",
    title: "Activity",
    description: "What has happened, newest first: `events` are the brokers' notifications, such as a consumer \
        closing, and `audit` is what people and agents did through Brokerdeck.",
    effect: Effect::Reads,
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

async fn activity(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let (Call { services, context }, is_audit) = (call, arguments.text("kind")? == "audit");
    let cluster = if arguments.has("cluster") { Some(arguments.cluster(call).await?) } else { None };
    if is_audit {
        cluster.into_iter().for_each(|id| arguments.put("clusterId", id.to_string()));
        let entries = services.audit_list(context, &arguments.into_query()?).await?;
        let (mut reply, clusters) = (json!(entries), services.cluster_list(context).await?.items);
        for (index, entry) in entries.items.iter().enumerate() {
            let name = |id| {
                clusters
                    .iter()
                    .find(|cluster| cluster.id == id)
                    .map_or(json!(id), |cluster| json!(cluster.name))
            };
            reply["items"][index]["cluster"] = entry.intent.cluster_id.map(name).into();
        }
        let fields = [
            "startedAt",
            "actor",
            "tokenName",
            "action",
            "cluster",
            "target",
            "outcome",
            "summary",
            "affectedCount",
        ];
        return Ok(page(reply, &fields));
    }
    let cluster = cluster.ok_or_else(|| Fault::invalid("Events need `cluster`."))?;
    let fields = [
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
    Ok(page(services.event_list(context, cluster, arguments.into_query()?).await?, &fields))
}
