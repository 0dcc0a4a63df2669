//! Groups brokers into nodes and decides what is fresh.

use std::collections::BTreeMap;
use std::time::Duration;

use chrono::{DateTime, Utc};

use super::serving::{duplicate_of, service};
use super::{
    BrokerCondition, BrokerStatus, Node, NodeDepth, NodeState, Replication, Sighting, SplitBrain, Topology,
    unregistered_brokers,
};
use crate::broker::{BrokerRecord, Phase, Role};
use crate::cluster::ClusterFacts;
use crate::fault::ErrorCode;
use crate::id::BrokerId;
use crate::queue::Source;
use crate::settings::Settings;

/// Time for a slow answer and its write, on top of two missed ticks.
const GRACE: Duration = Duration::from_secs(10);

pub(crate) fn is_overdue(last: DateTime<Utc>, interval: Duration, now: DateTime<Utc>) -> bool {
    (now - last).to_std().is_ok_and(|age| age > interval * 2 + GRACE)
}

/// Judges the age of facts at one moment.
pub(super) struct Clock<'a> {
    pub now: DateTime<Utc>,
    pub settings: &'a Settings,
}

impl Clock<'_> {
    pub fn is_overdue(&self, last: DateTime<Utc>, interval: Duration) -> bool {
        is_overdue(last, interval, self.now)
    }

    pub fn condition(&self, broker: &BrokerRecord) -> BrokerCondition {
        let state = &broker.state;
        if state.polled_at.is_none_or(|polled| self.is_overdue(polled, self.settings.ha_interval())) {
            return BrokerCondition::Unknown;
        }
        match (state.fault.as_ref().map(|fault| fault.code), &state.report) {
            (Some(ErrorCode::BrokerStarting), _) => BrokerCondition::Starting,
            (
                Some(
                    ErrorCode::BrokerCredentialsRefused
                    | ErrorCode::BrokerThrottled
                    | ErrorCode::BrokerOriginRefused
                    | ErrorCode::BrokerAccessDenied,
                ),
                _,
            ) => BrokerCondition::Refused,
            (Some(_), _) => BrokerCondition::Unreachable,
            (None, Some(report)) if state.answered_at == state.polled_at => report.phase.into(),
            (None, _) => BrokerCondition::Unknown,
        }
    }

    fn is_answering(&self, broker: &BrokerRecord) -> bool {
        broker.state.fault.is_none() && self.condition(broker) != BrokerCondition::Unknown
    }
}

#[derive(Default)]
struct NodeFacts<'a> {
    brokers: Vec<&'a BrokerRecord>,
    sources: Vec<&'a Source>,
}

impl Topology {
    pub fn assemble(facts: &ClusterFacts, now: DateTime<Utc>) -> Self {
        let clock = Clock { now, settings: &facts.settings };
        let mut groups = BTreeMap::<String, NodeFacts>::new();
        for broker in &facts.brokers {
            let id = broker.state.node_id().map_or_else(|| broker.id.to_string(), str::to_owned);
            groups.entry(id).or_default().brokers.push(broker);
        }
        for source in &facts.sources {
            groups.entry(source.node_id.clone()).or_default().sources.push(source);
        }
        let mut nodes: Vec<Node> =
            groups.into_iter().map(|(id, group)| group.into_node(id, &clock)).collect();
        for node in nodes.iter_mut().filter(|_| facts.declared.is_some()) {
            node.dismissable &= node.brokers.iter().all(|broker| broker.absent_since.is_some());
        }
        make_names_unique(&mut nodes);
        nodes.sort_by(|a, b| a.name.cmp(&b.name));

        let sightings: Vec<_> = (facts.brokers.iter())
            .map(|broker| Sighting {
                url: &broker.url,
                report: broker.state.report.as_ref(),
                answering: clock.is_answering(broker),
            })
            .collect();
        Self {
            split_brain: nodes.iter().map(|node| node.split_brain).max().unwrap_or(SplitBrain::None),
            nodes,
            unregistered: unregistered_brokers(&sightings),
            polled_at: facts.brokers.iter().filter_map(|broker| broker.state.polled_at).max(),
        }
    }
}

