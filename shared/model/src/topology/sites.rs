//! The places that a live read or a change goes to: each node's serving broker, or why it has none.

use chrono::{DateTime, Utc};

use super::{Node, SplitBrain, Topology, serving_brokers};
use crate::cluster::ClusterFacts;
use crate::fault::{ErrorCode, Fault, Result};
use crate::id::BrokerId;
use crate::text::excerpt;

#[derive(Debug, Clone, PartialEq)]
pub struct Site {
    /// The node's id, or for one side of a split brain, its broker's.
    pub node: String,
    pub node_name: String,
    pub broker: Result<BrokerId>,
    /// It is one side of a split brain, and was not asked for by its own id.
    pub is_ambiguous: bool,
}

impl Topology {
    /// `wanted` is the id or name of a node, or the id of a serving broker.
    pub fn sites(&self, serving: &[BrokerId], wanted: Option<&str>) -> Result<Vec<Site>> {
        let wanted = wanted.map(str::trim);
        let mut sites = Vec::new();
        for node in self.queue_nodes() {
            let is_wanted = wanted.is_none_or(|wanted| wanted == node.id || wanted == node.name);
            for site in sides(node, serving) {
                if site.broker.as_ref().is_ok_and(|id| Some(id.to_string().as_str()) == wanted) {
                    return Ok(vec![Site { is_ambiguous: false, ..site }]);
                }
                sites.extend(is_wanted.then_some(site));
            }
        }
        let strangers = self.unregistered.iter().filter(|broker| broker.live && wanted.is_none());
        sites.extend(strangers.filter(|broker| self.nodes.iter().all(|node| node.id != broker.node_id)).map(
            |broker| {
                Site {
                    node: broker.node_id.clone(),
                    node_name: broker.messaging_address.clone(),
                    broker: Err(Fault::new(
                        ErrorCode::BrokerUnreachable,
                        "This node is live, but is not registered.",
                    )
                    .advise("Add it on the Topology screen.")),
                    is_ambiguous: false,
                }
            },
        ));
        if !sites.is_empty() {
            return Ok(sites);
        }
        let Some(wanted) = wanted else { return Err(not_serving()) };
        let names = Vec::from_iter(self.queue_nodes().map(|node| node.name.as_str())).join(", ");
        Err(Fault::new(ErrorCode::NotFound, format!("There is no node {}.", excerpt(wanted, 100)))
            .advise(format!("The nodes are: {names}.")))
    }

    /// One for each node, under the node's own id. A split brain has no broker that can stand for it.
    fn node_sites(&self, serving: &[BrokerId]) -> Vec<Site> {
        let mut sites = self.sites(serving, None).unwrap_or_default();
        sites.retain(|site| !site.is_ambiguous);
        sites.extend(
            self.queue_nodes().filter(|node| sides(node, serving).iter().any(|side| side.is_ambiguous)).map(
                |node| Site {
                    node: node.id.clone(),
                    node_name: node.name.clone(),
                    broker: Err(
                        Fault::unsafe_change("This node has two active brokers.").advise("Stop one of them.")
                    ),
                    is_ambiguous: true,
                },
            ),
        );
        sites
    }
}

impl ClusterFacts {
    pub fn node_sites(&self, now: DateTime<Utc>) -> Vec<Site> {
        Topology::assemble(self, now).node_sites(&serving_brokers(&self.brokers))
    }
}

fn sides(node: &Node, serving: &[BrokerId]) -> Vec<Site> {
    let site =
        |broker| Site { node: node.id.clone(), node_name: node.name.clone(), broker, is_ambiguous: false };
    let active = node.brokers.iter().filter(|broker| serving.contains(&broker.id));
    let sides = Vec::from_iter(active.map(|broker| match node.split_brain {
        SplitBrain::None => site(Ok(broker.id)),
        _ => Site {
            node: broker.id.to_string(),
            node_name: format!("{} ({})", node.name, broker.url.authority()),
            broker: Ok(broker.id),
            is_ambiguous: true,
        },
    }));
    if sides.is_empty() { vec![site(Err(node.silence()))] } else { sides }
}

fn not_serving() -> Fault {
    Fault::new(ErrorCode::BrokerNotActive, "None of its brokers is active.")
}

impl Node {
    /// Why none of its brokers serves it.
    pub fn silence(&self) -> Fault {
        self.fault().cloned().unwrap_or_else(not_serving)
    }
}
