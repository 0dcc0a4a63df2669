//! What is wrong, and why: the overview, findings and the flow.

use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::Result;
use brokerdeck_model::flow::{FlowPath, FlowRate, VertexKind};
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::lean::{pick, pick_each};
use super::tool::Kind::*;
use super::tool::{CLUSTER, CURSOR, Effect, LIMIT, Tool, optional};
use super::{Call, resources};

const MAX_CLUSTERS: usize = 50;

pub(super) const OVERVIEW: Tool = Tool {
    name: "overview",
    title: "Overview",
    description: "The worst incidents of all clusters, with each one's deepest queues. With `cluster`, also its \
        nodes and brokers. `health` is of the nodes alone. Start here. `diagnose` has the evidence and the fixes.",
    effect: Effect::Reads,
    needs: &[Permission::Read],
    own_fields: &[optional("cluster", Text, "A cluster's name or id.")],
    run: |call, arguments| Box::pin(overview(call, arguments)),
};

pub(super) const DIAGNOSE: Tool = Tool {
    name: "diagnose",
    title: "Diagnose",
    description: "Why a cluster or one of its queues is unwell: findings, worst first, each with its evidence, since \
        when, and the fix. It covers backlogs, blocked producers, nodes, lost messages and set-up risks. A `stale` \
        finding cannot be checked now. It calls no broker.",
    effect: Effect::Reads,
    needs: &[Permission::Read],
    own_fields: &[
        CLUSTER,
        optional("queue", Text, "An exact name."),
        optional(
            "category",
            Choice(&["cluster", "producers", "queue", "loss", "risk"]),
            "Only findings of this sort.",
        ),
        LIMIT,
        CURSOR,
    ],
    run: |call, arguments| Box::pin(diagnose(call, arguments)),
};

pub(super) const FLOW: Tool = Tool {
    name: "flow",
    title: "Flow",
    description: "Who sends to what and who consumes it, busiest first, with rates in messages a second and faults in \
        words. Rates need two samples: if they read `measuring`, call again after `intervalSeconds`. Give at \
        most one of address, queue and client.",
    effect: Effect::Reads,
    needs: &[Permission::Read],
    own_fields: &[
        CLUSTER,
        optional("address", Text, "Only the paths through this address."),
        optional("queue", Text, "Only the paths through this queue."),
        optional("client", Text, "Only the paths through this client."),
        LIMIT,
    ],
    run: |call, arguments| Box::pin(flow(call, arguments)),
};

async fn overview(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let mut clusters = call.services.cluster_list(&call.context).await?.items;
    let mut topology = Value::Null;
    if let Some(id) = arguments.cluster_if_given(call).await? {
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

async fn diagnose(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let cluster = arguments.cluster(call).await?;
    let found = call.services.diagnose(&call.context, cluster, &arguments.into_query()?).await?;
    let fields = [
        "id", "kind", "severity", "summary", "evidence", "since", "stale", "nodeName", "partOf", "remedy",
        "accepted",
    ];
    Ok(json!({
        "items": pick_each(&json!(found.items), &fields),
        "nextCursor": found.next_cursor,
        "total": found.total,
        "incidentCount": found.incident_count,
        "complete": found.is_complete(),
    }))
}

async fn flow(call: &Call, mut arguments: Arguments) -> Result<Value> {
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
