//! The tools that only read.

use brokerdeck_model::diagnosis::{DiagnosisState, FindingQuery};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::flow::{FlowPath, FlowRate, VertexKind};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::message::DeadLetterQuery;
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::lean::{UNTRUSTED, page, pick, pick_each, quarantine};
use super::{Call, resources};

const MAX_CLUSTERS: usize = 50;
const DEFAULT_BODY_BYTES: u32 = 1000;
const MAX_BODY_BYTES: u32 = 20_000;

const QUEUE: [&str; 12] = [
    "name",
    "address",
    "routingType",
    "messageCount",
    "staleMessageCount",
    "deliveringCount",
    "scheduledCount",
    "consumerCount",
    "inRate",
    "outRate",
    "paused",
    "stale",
];

pub(super) async fn overview(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let mut clusters = call.services.cluster_list(&call.context).await?.items;
    let mut topology = Value::Null;
    if arguments.has("cluster") {
        let id = arguments.cluster(call).await?;
        topology = resources::topology(call, id).await?;
        clusters.retain(|cluster| cluster.id == id);
    }
    let lines = clusters.iter().take(MAX_CLUSTERS).map(|cluster| {
        let all = json!(cluster);
        let mut line = pick(
            &all,
            &[
                "name",
                "environment",
                "health",
                "nodesLive",
                "nodesTotal",
                "queueCount",
                "messageCount",
                "staleMessageCount",
            ],
        );
        line["problems"] = pick_each(&all["problems"], &["severity", "summary", "fault"]);
        line["incidents"] = pick_each(&all["incidents"], &["severity", "summary", "since", "stale"]);
        line["incidentCount"] = cluster.incident_count.into();
        line["deepestQueues"] =
            pick_each(&all["deepestQueues"], &["name", "messageCount", "consumerCount", "inRate", "outRate"]);
        line["complete"] = cluster.coverage.complete.into();
        line
    });
    Ok(json!({"items": Vec::from_iter(lines), "total": clusters.len(), "topology": topology}))
}

pub(super) async fn diagnose(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let (cluster, query): (_, FindingQuery) = (arguments.cluster(call).await?, arguments.into_query()?);
    if let Some(queue) = &query.queue {
        // No findings for a mistyped name would read as a healthy queue.
        call.services.queue_key(&call.context, cluster, queue).await?;
    }
    let found = call.services.finding_list(&call.context, cluster, &query).await?;
    let is_whole = |state: &DiagnosisState| {
        state.unjudged_queue_count == 0 && state.nodes.iter().all(|node| node.taken_at.is_some())
    };
    let fields = [
        "id", "kind", "severity", "summary", "evidence", "since", "stale", "nodeName", "partOf", "remedy",
        "accepted",
    ];
    Ok(json!({
        "items": pick_each(&json!(found.items), &fields),
        "nextCursor": found.next_cursor,
        "total": found.total,
        "incidentCount": found.incident_count,
        "complete": found.coverage.complete && found.diagnosis.as_ref().is_some_and(is_whole),
    }))
}

