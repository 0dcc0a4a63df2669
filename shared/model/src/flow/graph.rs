//! A cluster's whole flow, in which what several nodes have is one vertex.

use std::collections::BTreeMap;

use super::{EdgeKind, FlowClient, FlowEdge, FlowRate, FlowVertex, VertexKind};

/// By the vertex at the other end.
type Neighbours = BTreeMap<String, (EdgeKind, Option<FlowRate>)>;

#[derive(Debug, Default)]
pub(super) struct Graph {
    pub vertices: BTreeMap<String, FlowVertex>,
    outgoing: BTreeMap<String, Neighbours>,
    incoming: BTreeMap<String, Vec<String>>,
}

pub(super) fn vertex_id(kind: VertexKind, key: &str) -> String {
    format!("{kind:?}:{key}")
}

impl Graph {
    /// `key` tells it from others of its kind.
    pub fn vertex(&mut self, kind: VertexKind, key: &str, name: &str) -> &mut FlowVertex {
        self.vertices.entry(vertex_id(kind, key)).or_insert_with_key(|id| FlowVertex {
            id: id.clone(),
            kind,
            name: name.to_owned(),
            client: None,
            queue: None,
            nodes: Vec::new(),
            message_count: None,
            notes: Vec::new(),
            faults: Vec::new(),
        })
    }

    pub fn named(&mut self, kind: VertexKind, name: &str) -> &mut FlowVertex {
        self.vertex(kind, name, name)
    }

    pub fn address(&mut self, name: &str) -> String {
        self.named(VertexKind::Address, name).id.clone()
    }

    pub fn client(&mut self, kind: VertexKind, client: &FlowClient) -> &mut FlowVertex {
        let parts = [&client.client_id, &client.user, &client.protocol, &client.host];
        let vertex = self.vertex(kind, &serde_json::json!(parts).to_string(), &client.name());
        vertex.client = Some(client.clone());
        vertex
    }

    /// Joining two vertices again adds to the rate.
    pub fn join(&mut self, from: &str, to: &str, kind: EdgeKind, rate: Option<FlowRate>) {
        let neighbours = self.outgoing.entry(from.to_owned()).or_default();
        if let Some((_, sum)) = neighbours.get_mut(to) {
            *sum = FlowRate::total(sum.iter().copied().chain(rate));
        } else {
            neighbours.insert(to.to_owned(), (kind, rate));
            self.incoming.entry(to.to_owned()).or_default().push(from.to_owned());
        }
    }

    /// Joining two vertices again keeps the higher rate.
    pub fn join_at_least(&mut self, from: &str, to: &str, rate: Option<FlowRate>) {
        self.join(from, to, EdgeKind::Route, None);
        if let Some((_, known)) = self.outgoing.get_mut(from).and_then(|neighbours| neighbours.get_mut(to)) {
            *known = known
                .iter()
                .copied()
                .chain(rate)
                .max_by(|one, other| one.at_least().total_cmp(&other.at_least()));
        }
    }

    pub fn edge(&self, from: &str, to: &str) -> Option<FlowEdge> {
        let (kind, rate) = *self.outgoing.get(from)?.get(to)?;
        Some(FlowEdge { from: from.to_owned(), to: to.to_owned(), kind, rate })
    }

    pub fn edges_from(&self, id: &str) -> impl Iterator<Item = FlowEdge> {
        self.outgoing.get(id).into_iter().flat_map(BTreeMap::keys).filter_map(move |to| self.edge(id, to))
    }

    pub fn edges_to(&self, id: &str) -> impl Iterator<Item = FlowEdge> {
        self.incoming.get(id).into_iter().flatten().filter_map(move |from| self.edge(from, id))
    }

    pub fn inflow(&self, id: &str) -> Option<FlowRate> {
        FlowRate::total(self.edges_to(id).filter_map(|edge| edge.rate))
    }

    pub fn is(&self, id: &str, kind: VertexKind) -> bool {
        self.vertices.get(id).is_some_and(|vertex| vertex.kind == kind)
    }
}

impl FlowVertex {
    pub(super) fn on(&mut self, node: &str) -> &mut Self {
        push_once(&mut self.nodes, node.to_owned());
        self
    }

    pub(super) fn note(&mut self, note: Option<impl Into<String>>) -> &mut Self {
        note.into_iter().for_each(|note| push_once(&mut self.notes, note.into()));
        self
    }

    pub(super) fn fault(&mut self, fault: Option<impl Into<String>>) -> &mut Self {
        fault.into_iter().for_each(|fault| push_once(&mut self.faults, fault.into()));
        self
    }

    pub(super) fn holding(&mut self, count: i64) -> &mut Self {
        self.message_count = Some(self.message_count.unwrap_or(0).saturating_add(count));
        self
    }
}

fn push_once(texts: &mut Vec<String>, text: String) {
    if !texts.contains(&text) {
        texts.push(text);
    }
}
