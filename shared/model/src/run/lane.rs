//! A lane: the part of a run that goes from one queue to one other, on one node.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::canary::step_size;
use super::{Canary, MAX_BATCH, RunCounts, RunDefinition, RunKind};
use crate::broker::is_same_start;
use crate::change::hazard::FoundQueue;
use crate::change::{LeftReason, Leftover, Way, add_leftover};
use crate::fault::Fault;
use crate::queue::{QueueDefinition, QueueKey};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunLane {
    pub node: String,
    pub node_name: String,
    pub queue: String,
    pub target: Option<String>,
    pub counts: RunCounts,
    pub left: Vec<Leftover>,
    pub halt: Option<RunHalt>,
    /// Why it waits.
    pub fault: Option<Fault>,
    /// What the queue held when it was last read back.
    pub queue_depth: Option<i64>,
    /// What the target held then.
    pub target_depth: Option<i64>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RunHalt {
    pub reason: HaltReason,
    /// A sentence, with what to do.
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum HaltReason {
    /// Replayed messages failed again.
    Bounced,
    /// The target has a backlog, is paused, or has not consumed what it was given.
    BackedUp,
    NoConsumer,
    /// The target is gone, or would now lose messages.
    UnsafeTarget,
    /// Messages left the queue, and the target did not count them.
    NotArrived,
    /// The broker turned the change down.
    Refused,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Lane {
    pub report: RunLane,
    pub source: QueueKey,
    pub action: LaneAction,
    /// Until it has been done.
    pub preparation: Option<Preparation>,
    /// How many of its selection are settled.
    pub cursor: usize,
    /// It is stored before it is sent. So whoever finds one here cannot know whether the broker has had it.
    pub batch: Option<Batch>,
    pub canary: Option<Canary>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum LaneAction {
    Take { way: Way, target: Option<QueueKey> },
    SetPaused(bool),
}

/// What a lane's target needs before the first batch.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Preparation {
    /// With the broker roles that may browse it.
    Holder(Vec<String>),
    Queue(QueueDefinition),
}

/// A lane's messages, in delivery order.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Selection {
    pub ids: Vec<i64>,
    /// For a replay: what each is known by when it comes back under another id.
    pub marks: Vec<i64>,
}

/// The next `length` of the selection.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Batch {
    pub length: usize,
    /// The target's, before any of it was sent.
    pub before: Option<Counters>,
}

/// A queue's counters. They start again with the broker, and with the queue.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Counters {
    pub broker_started_at: DateTime<Utc>,
    pub queue_id: i64,
    pub added: i64,
    pub acknowledged: i64,
    /// Dead-lettered, expired or removed.
    pub failed: i64,
}

/// What the broker said of a batch's ids.
#[derive(Debug, Clone, Default)]
pub struct Answers {
    pub taken: i64,
    pub missed: i64,
    /// Of those, the ones behind the last that it took.
    pub missed_at_end: i64,
    /// The first of the faults that it gave for the rest.
    pub fault: Option<Fault>,
    /// Its address pages, so a message that it missed may only be out of reach.
    pub is_paging: bool,
}

impl Counters {
    pub fn of(queue: &FoundQueue, broker_started_at: DateTime<Utc>) -> Self {
        let reading = &queue.properties.reading;
        Self {
            broker_started_at,
            queue_id: queue.id,
            added: reading.messages_added,
            acknowledged: reading.messages_acknowledged,
            failed: reading.messages_killed + reading.messages_expired,
        }
    }

    /// The rise of each. `None` if they have started again.
    pub fn since(self, earlier: Self) -> Option<Self> {
        let continues = is_same_start(self.broker_started_at, earlier.broker_started_at)
            && self.queue_id == earlier.queue_id;
        continues.then_some(Self {
            added: self.added - earlier.added,
            acknowledged: self.acknowledged - earlier.acknowledged,
            failed: self.failed - earlier.failed,
            ..self
        })
    }
}

impl Lane {
    pub fn new(node: &str, node_name: &str, source: QueueKey, action: LaneAction, selected: i64) -> Self {
        let target = match &action {
            LaneAction::Take { target, .. } => target.as_ref().map(|target| target.name.clone()),
            LaneAction::SetPaused(_) => None,
        };
        let report = RunLane {
            node: node.to_owned(),
            node_name: node_name.to_owned(),
            queue: source.name.clone(),
            target,
            counts: RunCounts { selected, untouched: selected, ..RunCounts::default() },
            left: Vec::new(),
            halt: None,
            fault: None,
            queue_depth: None,
            target_depth: None,
        };
        Self { report, source, action, preparation: None, cursor: 0, batch: None, canary: None }
    }

    /// Something has been sent whose outcome is not known yet.
    pub fn is_open(&self) -> bool {
        self.batch.is_some() || self.canary.is_some()
    }