pub(super) async fn list_resources(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let (Call { services, context }, cluster, kind) =
        (call, arguments.cluster(call).await?, arguments.text("kind")?);
    let client = |own: &[&'static str]| {
        [&["id", "nodeName", "clientId", "user", "protocol", "remoteAddress", "createdAt"], own].concat()
    };
    Ok(match kind.as_str() {
        "queues" => page(services.queue_list(context, cluster, &arguments.into_query()?).await?, &QUEUE),
        "queue" => queue(call, cluster, arguments.into_request()?).await?,
        "dead_letters" => dead_letters(call, cluster, arguments).await?,
        "addresses" => page(
            services.address_list(context, cluster, &arguments.into_query()?).await?,
            &["name", "nodeName", "routingTypes", "queueCount"],
        ),
        "diverts" => page(
            services.divert_list(context, cluster, &arguments.into_query()?).await?,
            &["name", "nodeName", "address", "forwardingAddress", "exclusive", "filter"],
        ),
        "consumers" => page(
            services.consumer_list(context, cluster, &arguments.into_query()?).await?,
            &client(&[
                "connectionId",
                "sessionId",
                "queue",
                "filter",
                "inFlightCount",
                "acknowledgedCount",
                "lastAcknowledgedAt",
            ]),
        ),
        "producers" => page(
            services.producer_list(context, cluster, &arguments.into_query()?).await?,
            &client(&["connectionId", "address", "sentCount"]),
        ),
        "sessions" => page(
            services.session_list(context, cluster, &arguments.into_query()?).await?,
            &client(&["connectionId", "consumerCount", "producerCount"]),
        ),
        _ => page(
            services.connection_list(context, cluster, &arguments.into_query()?).await?,
            &client(&["sessionCount"]),
        ),
    })
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct OneQueue {
    queue: String,
}

async fn queue(
    Call { services, context }: &Call,
    cluster: ClusterId,
    OneQueue { queue }: OneQueue,
) -> Result<Value> {
    let key = services.queue_key(context, cluster, &queue).await?;
    let live = services.queue_live(context, cluster, key.clone()).await?;
    Ok(
        json!({"queue": key, "nodes": pick_each(&json!(live.nodes), &["nodeName", "queue", "fault"]), "readAt": live.read_at}),
    )
}

async fn dead_letters(
    Call { services, context }: &Call,
    cluster: ClusterId,
    mut arguments: Arguments,
) -> Result<Value> {
    let limit = arguments.limit()? as usize;
    let mut found =
        services.dead_letter_list(context, cluster, &arguments.into_request::<DeadLetterQuery>()?).await?;
    let total = found.items.len();
    found.items.truncate(limit);
    let group_counts = Vec::from_iter(found.items.iter().map(|queue| queue.groups.len()));
    found.items.iter_mut().for_each(|queue| queue.groups.truncate(limit));
    let mut reply = json!(found);
    reply["total"] = total.into();
    group_counts
        .into_iter()
        .enumerate()
        .for_each(|(index, count)| reply["items"][index]["groupCount"] = count.into());
    Ok(reply)
}

pub(super) async fn flow(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let flow =
        call.services.flow(&call.context, arguments.cluster(call).await?, &arguments.into_query()?).await?;
    let vertex = |id: &String| flow.vertices.iter().find(|vertex| vertex.id == *id);
    let names = |ids: &[String]| Vec::from_iter(ids.iter().filter_map(vertex).map(|vertex| &vertex.name));
    let path = |path: &FlowPath| {
        let target = path.target.as_ref().and_then(vertex);
        let named = |kind| target.filter(|target| target.kind == kind).map(|target| &target.name);
        json!({
            "producers": names(&path.producers), "address": vertex(&path.address).map(|address| &address.name),
            "via": names(&path.via), "queue": named(VertexKind::Queue), "forwardsTo": named(VertexKind::Address),
            "messageCount": target.and_then(|target| target.message_count), "consumers": names(&path.consumers),
            "deadOrExpiredTo": names(&path.exits), "in": path.in_rate.map(rate), "out": path.out_rate.map(rate),
        })
    };
    let mut reply =
        pick(&json!(flow), &["faults", "links", "pathCount", "complete", "nodes", "intervalSeconds"]);
    reply["items"] = flow.paths.iter().map(path).collect();
    Ok(reply)
}

fn rate(FlowRate { per_second, measuring, estimated }: FlowRate) -> Value {
    match per_second {
        None => "measuring".into(),
        Some(rate) if measuring => format!("at least {rate}").into(),
        Some(rate) if estimated => format!("about {rate}").into(),
        Some(rate) => rate.into(),
    }
}

pub(super) async fn clients(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let (Call { services, context }, cluster) = (call, arguments.cluster(call).await?);
    if arguments.has("clientId") || arguments.has("connectionId") {
        let mut found = services.client_describe(context, cluster, &arguments.into_request()?).await?;
        found
            .connections
            .iter_mut()
            .flat_map(|each| &mut each.recent_events)
            .for_each(|event| event.properties.clear());
        return Ok(json!(found));
    }
    let fields = [
        "clientId",
        "connectionId",
        "nodeName",
        "protocol",
        "user",
        "remoteAddress",
        "origin",
        "roles",
        "queues",
        "addresses",
        "connectedAt",
        "lastActiveAt",
        "stale",
    ];
    Ok(page(services.client_list(context, cluster, &arguments.into_query()?).await?, &fields))
}

pub(super) async fn browse(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let (cluster, bytes) =
        (arguments.cluster(call).await?, arguments.take("maxBodyBytes")?.unwrap_or(DEFAULT_BODY_BYTES));
    arguments.put("maxBodyBytes", bytes.min(MAX_BODY_BYTES));
    let mut listed =
        json!(call.services.message_list(&call.context, cluster, arguments.into_query()?).await?);
    listed["items"].as_array_mut().into_iter().flatten().for_each(quarantine);
    listed["notice"] = UNTRUSTED.into();
    let fields = [
        "id",
        "nodeName",
        "type",
        "sentAt",
        "scheduledAt",
        "sizeBytes",
        "origin",
        "heldBy",
        "bodyEncoding",
        "bodyTruncated",
        "bodyNote",
        "propertiesTruncated",
        "untrusted",
    ];
    Ok(page(listed, &fields))
}

pub(super) async fn activity(call: &Call, mut arguments: Arguments) -> Result<Value> {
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
