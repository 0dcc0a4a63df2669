//! Joins the nodes' samples and the stored queues into a graph, and says what is wrong in it.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::{Graph, vertex_id};
use super::{
    Bridge, ClientEdge, EdgeKind, Exit, FlowEdge, FlowLink, FlowQuery, FlowRate, FlowSample, Link,
    NotedQueue, STORE_AND_FORWARD, VertexKind,
};
use crate::client::is_plumbing;
use crate::queue::{QueueCell, QueueKey, QueueRow, RoutingType};
use crate::routing::{Divert, address_part, is_matched_by};
use crate::text::count;

/// A queue is falling behind if less than this share of what arrives leaves, and it holds this many.
const KEEPING_UP: f32 = 0.8;
const MIN_BACKLOG: i64 = 100;
/// Retained messages are kept on queues that nobody consumes.
const MQTT_STORES: &str = "$sys.mqtt.";
const MAX_DIVERT_CHAIN: usize = 3;

#[derive(Debug, Default)]
pub struct FlowFacts {
    /// One for each node. A stale one has no clients or routes.
    pub samples: Vec<FlowSample>,
    pub queues: Vec<QueueRow>,
    /// No queue of `addresses` is missing from `queues`.
    pub has_every_queue: bool,
}

impl FlowFacts {
    /// Those whose queues belong in the picture, busy or not.
    pub fn addresses<'a>(&'a self, query: &'a FlowQuery) -> Vec<&'a str> {
        let mut addresses = BTreeSet::from_iter(query.address.as_deref());
        for FlowSample { clients, routes, .. } in &self.samples {
            addresses.extend(clients.iter().filter_map(|edge| edge.address.as_deref()).map(address_part));
            addresses
                .extend(routes.diverts.iter().flat_map(|divert| divert.targets().chain([&*divert.address])));
            addresses.extend(routes.exits.iter().filter_map(|exit| exit.address.as_deref()));
        }
        Vec::from_iter(addresses)
    }

    /// The same, for single queues.
    pub fn queue_names<'a>(&'a self, query: &'a FlowQuery) -> Vec<&'a str> {
        let routes = self.samples.iter().map(|sample| &sample.routes);
        let bridged = routes.clone().flat_map(|routes| &routes.bridges).map(|bridge| &*bridge.queue);
        let left = routes.flat_map(|routes| &routes.exits).map(|exit| &*exit.queue);
        bridged.chain(left).chain(query.queue.as_deref()).collect()
    }

    pub(super) fn graph(&self) -> Graph {
        let mut graph = Graph::default();
        let (senders, links) = (self.senders(), self.links());
        for queue in self
            .queues
            .iter()
            .filter(|queue| !is_plumbing(&queue.name) && !queue.name.starts_with(MQTT_STORES))
        {
            add_queue(&mut graph, queue, senders.get(queue.address.as_str()), &links);
        }
        for FlowSample { node, clients, routes } in &self.samples {
            let node = node.node_name.as_str();
            routes.queues.iter().for_each(|queue| add_noted(&mut graph, node, queue));
            clients.iter().for_each(|edge| add_client(&mut graph, node, edge));
            routes.bridges.iter().for_each(|bridge| self.add_bridge(&mut graph, node, bridge));
            routes.exits.iter().for_each(|exit| add_exit(&mut graph, exit));
        }
        self.add_diverts(&mut graph);
        add_wildcards(&mut graph);
        self.queues.iter().for_each(|queue| judge_queue(&mut graph, queue));
        if self.has_every_queue {
            judge_addresses(&mut graph);
        }
        graph
    }

    pub(super) fn links(&self) -> Vec<FlowLink> {
        let link = |from: &FlowSample, Link { queue, waiting, is_connected, forwarded }: &Link| {
            let id =
                queue.strip_prefix(STORE_AND_FORWARD).unwrap_or(queue).rsplit('.').next().unwrap_or_default();
            let peer = self.samples.iter().find(|sample| sample.node.node == id);
            FlowLink {
                from: from.node.node_name.clone(),
                to: peer.map_or(id, |peer| &peer.node.node_name).to_owned(),
                waiting_count: *waiting,
                connected: *is_connected,
                rate: FlowRate::of(forwarded.per_second),
            }
        };
        self.samples
            .iter()
            .flat_map(|from| from.routes.links.iter().map(move |each| link(from, each)))
            .collect()
    }

