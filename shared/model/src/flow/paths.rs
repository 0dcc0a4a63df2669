//! Picks the paths to show, and cuts the graph down to them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::build::link_fault;
use super::graph::Graph;
use super::{
    EdgeKind, Flow, FlowEdge, FlowFacts, FlowFault, FlowPath, FlowQuery, FlowRate, FlowVertex, VertexKind,
};
use crate::fault::{Fault, Result};
use crate::page::parse_limit;
use crate::text::{count, given};

/// The producers or consumers that a path shows, with and without a focus. The rest become one vertex.
const MAX_CLIENTS: usize = 5;
const MAX_FOCUSED_CLIENTS: usize = 30;
const MAX_FAULTS: usize = 100;

type Focus<'a> = Option<(&'static [VertexKind], &'a str)>;

impl FlowQuery {
    pub fn check(&self) -> Result<()> {
        self.focus().and(parse_limit(self.limit)).map(drop)
    }

    fn focus(&self) -> Result<Focus<'_>> {
        let choices: [(&[_], _); 3] = [
            (&[VertexKind::Address], &self.address),
            (&[VertexKind::Queue], &self.queue),
            (&[VertexKind::Producer, VertexKind::Consumer], &self.client),
        ];
        let mut named = choices.into_iter().filter_map(|(kinds, name)| Some((kinds, given(name)?)));
        match (named.next(), named.next()) {
            (focus, None) => Ok(focus),
            _ => Err(Fault::invalid("Give only one of `address`, `queue` and `client`.")),
        }
    }
}

impl FlowFacts {
    pub fn flow(self, query: &FlowQuery, interval: Duration) -> Result<Flow> {
        let (mut graph, links, focus) = (self.graph(), self.links(), query.focus()?);
        let mut paths = all_paths(&graph);
        if focus.is_some() {
            paths = around(paths, |id| is_focused(&graph, focus, id));
        }
        // Where unnamed sends go is not known, so they come last.
        let rank = |path: &FlowPath| {
            if graph.is(&path.address, VertexKind::AnyAddress) { -1.0 } else { path.busyness() }
        };
        paths.sort_by(|one, other| rank(other).total_cmp(&rank(one)));

        let link_faults = links.iter().filter_map(|link| {
            let name = format!("{} → {}", link.from, link.to);
            Some(FlowFault { kind: VertexKind::Hop, name, text: link_fault(link)? })
        });
        let faults = link_faults.chain(faults(&graph, &paths)).take(MAX_FAULTS).collect();
        let path_count = paths.len();
        paths.truncate(parse_limit(query.limit)?);
        for path in &mut paths {
            path.producers = fold(&mut graph, focus, VertexKind::Producer, &path.address, &path.producers);
            let target = path.target.as_deref().unwrap_or_default();
            path.consumers = fold(&mut graph, focus, VertexKind::Consumer, target, &path.consumers);
        }

        let ids = BTreeSet::from_iter(paths.iter().flat_map(FlowPath::vertices));
        let pairs = BTreeSet::from_iter(paths.iter().flat_map(FlowPath::pairs));
        let nodes = Vec::from_iter(self.samples.into_iter().map(|sample| sample.node));
        Ok(Flow {
            vertices: ids.into_iter().filter_map(|id| graph.vertices.get(id).cloned()).collect(),
            edges: pairs.into_iter().filter_map(|(from, to)| graph.edge(from, to)).collect(),
            complete: self.has_every_queue && !nodes.is_empty() && nodes.iter().all(|node| node.is_whole()),
            sampled_at: nodes.iter().filter(|node| !node.stale).filter_map(|node| node.sampled_at).min(),
            interval_seconds: interval.as_secs(),
            paths,
            path_count,
            faults,
            links,
            nodes,
        })
    }
}

impl FlowPath {
    fn vertices(&self) -> impl Iterator<Item = &String> {
        let middle = [&self.address].into_iter().chain(&self.via).chain(&self.target);
        self.producers.iter().chain(middle).chain(&self.consumers).chain(&self.exits)
    }

    /// The ends of every edge that it may have.
    fn pairs(&self) -> Vec<(&String, &String)> {
        let mut pairs = Vec::from_iter(self.producers.iter().map(|producer| (producer, &self.address)));
        if let Some(target) = &self.target {
            pairs.push((&self.address, target));
            pairs.extend(self.via.iter().flat_map(|via| [(&self.address, via), (via, target)]));
            pairs.extend(self.consumers.iter().chain(&self.exits).map(|end| (target, end)));
        }
        pairs
    }

    fn busyness(&self) -> f64 {
        self.in_rate.iter().chain(&self.out_rate).map(|rate| rate.at_least()).fold(0.0, f64::max)
    }
}

fn all_paths(graph: &Graph) -> Vec<FlowPath> {
    let mut paths = Vec::new();
    let is_address =
        |vertex: &&FlowVertex| matches!(vertex.kind, VertexKind::Address | VertexKind::AnyAddress);
    for FlowVertex { id, .. } in graph.vertices.values().filter(is_address) {
        let sends = Vec::from_iter(graph.edges_to(id).filter(|edge| edge.kind == EdgeKind::Send));
        let start = FlowPath {
            producers: sends.iter().map(|edge| edge.from.clone()).collect(),
            address: id.clone(),
            via: Vec::new(),
            target: None,
            consumers: Vec::new(),
            exits: Vec::new(),
            in_rate: graph.inflow(id),
            out_rate: None,
        };
        let mut arrivals = BTreeMap::<String, Vec<FlowEdge>>::new();
        for edge in graph.edges_from(id) {
            let is_via = graph.is(&edge.to, VertexKind::Hop) || graph.is(&edge.to, VertexKind::Divert);
            for last in if is_via { graph.edges_from(&edge.to).collect() } else { vec![edge] } {
                arrivals.entry(last.to.clone()).or_default().push(last);
            }
        }
        if arrivals.is_empty() {
            paths.push(start.clone());
        }
        paths.extend(
            arrivals.into_iter().map(|(target, edges)| arriving(graph, start.clone(), target, &edges)),
        );
    }
    paths
}

