//! What the owner found for a run. It names each message, so those that come later are never touched.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::{Lane, RunKind, RunProgress, RunRecord, RunRequest, Selection, Wish};
use crate::change::{ChangePlan, Impact, NodePlan, describe_left, describe_nodes};
use crate::fault::{Fault, Result};
use crate::message::OriginNotes;
use crate::text::{count, grouped, some_of, span};
use crate::trash::{HolderRecord, TrashRecord};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RunPlan {
    pub nodes: Vec<RunNodePlan>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RunNodePlan {
    pub plan: NodePlan,
    /// The queues that it has.
    pub found: Vec<String>,
    pub lanes: Vec<FrozenLane>,
    pub origins: Vec<OriginNotes>,
    /// For a park.
    pub holder: Option<HolderRecord>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FrozenLane {
    pub lane: Lane,
    /// A preview may have none.
    pub selection: Selection,
}

impl RunNodePlan {
    pub fn new(plan: NodePlan) -> Self {
        Self { plan, found: Vec::new(), lanes: Vec::new(), origins: Vec::new(), holder: None }
    }

    pub fn refuse(&mut self, fault: Fault) {
        self.plan.refuse(fault);
        (self.lanes, self.origins, self.holder) = (Vec::new(), Vec::new(), None);
    }
}

impl RunPlan {
    pub fn lanes(&self) -> impl Iterator<Item = &FrozenLane> {
        self.nodes.iter().flat_map(|node| &node.lanes)
    }

    /// What it would do, in figures and in a sentence. Fails if no node can take part.
    pub fn outlook(&self, request: &RunRequest, keep: TimeDelta) -> Result<(Impact, String)> {
        let run = &request.definition;
        let nodes = ChangePlan::new(self.nodes.iter().map(|node| node.plan.clone()).collect());
        let names = some_of(run.queues.iter().map(String::as_str));
        nodes.check_or(|| match run.kind {
            RunKind::Restore => Fault::missing("holding queue of this trash entry"),
            _ => Fault::missing(&format!("queue {names}")),
        })?;
        let mut impact = nodes.impact();
        let missing =
            run.queues.iter().filter(|name| self.nodes.iter().all(|node| !node.found.contains(name)));
        let missing = some_of(missing.map(String::as_str));
        if run.kind != RunKind::Restore && !missing.is_empty() {
            impact.warnings.push(format!("No node that answered has {missing}."));
        }
        impact
            .warnings
            .extend(consequences(run.kind, keep).into_iter().filter(|_| impact.affected_count > 0));

        let targets = some_of(self.lanes().filter_map(|frozen| frozen.lane.report.target.as_deref()));
        let to = if targets.is_empty() { targets } else { format!(" to {targets}") };
        let (verb, messages) = (run.kind.words().1, impact.messages());
        let pace = format!("up to {} a second", grouped(run.per_second.into()));
        let intention = match run.kind {
            RunKind::Pause | RunKind::Resume => {
                let effect = if run.kind == RunKind::Pause { "holding back" } else { "releasing" };
                let queues = count(self.lanes().count() as i64, "queue");
                format!("{verb} {names}: {queues} over all nodes, {effect} {messages}")
            }
            RunKind::Replay => {
                format!("{verb} {messages} from {names}{to}, in steps of 1, 10, 100 and the rest")
            }
            RunKind::Park => format!("{verb} {messages} from {names} in the trash for {}", span(keep)),
            RunKind::Restore => format!("{verb} {messages} from the trash{to}"),
            RunKind::Delete | RunKind::Purge => format!("{verb} {messages} from {names} for good, {pace}"),
            RunKind::Move | RunKind::Retry => format!("{verb} {messages} from {names}{to}, {pace}"),
        };
        let summary = format!("{intention}{}.{}", describe_left(&impact.left), describe_nodes(&impact.nodes));
        Ok((impact, summary))
    }

    pub fn record(&self, request: &RunRequest, impact: &Impact, by: &str, now: DateTime<Utc>) -> RunRecord {
        let omitted = |node: &crate::change::NodeResult| {
            Some(format!("{} is left out: {}", node.node_name, node.fault.as_ref()?.detail))
        };
        let mut progress = RunProgress {
            passed_over: impact.left.clone(),
            omissions: impact.nodes.iter().filter_map(omitted).collect(),
            ..RunProgress::default()
        };
        progress.add_up(self.lanes().map(|frozen| &frozen.lane));
        let mut definition = request.definition.clone();
        let holders = Vec::from_iter(self.nodes.iter().filter(|node| node.holder.is_some()));
        definition.trash_id.take_if(|_| definition.kind == RunKind::Park && holders.is_empty());
        RunRecord {
            id: request.id,
            definition,
            created_at: now,
            created_by: by.to_owned(),
            wish: Wish::Go,
            progress,
            updated_at: now,
            ended_at: None,
        }
    }

    /// For a park that has something to take.
    pub fn trash(&self, run: &RunRecord, keep: TimeDelta) -> Option<TrashRecord> {
        let holders = Vec::from_iter(self.nodes.iter().filter_map(|node| node.holder.clone()));
        let is_taken_from = |name: &&String| self.lanes().any(|frozen| frozen.lane.source.name == **name);
        (!holders.is_empty()).then(|| TrashRecord {
            id: run.id,
            queues: run.definition.queues.iter().filter(is_taken_from).cloned().collect(),
            filter: run.definition.filter.clone(),
            created_at: run.created_at,
            created_by: run.created_by.clone(),
            expires_at: run.created_at + keep,
            is_emptying: false,
            open_run: Some(run.id),
            holders,
        })
    }
}

/// What whoever starts one must know.
fn consequences(kind: RunKind, keep: TimeDelta) -> Vec<String> {
    match kind {
        RunKind::Park => vec![
            format!(
                "Parking frees no disk: the messages stay on the broker until they are deleted, in {}. To free space now, delete them permanently.",
                span(keep)
            ),
            "Restored messages join the back of their queue, with new ids and no expiry, and the broker's origin properties \
             (_AMQ_ORIG_*) name the trash. Bodies and application properties stay as they are."
                .into(),
        ],
        RunKind::Restore => vec!["They join the back of the queue, with new ids and no expiry.".into()],
        _ => Vec::new(),
    }
}