    /// By address, the names of the nodes on which a producer names it.
    fn senders(&self) -> BTreeMap<&str, BTreeSet<&str>> {
        let mut senders = BTreeMap::<_, BTreeSet<_>>::new();
        for sample in &self.samples {
            let producers = sample.clients.iter().filter(|edge| edge.kind == VertexKind::Producer);
            for address in producers.filter_map(|edge| edge.address.as_deref()) {
                senders.entry(address_part(address)).or_default().insert(sample.node.node_name.as_str());
            }
        }
        senders
    }

    fn add_bridge(&self, graph: &mut Graph, node: &str, bridge: &Bridge) {
        let queue = self.queues.iter().find(|queue| queue.name == bridge.queue);
        let cell = queue.and_then(|queue| queue.nodes.iter().find(|cell| cell.node_name == node));
        // A bridge is its queue's consumer only while it is connected.
        let is_down = bridge.is_connected.or(cell.map(|cell| cell.reading.consumer_count > 0)) == Some(false);
        let vertex = graph.named(VertexKind::Bridge, &bridge.name).on(node);
        vertex.note(bridge.forwarding_address.as_ref().map(|address| format!("To {address}")));
        vertex.note(filter_note(&bridge.filter)).fault(is_down.then(|| format!("Not connected on {node}.")));
        let (from, to) = (vertex_id(VertexKind::Queue, &bridge.queue), vertex.id.clone());
        graph.join(&from, &to, EdgeKind::Deliver, Some(FlowRate::of(bridge.forwarded.per_second)));
    }

    /// A divert has no counter, but one without a filter takes all that arrives on its node.
    fn add_diverts(&self, graph: &mut Graph) {
        for sample in &self.samples {
            for divert @ Divert { name, address, exclusive, filter, .. } in &sample.routes.diverts {
                let rate = diverted(sample, divert, MAX_DIVERT_CHAIN).map(FlowRate::as_estimate);
                let vertex = graph.named(VertexKind::Divert, name).on(&sample.node.node_name);
                vertex.note(Some(if *exclusive { "Takes" } else { "Copies" })).note(filter_note(filter));
                let (id, from) = (vertex.id.clone(), graph.address(address));
                graph.join(&from, &id, EdgeKind::Route, rate);
                for target in divert.targets() {
                    let to = graph.address(target);
                    graph.join(&id, &to, EdgeKind::Route, rate);
                }
            }
        }
    }
}

fn diverted(sample: &FlowSample, divert: &Divert, depth: usize) -> Option<FlowRate> {
    let depth = depth.checked_sub(1).filter(|_| divert.filter.is_none())?;
    let senders = sample
        .clients
        .iter()
        .filter(|edge| edge.kind == VertexKind::Producer && edge.address.as_ref() == Some(&divert.address));
    let earlier = sample
        .routes
        .diverts
        .iter()
        .filter(|earlier| earlier.targets().any(|target| target == divert.address));
    FlowRate::total(
        senders.map(|edge| edge.rate).chain(earlier.filter_map(|earlier| diverted(sample, earlier, depth))),
    )
}