fn arriving(graph: &Graph, start: FlowPath, target: String, edges: &[FlowEdge]) -> FlowPath {
    let onward = graph.edges_from(&target).filter(|_| graph.is(&target, VertexKind::Queue));
    let (deliveries, exits): (Vec<_>, Vec<_>) = onward.partition(|edge| edge.kind == EdgeKind::Deliver);
    FlowPath {
        via: edges.iter().map(|edge| edge.from.clone()).filter(|from| *from != start.address).collect(),
        in_rate: FlowRate::total(edges.iter().filter_map(|edge| edge.rate)),
        out_rate: FlowRate::total(deliveries.iter().filter_map(|edge| edge.rate)),
        consumers: deliveries.into_iter().map(|edge| edge.to).collect(),
        exits: exits.into_iter().map(|edge| edge.to).collect(),
        target: Some(target),
        ..start
    }
}

fn is_focused(graph: &Graph, focus: Focus, id: &str) -> bool {
    let vertex = graph.vertices.get(id).zip(focus);
    vertex.is_some_and(|(vertex, (kinds, name))| kinds.contains(&vertex.kind) && vertex.name == name)
}

/// The paths through the focus, with all that lead into them and all that they lead to.
fn around(paths: Vec<FlowPath>, is_focused: impl Fn(&str) -> bool) -> Vec<FlowPath> {
    let through = Vec::from_iter(paths.iter().map(|path| path.vertices().any(|id| is_focused(id))));
    let ends = |path: &FlowPath| Vec::from_iter(path.target.iter().chain(&path.exits).cloned());
    let starts = |path: &FlowPath| vec![path.address.clone()];
    let (before, after) = (reach(&paths, &through, starts, ends), reach(&paths, &through, ends, starts));
    paths
        .into_iter()
        .enumerate()
        .filter(|(index, _)| before[*index] || after[*index])
        .map(|(_, path)| path)
        .collect()
}

/// Spreads from the chosen paths to each path whose `near` end is the `far` end of a chosen one.
fn reach(
    paths: &[FlowPath],
    chosen: &[bool],
    far: impl Fn(&FlowPath) -> Vec<String>,
    near: impl Fn(&FlowPath) -> Vec<String>,
) -> Vec<bool> {
    let mut by_near = BTreeMap::<_, Vec<_>>::new();
    for (index, path) in paths.iter().enumerate() {
        near(path).into_iter().for_each(|id| by_near.entry(id).or_default().push(index));
    }
    let (mut chosen, mut pending) =
        (chosen.to_vec(), Vec::from_iter((0..paths.len()).filter(|index| chosen[*index])));
    while let Some(index) = pending.pop() {
        for next in far(&paths[index]).iter().filter_map(|id| by_near.remove(id)).flatten() {
            if !std::mem::replace(&mut chosen[next], true) {
                pending.push(next);
            }
        }
    }
    chosen
}

fn faults<'a>(graph: &'a Graph, paths: &'a [FlowPath]) -> impl Iterator<Item = FlowFault> {
    let mut seen = BTreeSet::new();
    let vertices = paths.iter().flat_map(FlowPath::vertices).filter(move |id| seen.insert(*id));
    // A hop's faults are those of its links, which are listed already.
    let vertices =
        vertices.filter_map(|id| graph.vertices.get(id)).filter(|vertex| vertex.kind != VertexKind::Hop);
    vertices.flat_map(|vertex| {
        vertex.faults.iter().map(|text| FlowFault {
            kind: vertex.kind,
            name: vertex.name.clone(),
            text: text.clone(),
        })
    })
}

/// Keeps the focus, then the faulty, then the busiest of the clients at `hub`, and sums up the rest.
fn fold(graph: &mut Graph, focus: Focus, kind: VertexKind, hub: &str, clients: &[String]) -> Vec<String> {
    let ends = |client: &str| {
        let (client, hub) = (client.to_owned(), hub.to_owned());
        if kind == VertexKind::Producer { (client, hub) } else { (hub, client) }
    };
    let edge = |client: &str| graph.edge(&ends(client).0, &ends(client).1);
    let mut clients = clients.to_vec();
    clients.sort_by_cached_key(|id| {
        let is_faulty = graph.vertices.get(id).is_some_and(|vertex| !vertex.faults.is_empty());
        let rate = edge(id).and_then(|edge| edge.rate).map_or(0.0, FlowRate::at_least);
        std::cmp::Reverse((is_focused(graph, focus, id), is_faulty, (rate * 1000.0) as i64))
    });
    let limit = if focus.is_some() { MAX_FOCUSED_CLIENTS } else { MAX_CLIENTS };
    if clients.len() <= limit + 1 {
        return clients;
    }
    let rest = Vec::from_iter(clients.drain(limit..).filter_map(|id| edge(&id)));
    let (noun, edge_kind) = if kind == VertexKind::Producer {
        ("more producer", EdgeKind::Send)
    } else {
        ("more consumer", EdgeKind::Deliver)
    };
    let id = graph.vertex(kind, &format!("more {hub}"), &count(rest.len() as i64, noun)).id.clone();
    let (from, to) = ends(&id);
    // The paths of one address share its producers.
    if graph.edge(&from, &to).is_none() {
        graph.join(&from, &to, edge_kind, FlowRate::total(rest.iter().filter_map(|edge| edge.rate)));
    }
    clients.push(id);
    clients
}
