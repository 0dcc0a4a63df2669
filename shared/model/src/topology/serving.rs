//! Which brokers serve a node right now, and whether that is more than one.
//!
//! Brokers count as active together only if they said so in the same poll cycle. So a late answer
//! from a primary that has since died cannot make a clean failover look like a split brain.

use std::collections::BTreeMap;

use super::SplitBrain;
use crate::broker::{ActiveSpell, BrokerRecord};
use crate::id::BrokerId;

pub(super) struct Service {
    pub serving: Vec<BrokerId>,
    pub split_brain: SplitBrain,
}

/// The brokers whose queues are to be read: one for each live node, or each side of a split one.
pub fn serving_brokers(brokers: &[BrokerRecord]) -> Vec<BrokerId> {
    let mut nodes = BTreeMap::<_, Vec<_>>::new();
    for broker in brokers {
        nodes.entry(broker.state.node_id()).or_default().push(broker);
    }
    nodes.values().flat_map(|node| service(node).serving).collect()
}

pub(super) fn service(node: &[&BrokerRecord]) -> Service {
    let active: Vec<(BrokerId, ActiveSpell)> = node
        .iter()
        .filter(|broker| duplicate_of(broker, node).is_none())
        .filter_map(|broker| Some((broker.id, broker.state.active?)))
        .collect();
    let Some(&(latest, latest_spell)) = active.iter().max_by_key(|(_, spell)| spell.last_cycle) else {
        return Service { serving: Vec::new(), split_brain: SplitBrain::None };
    };
    let shared = |spell: &ActiveSpell| spell.shared_cycles(latest_spell);
    let rivals = active.iter().filter(|(id, _)| *id != latest);
    let split_brain = match rivals.map(|(_, spell)| shared(spell)).max() {
        None | Some(0) => SplitBrain::None,
        Some(1) => SplitBrain::Suspected,
        Some(_) => SplitBrain::Critical,
    };
    let serving = active.iter().filter(|(_, spell)| shared(spell) > 0).map(|(id, _)| *id).collect();
    Service { serving, split_brain }
}

/// An earlier broker in the list that answers, and is the same process under another URL.
pub(super) fn duplicate_of(broker: &BrokerRecord, node: &[&BrokerRecord]) -> Option<BrokerId> {
    let report = broker.state.report.as_ref()?;
    node.iter()
        .take_while(|earlier| earlier.id != broker.id)
        .filter(|earlier| earlier.state.fault.is_none())
        .find(|earlier| earlier.state.report.as_ref().is_some_and(|theirs| theirs.is_same_run(report)))
        .map(|earlier| earlier.id)
}