/// What arrives on a node where nobody sends to the address is taken to have come from the nodes where somebody does.
fn add_queue(graph: &mut Graph, queue: &QueueRow, senders: Option<&BTreeSet<&str>>, links: &[FlowLink]) {
    let vertex = graph.named(VertexKind::Queue, &queue.name).holding(queue.totals.message_count);
    vertex.queue = Some(QueueKey {
        name: queue.name.clone(),
        address: queue.address.clone(),
        routing_type: queue.routing_type,
    });
    vertex.note(queue.stale.then_some("Partly stale"));
    queue.nodes.iter().for_each(|cell| _ = vertex.on(&cell.node_name));
    let (id, address) = (vertex.id.clone(), graph.address(&queue.address));

    for cell in queue.nodes.iter().filter(|cell| cell.counted) {
        let rate = (!cell.stale).then(|| FlowRate::of(cell.in_rate.map(f64::from)));
        let feeders = feeders(cell, senders, links);
        if feeders.is_empty() {
            graph.join(&address, &id, EdgeKind::Route, rate);
            continue;
        }
        let from = Vec::from_iter(feeders.iter().map(|link| link.from.as_str())).join(", ");
        let key = serde_json::json!([queue.address, cell.node]).to_string();
        let hop = graph.vertex(VertexKind::Hop, &key, &format!("{from} → {}", cell.node_name));
        hop.message_count = Some(feeders.iter().map(|link| link.waiting_count).fold(0, i64::saturating_add));
        feeders.iter().for_each(|link| _ = hop.on(&link.from).fault(link_fault(link)));
        let (hop, rate) = (hop.id.clone(), rate.map(FlowRate::as_estimate));
        match queue.routing_type {
            RoutingType::Anycast => graph.join(&address, &hop, EdgeKind::Route, rate),
            // One message crosses for all of an address's subscriptions.
            RoutingType::Multicast => graph.join_at_least(&address, &hop, rate),
        }
        graph.join(&hop, &id, EdgeKind::Route, rate);
    }
}

fn feeders<'a>(
    cell: &QueueCell,
    senders: Option<&BTreeSet<&str>>,
    links: &'a [FlowLink],
) -> Vec<&'a FlowLink> {
    let is_fed = cell.reading.consumer_count > 0 || cell.in_rate.is_some_and(|rate| rate > 0.0);
    let Some(senders) = senders.filter(|senders| is_fed && !senders.contains(cell.node_name.as_str())) else {
        return Vec::new();
    };
    links.iter().filter(|link| link.to == cell.node_name && senders.contains(link.from.as_str())).collect()
}

pub(super) fn link_fault(link: &FlowLink) -> Option<String> {
    let (FlowLink { from, to, .. }, waiting) = (link, count(link.waiting_count, "message"));
    if !link.connected {
        return Some(format!("{from} is not connected to {to}, with {waiting} waiting."));
    }
    (link.waiting_count > 0 && link.rate.per_second == Some(0.0))
        .then(|| format!("{from} forwarded nothing to {to} in the last interval, with {waiting} waiting."))
}

/// The grid may not have a temporary queue yet, and has no filters.
fn add_noted(graph: &mut Graph, node: &str, queue: &NotedQueue) {
    let is_known = graph.is(&vertex_id(VertexKind::Queue, &queue.key.name), VertexKind::Queue);
    if !is_known && (!queue.is_temporary || is_plumbing(&queue.key.name)) {
        return;
    }
    if !is_known {
        let id = queue_on(graph, &queue.key.address, &queue.key.name);
        graph.vertices.entry(id).and_modify(|vertex| _ = vertex.holding(queue.message_count));
    }
    let vertex = graph.named(VertexKind::Queue, &queue.key.name).on(node);
    vertex.note(queue.is_temporary.then_some("Temporary")).note(filter_note(&queue.filter));
}

fn add_client(graph: &mut Graph, node: &str, edge: &ClientEdge) {
    let vertex = graph.client(edge.kind, &edge.client).on(node);
    let id = vertex.id.clone();
    let (Some(address), Some(queue)) = (&edge.address, &edge.queue) else {
        let to = match &edge.address {
            Some(address) => graph.address(address_part(address)),
            None => graph.vertex(VertexKind::AnyAddress, "", "Any address").id.clone(),
        };
        return graph.join(&id, &to, EdgeKind::Send, Some(edge.rate));
    };
    let is_stalled = edge.in_flight_count > 0 && edge.rate.per_second == Some(0.0);
    vertex.holding(edge.in_flight_count).fault(is_stalled.then(|| {
        let held = count(edge.in_flight_count, "message");
        format!("Holds {held} of {queue} on {node}, and acknowledged none in the last interval.")
    }));
    vertex.fault(
        edge.is_orphaned.then(|| format!("Its connection to {node} has gone, but it is still on {queue}.")),
    );
    let from = queue_on(graph, address, queue);
    graph.join(&from, &id, EdgeKind::Deliver, Some(edge.rate));
}