    pub fn is_finished(&self) -> bool {
        !self.is_open() && (self.report.halt.is_some() || self.rest() == 0)
    }

    pub fn rest(&self) -> usize {
        (self.report.counts.selected as usize).saturating_sub(self.cursor)
    }

    pub fn next_length(&self, run: &RunDefinition) -> usize {
        let step = if run.kind == RunKind::Replay { step_size(self.report.counts.done) } else { MAX_BATCH };
        step.min(run.per_second as usize).min(self.rest())
    }

    /// The first reason stands.
    pub fn halt(&mut self, reason: HaltReason, detail: impl Into<String>) {
        self.report.halt.get_or_insert(RunHalt { reason, detail: detail.into() });
    }

    /// Takes the end of the open batch back, which was out of reach behind other lanes' messages. Gives how many.
    pub fn defer(&mut self, answers: &mut Answers, arrived: Option<i64>, is_repeat: bool) -> i64 {
        let Some(batch) = self.batch.as_mut().filter(|_| answers.is_paging && answers.fault.is_none()) else {
            return 0;
        };
        // An earlier try may have taken some from the front.
        let reached = if is_repeat { arrived.unwrap_or(i64::MAX) } else { 0 };
        let deferred = answers.missed_at_end.min((batch.length as i64).saturating_sub(reached)).max(0);
        batch.length -= deferred as usize;
        answers.missed -= deferred;
        deferred
    }

    /// Closes the open batch, and gives how many of it are done.
    ///
    /// `arrived` is how far the target's counter has risen since the batch was opened, if that can be told. `is_repeat` says
    /// that the batch may have been sent before, so that those which the broker now misses may be gone by our own doing.
    pub fn settle(&mut self, answers: &Answers, arrived: Option<i64>, is_repeat: bool) -> i64 {
        let Some(batch) = self.batch.take() else { return 0 };
        let (taken, doubtful) = (answers.taken, if is_repeat { answers.missed } else { 0 });
        let (done, dropped, untold) = match (&self.report.target, arrived) {
            (None, _) if answers.is_paging => (taken, 0, 0),
            (None, _) => (taken + doubtful, 0, 0),
            (Some(_), Some(arrived)) => {
                (arrived.clamp(0, taken + doubtful), (taken - arrived).clamp(0, taken), 0)
            }
            (Some(_), None) => (taken, 0, doubtful),
        };
        self.cursor += batch.length;
        self.count_done(done);
        self.leave(
            dropped,
            LeftReason::NotArrived,
            "They left the queue, but the target did not count them.",
        );
        self.leave(
            untold,
            LeftReason::NotArrived,
            "They left the queue in a batch that a broker's restart cut short, so the target's counter cannot confirm them.",
        );
        let missed = taken + answers.missed - done - dropped - untold;
        if answers.is_paging {
            let detail = "The queue is paging, and the broker did not find them in its memory. They may still be there.";
            self.leave(missed, LeftReason::Paged, detail);
        } else {
            self.leave(
                missed,
                LeftReason::NotFound,
                "They had left the queue. A consumer may have been quicker.",
            );
        }
        if let Some(fault) = &answers.fault {
            self.halt(HaltReason::Refused, fault.clone().about(&self.report.node_name).to_string());
        }
        if dropped > 0 {
            let target = self.report.target.clone().unwrap_or_default();
            self.halt(
                HaltReason::NotArrived,
                format!("{target} did not count all that was put on it, so nothing more is."),
            );
        }
        done
    }

    /// For a run that is stopped while this lane's node does not answer.
    pub fn abandon(&mut self) {
        if let Some(batch) = self.batch.take() {
            self.cursor += batch.length;
            let detail =
                "The broker was asked to take them and did not answer. Each is on one of the two queues.";
            self.leave(batch.length as i64, LeftReason::NotArrived, detail);
        }
        (self.canary, self.report.fault) = (None, None);
    }

    /// Passes over all that is not settled yet.
    pub fn skip_rest(&mut self, reason: LeftReason, detail: impl Into<String>) {
        self.leave(self.rest() as i64, reason, detail);
        self.cursor += self.rest();
    }

    /// For a lane that changes its queue, and so has one thing to do.
    pub fn complete(&mut self) {
        self.count_done(self.rest() as i64);
        self.cursor += self.rest();
    }

    fn count_done(&mut self, done: i64) {
        self.report.counts.done += done;
        self.report.counts.untouched -= done;
    }

    fn leave(&mut self, count: i64, reason: LeftReason, detail: impl Into<String>) {
        let left = Leftover { count, reason, detail: detail.into() };
        self.report.counts.untouched -= count;
        self.report.counts.count_left(&left);
        add_leftover(&mut self.report.left, left);
    }
}