impl NodeFacts<'_> {
    fn into_node(self, id: String, clock: &Clock) -> Node {
        let answering: Vec<_> =
            self.brokers.iter().copied().filter(|broker| clock.is_answering(broker)).collect();
        let service = service(&answering);
        let mut brokers: Vec<_> =
            self.brokers.iter().map(|broker| status(broker, &answering, clock)).collect();
        brokers.sort_by_key(|broker| broker.role == Role::Backup);
        let depths: Vec<_> =
            self.sources.iter().map(|source| self.depth(source, &service.serving, clock)).collect();

        let name =
            brokers.first().map(|broker| &broker.name).or(depths.first().map(|depth| &depth.broker_name));
        // A standby that answers says nothing of the node's messages, so it does not count as a sighting.
        let was_active = |broker: &&&BrokerRecord| {
            broker.state.report.as_ref().is_some_and(|report| report.phase == Phase::Active)
        };
        let answers = self.brokers.iter().filter(was_active).filter_map(|broker| broker.state.answered_at);
        let replication = replication(&answering);
        let state = self.state(&brokers, replication);
        Node {
            name: name.unwrap_or(&id).clone(),
            id,
            state,
            split_brain: service.split_brain,
            replication,
            last_seen_at: answers.chain(depths.iter().map(|depth| depth.read_at)).max(),
            dismissable: answering.is_empty() && matches!(state, NodeState::Down | NodeState::Gone),
            brokers,
            depths,
        }
    }

    fn state(&self, brokers: &[BrokerStatus], replication: Replication) -> NodeState {
        let any = |condition| brokers.iter().any(|broker| broker.state == condition);
        let has_node_id = self.brokers.iter().any(|broker| broker.state.node_id().is_some());
        if brokers.is_empty() {
            NodeState::Gone
        } else if any(BrokerCondition::Active) {
            NodeState::Live
        } else if any(BrokerCondition::Starting) {
            NodeState::Starting
        } else if any(BrokerCondition::Standby) && !has_node_id {
            NodeState::Unpaired
        } else if any(BrokerCondition::Refused) || any(BrokerCondition::Unknown) {
            NodeState::Unknown
        } else if replication == Replication::InSync {
            // A backup that is in sync has a live primary, though not one that we can reach.
            NodeState::Unknown
        } else {
            NodeState::Down
        }
    }

    fn depth(&self, source: &Source, serving: &[BrokerId], clock: &Clock) -> NodeDepth {
        let broker = self.brokers.iter().find(|broker| Some(broker.id) == source.broker_id);
        let is_being_read = broker.is_some_and(|broker| {
            let read_in_this_spell = broker.state.active.is_some_and(|spell| source.read_at >= spell.since);
            serving.contains(&broker.id) && broker.listing_fault.is_none() && read_in_this_spell
        });
        let settings = clock.settings;
        NodeDepth {
            source: source.id,
            broker_id: source.broker_id,
            broker_name: source.broker_name.clone(),
            totals: source.totals,
            stale: !is_being_read || clock.is_overdue(source.read_at, settings.busy_interval()),
            read_at: source.read_at,
            swept_at: source.swept_at,
            sweep_overdue: clock
                .is_overdue(source.swept_at, settings.sweep_interval().max(settings.busy_interval())),
        }
    }
}

fn status(broker: &BrokerRecord, answering: &[&BrokerRecord], clock: &Clock) -> BrokerStatus {
    let report = broker.state.report.as_ref();
    let state = clock.condition(broker);
    let is_answering = clock.is_answering(broker);
    let duplicate_of = duplicate_of(broker, answering).filter(|_| is_answering);
    let is_listed = state == BrokerCondition::Active && duplicate_of.is_none();
    BrokerStatus {
        id: broker.id,
        url: broker.url.clone(),
        name: broker.name(),
        state,
        role: report.map_or(Role::Unknown, |report| report.role),
        ha_policy: report.and_then(|report| report.ha_policy.clone()),
        version: report.and_then(|report| report.version.clone()),
        started_at: report.and_then(|report| report.started_at),
        answered_at: broker.state.answered_at,
        fault: broker.state.fault.clone(),
        listing_fault: broker.listing_fault.clone().filter(|_| is_listed),
        duplicate_of,
        origin: report.map(|report| report.origin.clone()),
        gauges: report.filter(|_| is_answering).map(|report| report.gauges),
        absent_since: broker.absent_since,
    }
}

/// The active broker's word counts most; a backup speaks only when no active one answers.
fn replication(answering: &[&BrokerRecord]) -> Replication {
    let speaker = answering.iter().min_by_key(|broker| broker.state.active.is_none());
    match speaker.and_then(|broker| broker.state.report.as_ref()) {
        Some(report) if report.shared_store => Replication::SharedStore,
        Some(report) if report.replica_sync == Some(true) => Replication::InSync,
        Some(report) if report.role == Role::Standalone => Replication::None,
        Some(report) if report.role != Role::Unknown && report.replica_sync.is_some() => {
            Replication::NotInSync
        }
        _ => Replication::Unknown,
    }
}

/// Brokers often share a name: every pod of a StatefulSet may be `amq-broker`. A node that is gone
/// gives way first, so that its successor keeps the plain name.
fn make_names_unique(nodes: &mut [Node]) {
    let by_id = |node: &Node| Some(node.id.chars().take(8).collect());
    add_to_shared_names(nodes, |node| by_id(node).filter(|_| node.state == NodeState::Gone));
    add_to_shared_names(nodes, |node| {
        let (pod, service) = node.brokers.first()?.url.host().split_once('.')?;
        service.contains(".svc").then(|| pod.to_owned())
    });
    add_to_shared_names(nodes, |node| Some(node.brokers.first()?.url.authority()));
    add_to_shared_names(nodes, by_id);
}

fn add_to_shared_names(nodes: &mut [Node], distinction: impl Fn(&Node) -> Option<String>) {
    let names: Vec<String> = nodes.iter().map(|node| node.name.clone()).collect();
    for node in nodes {
        if names.iter().filter(|name| **name == node.name).count() > 1
            && let Some(distinction) = distinction(node)
        {
            node.name = format!("{} ({distinction})", node.name);
        }
    }
}
