//! What is wrong with a cluster, worst first, in words that stay the same while the cause does.

use std::cmp::Reverse;

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::assemble::Clock;
use super::{BrokerCondition, Coverage, Node, NodeState, Replication, SplitBrain, Topology};
use crate::access::Permission;
use crate::cluster::ClusterFacts;
use crate::diagnosis::{Finding, Severity};
use crate::fault::Fault;
use crate::id::ClusterId;
use crate::queue::{QueueRow, SourceTotals};
use crate::text::count;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Health {
    Ok,
    /// Waiting for the first answers.
    Unknown,
    Warning,
    Critical,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ProblemKind {
    SplitBrain,
    NodeDown,
    NodeGone,
    NodeStarting,
    /// Brokerdeck cannot tell whether the node is live.
    NodeUnseen,
    /// One broker of a live node does not answer.
    BrokerFault,
    ReplicaNotInSync,
    BackupUnpaired,
    QueuesStale,
    UnregisteredBrokers,
    /// No worker is polling the cluster.
    NotMonitored,
    FirstPollPending,
    /// The brokers of a declared cluster cannot all be found or registered.
    DiscoveryFailed,
    /// It has left the clusters file.
    Retired,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub kind: ProblemKind,
    pub severity: Health,
    /// One sentence.
    pub summary: String,
    /// The node in the topology that it is about.
    pub node_id: Option<String>,
    pub fault: Option<Fault>,
}

/// A line of the overview. Totals are null until some node has been read.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClusterSummary {
    pub id: ClusterId,
    pub name: String,
    pub environment: Option<String>,
    /// It comes from the clusters file, and so cannot be edited.
    pub declared: bool,
    /// What the caller may do on it.
    pub permissions: Vec<Permission>,
    /// Of its nodes alone. Trouble with queues and producers is in `incidents`.
    pub health: Health,
    /// Worst first.
    pub problems: Vec<Problem>,
    /// The worst five findings that need action, of queues and producers as well as of nodes.
    pub incidents: Vec<Finding>,
    pub incident_count: usize,
    /// False until its first diagnosis, when having no incidents says nothing.
    pub diagnosed: bool,
    pub nodes_live: usize,
    pub nodes_total: usize,
    pub queue_count: Option<i64>,
    pub message_count: Option<i64>,
    /// The part of `messageCount` that comes from stale nodes.
    pub stale_message_count: i64,
    pub consumer_count: Option<i64>,
    pub coverage: Coverage,
    /// Up to five queues that hold messages, deepest first.
    pub deepest_queues: Vec<QueueRow>,
}

impl ClusterSummary {
    pub fn new(
        facts: &ClusterFacts,
        topology: &Topology,
        deepest_queues: Vec<QueueRow>,
        now: DateTime<Utc>,
    ) -> Self {
        let problems = problems(facts, topology, now);
        let depths: Vec<_> = topology.nodes.iter().filter_map(Node::counted_depth).collect();
        let total = |figure: fn(&SourceTotals) -> i64| {
            depths.iter().map(|depth| figure(&depth.totals)).reduce(i64::saturating_add)
        };
        let stale = depths.iter().filter(|depth| depth.stale).map(|depth| depth.totals.message_count);
        Self {
            id: facts.id,
            name: facts.name.clone(),
            environment: facts.environment.clone(),
            declared: facts.declared.is_some(),
            permissions: Vec::new(),
            health: problems.first().map_or(Health::Ok, |worst| worst.severity),
            problems,
            incidents: Vec::new(),
            incident_count: 0,
            diagnosed: false,
            nodes_live: topology.nodes.iter().filter(|node| node.state == NodeState::Live).count(),
            nodes_total: topology.nodes_total(),
            queue_count: (!depths.is_empty()).then_some(facts.queue_count),
            message_count: total(|totals| totals.message_count),
            stale_message_count: stale.fold(0, i64::saturating_add),
            consumer_count: total(|totals| totals.consumer_count),
            coverage: Coverage::of(topology),
            deepest_queues,
        }
    }

    pub fn sort_worst_first(clusters: &mut [Self]) {
        clusters.sort_by_cached_key(|cluster| {
            let incident = cluster.incidents.first().map(|worst| {
                if worst.severity == Severity::Critical { Health::Critical } else { Health::Warning }
            });
            (
                Reverse((cluster.health.max(incident.unwrap_or(Health::Ok)), cluster.message_count)),
                cluster.name.clone(),
            )
        });
    }
}

/// Whether some worker has polled the cluster lately.
pub fn is_monitored(facts: &ClusterFacts, now: DateTime<Utc>) -> bool {
    let polled_at = facts.brokers.iter().filter_map(|broker| broker.state.polled_at).max();
    !Clock { now, settings: &facts.settings }
        .is_overdue(polled_at.unwrap_or(facts.created_at), facts.settings.ha_interval())
}