fn add_exit(graph: &mut Graph, Exit { queue, kind, address, left }: &Exit) {
    let id = vertex_id(VertexKind::Queue, queue);
    match (graph.vertices.get_mut(&id), address) {
        (None, _) => {}
        (Some(_), Some(address)) => {
            let to = graph.address(address);
            graph.join(&id, &to, *kind, Some(FlowRate::of(left.per_second)));
        }
        (Some(vertex), None) => {
            vertex.fault(left.per_second.is_some_and(|rate| rate > 0.0).then_some(match kind {
                EdgeKind::Expiry => "Messages are expiring, and it has no expiry address.",
                _ => "Messages are being discarded, and it has no dead-letter address.",
            }));
        }
    }
}

fn add_wildcards(graph: &mut Graph) {
    let addresses = graph.vertices.values().filter(|vertex| vertex.kind == VertexKind::Address);
    let addresses = Vec::from_iter(addresses.map(|vertex| (vertex.id.clone(), vertex.name.clone())));
    let (patterns, plain): (Vec<_>, Vec<_>) =
        addresses.iter().partition(|(_, name)| name.contains(['#', '*']));
    for (pattern_id, pattern) in patterns {
        for (id, _) in plain.iter().filter(|(_, name)| is_matched_by(name, pattern)) {
            graph.join(id, pattern_id, EdgeKind::Route, graph.inflow(id).map(FlowRate::as_estimate));
        }
    }
}

fn judge_queue(graph: &mut Graph, QueueRow { name, address, totals, .. }: &QueueRow) {
    let id = vertex_id(VertexKind::Queue, name);
    // A browser is listed as a consumer, but is not counted as one and acknowledges nothing.
    let drains = |edge: FlowEdge| {
        edge.kind == EdgeKind::Deliver
            && (graph.is(&edge.to, VertexKind::Bridge)
                || edge.rate.is_some_and(|rate| rate.per_second != Some(0.0)))
    };
    let is_drained = totals.consumer_count > 0 || graph.edges_from(&id).any(drains);
    let is_graveyard = (graph.edges_to(&vertex_id(VertexKind::Address, address)))
        .any(|edge| matches!(edge.kind, EdgeKind::DeadLetter | EdgeKind::Expiry));
    let backlog = totals.message_count - totals.delivering_count;
    let waiting = count(backlog.max(0), "message");
    let fault = match totals.in_rate.zip(totals.out_rate) {
        _ if totals.paused => Some(format!("Paused, with {waiting} waiting.")),
        _ if !is_drained && totals.message_count == 0 => None,
        _ if !is_drained && is_graveyard => Some(format!("Holds {waiting} that failed or expired.")),
        _ if !is_drained => Some(format!("No consumer, with {waiting} waiting.")),
        Some((arriving, leaving)) if leaving < arriving * KEEPING_UP && backlog >= MIN_BACKLOG => {
            Some(format!(
                "Falling behind: {arriving:.1} a second arrive and {leaving:.1} leave, with {waiting} waiting."
            ))
        }
        _ => None,
    };
    graph.vertices.entry(id).and_modify(|vertex| _ = vertex.fault(fault));
}

fn judge_addresses(graph: &mut Graph) {
    let is_dead_end = |id: &&String| {
        graph.is(id, VertexKind::Address)
            && graph.edges_from(id).next().is_none()
            && graph.edges_to(id).next().is_some()
    };
    for id in Vec::from_iter(graph.vertices.keys().filter(is_dead_end).cloned()) {
        let fault = "No queue is known on this address, so what is sent to it may be discarded.";
        graph.vertices.entry(id).and_modify(|vertex| _ = vertex.fault(Some(fault)));
    }
}

/// Adds a queue that the grid does not have yet.
fn queue_on(graph: &mut Graph, address: &str, queue: &str) -> String {
    let id = graph.named(VertexKind::Queue, queue).id.clone();
    if graph.edges_to(&id).next().is_none() {
        let address = graph.address(address_part(address));
        graph.join(&address, &id, EdgeKind::Route, None);
    }
    id
}

fn filter_note(filter: &Option<String>) -> Option<String> {
    filter.as_ref().map(|filter| format!("Where {filter}"))
}