pub fn problems(facts: &ClusterFacts, topology: &Topology, now: DateTime<Utc>) -> Vec<Problem> {
    if let Some(retired_at) = facts.retired_at() {
        let end = (retired_at + facts.settings.grace_period()).format("%Y-%m-%d %H:%M UTC");
        let summary =
            format!("It is no longer declared, and is not polled. Its history is kept until {end}.");
        return vec![Problem::new(ProblemKind::Retired, Health::Unknown, summary)];
    }
    let fault = facts.declared.as_ref().and_then(|declared| declared.fault.clone());
    let undiscovered = |severity, summary| Problem {
        fault: fault.clone(),
        ..Problem::new(ProblemKind::DiscoveryFailed, severity, summary)
    };
    if facts.brokers.is_empty() {
        let stranded = topology.nodes.iter().flat_map(node_problems);
        return [undiscovered(Health::Critical, "None of its brokers has been found.")]
            .into_iter()
            .chain(stranded)
            .collect();
    }
    if !is_monitored(facts, now) {
        let summary = "No worker is polling this cluster, so everything shown is stale.";
        return vec![Problem::new(ProblemKind::NotMonitored, Health::Critical, summary)];
    }
    let mut problems: Vec<_> = topology.nodes.iter().flat_map(node_problems).collect();
    problems.extend(
        fault.is_some().then(|| undiscovered(Health::Warning, "Its list of brokers may be incomplete.")),
    );
    if !topology.unregistered.is_empty() {
        let brokers = count(topology.unregistered.len() as i64, "broker");
        let summary = format!("The cluster has {brokers} that Brokerdeck has not been told to read.");
        problems.push(Problem::new(ProblemKind::UnregisteredBrokers, Health::Warning, summary));
    }
    problems.sort_by_key(|problem| Reverse(problem.severity));
    problems
}

fn node_problems(node: &Node) -> Vec<Problem> {
    let name = &node.name;
    let held = node.counted_depth().map(|depth| count(depth.totals.message_count, "message"));
    let last_seen = held.map(|held| format!(" It was last seen with {held}.")).unwrap_or_default();
    let is_pending = node.brokers.iter().all(|broker| broker.fault.is_none())
        && node.brokers.iter().any(|broker| broker.state == BrokerCondition::Unknown);
    let (kind, severity, summary) = match node.state {
        NodeState::Live => return live_node_problems(node),
        NodeState::Down if node.brokers.iter().all(|broker| broker.absent_since.is_some()) => (
            ProblemKind::NodeDown,
            Health::Critical,
            format!("{name} is down or was scaled away.{last_seen}"),
        ),
        NodeState::Down => {
            let standby = node.brokers.iter().find(|broker| broker.state == BrokerCondition::Standby);
            let standby =
                standby.map(|backup| format!(", and {} has not taken over", backup.name)).unwrap_or_default();
            (ProblemKind::NodeDown, Health::Critical, format!("{name} is down{standby}.{last_seen}"))
        }
        NodeState::Gone => {
            (ProblemKind::NodeGone, Health::Warning, format!("{name} was replaced or removed.{last_seen}"))
        }
        NodeState::Starting => (ProblemKind::NodeStarting, Health::Warning, format!("{name} is starting.")),
        NodeState::Unpaired => {
            (ProblemKind::BackupUnpaired, Health::Warning, format!("Backup {name} has not found a primary."))
        }
        NodeState::Unknown if is_pending => {
            (ProblemKind::FirstPollPending, Health::Unknown, format!("Waiting for {name} to answer."))
        }
        NodeState::Unknown => {
            (ProblemKind::NodeUnseen, Health::Critical, format!("{name} cannot be read.{last_seen}"))
        }
    };
    vec![Problem::new(kind, severity, summary).on(node, node.fault())]
}

fn live_node_problems(node: &Node) -> Vec<Problem> {
    let name = &node.name;
    let mut problems = Vec::new();
    let mut add = |kind, severity, summary: String, fault| {
        problems.push(Problem::new(kind, severity, summary).on(node, fault));
    };

    let active =
        node.brokers.iter().filter(|b| b.state == BrokerCondition::Active && b.duplicate_of.is_none());
    let active = active.map(|broker| broker.name.as_str()).collect::<Vec<_>>().join(" and ");
    match node.split_brain {
        SplitBrain::Critical => {
            add(
                ProblemKind::SplitBrain,
                Health::Critical,
                format!("Split brain: {active} are both active."),
                None,
            );
        }
        SplitBrain::Suspected => {
            let summary = format!("Suspected split brain: {active} both reported active.");
            add(ProblemKind::SplitBrain, Health::Warning, summary, None);
        }
        SplitBrain::None => {}
    }

    let silent: Vec<_> = node.brokers.iter().filter(|broker| broker.fault.is_some()).collect();
    for broker in &silent {
        let trouble = match broker.state {
            BrokerCondition::Starting => "is starting",
            BrokerCondition::Refused => "refuses Brokerdeck",
            _ => "does not answer",
        };
        let summary = format!("{} {trouble}; {active} is serving.", broker.name);
        add(ProblemKind::BrokerFault, Health::Warning, summary, broker.fault.as_ref());
    }
    // A dead partner or a split already explains the missing replica.
    if node.replication == Replication::NotInSync && silent.is_empty() && node.split_brain == SplitBrain::None
    {
        let summary = format!("{name} has no backup in sync, so it cannot fail over.");
        add(ProblemKind::ReplicaNotInSync, Health::Warning, summary, None);
    }

    if node.fault().is_some() {
        add(
            ProblemKind::QueuesStale,
            Health::Warning,
            format!("The queues of {name} cannot be read."),
            node.fault(),
        );
    } else if node.depths.is_empty() {
        add(ProblemKind::FirstPollPending, Health::Unknown, format!("Reading the queues of {name}."), None);
    } else if node.depths.iter().any(|depth| depth.stale || depth.sweep_overdue) {
        add(
            ProblemKind::QueuesStale,
            Health::Warning,
            format!("The queue figures of {name} are stale."),
            None,
        );
    }
    problems
}

impl Problem {
    fn new(kind: ProblemKind, severity: Health, summary: impl Into<String>) -> Self {
        Self { kind, severity, summary: summary.into(), node_id: None, fault: None }
    }

    fn on(self, node: &Node, fault: Option<&Fault>) -> Self {
        Self { node_id: Some(node.id.clone()), fault: fault.cloned(), ..self }
    }
}
