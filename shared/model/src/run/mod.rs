//! Runs: long changes, which a cluster's owner carries out in short batches on messages that were chosen beforehand.
//!
//! A message is taken by its id, which the broker does atomically and only once. So a batch whose answer was lost can be
//! sent again, and nothing is doubled. All of this is stored as JSON, so a field added later must have a default.

mod canary;
mod lane;
mod plan;
mod progress;
mod request;
#[cfg(test)]
mod tests;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub use self::canary::{Canary, CanaryLook, obstacle};
pub use self::lane::{
    Answers, Batch, Counters, HaltReason, Lane, LaneAction, Preparation, RunHalt, RunLane, Selection,
};
pub use self::plan::{FrozenLane, RunNodePlan, RunPlan};
pub use self::progress::{RunCounts, RunProgress};
pub use self::request::{NewRun, RestoreTrash, RunRequest};
use crate::access::Permission;
use crate::change::Leftover;
use crate::fault::Fault;
use crate::id::RunId;

/// Each message takes the broker's management lock by itself, so this bounds only what a pause or a crash leaves open.
pub const MAX_BATCH: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum RunKind {
    Move,
    Retry,
    /// A retry in growing steps, each of which must be consumed before the next.
    Replay,
    /// For good.
    Delete,
    /// The same, with every message selected by default.
    Purge,
    /// A deletion that can be undone from the trash.
    Park,
    /// From the trash.
    Restore,
    /// Of queues.
    Pause,
    Resume,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum RunState {
    Running,
    /// A node that it needs does not answer, and `fault` says why. It goes on by itself.
    Waiting,
    /// It is finishing its last batch.
    Pausing,
    Paused,
    Stopping,
    /// It came to the end of its messages. Some may have been skipped.
    Completed,
    /// It stopped by itself, and `halts` says why.
    Halted,
    /// Someone stopped it.
    Stopped,
}

/// What the last person to steer a run wants of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Wish {
    Go,
    Pause,
    Stop,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct RunDefinition {
    pub kind: RunKind,
    /// Those that it takes from or changes. For a restore, those that were parked.
    pub queues: Vec<String>,
    pub target: Option<String>,
    pub filter: Option<String>,
    pub per_second: u32,
    /// For a replay.
    pub wait_seconds: u32,
    /// For a replay.
    pub max_backlog: u32,
    /// The trash entry that it fills or restores from.
    pub trash_id: Option<RunId>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RunRecord {
    pub id: RunId,
    pub definition: RunDefinition,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    pub wish: Wish,
    pub progress: RunProgress,
    pub updated_at: DateTime<Utc>,
    pub ended_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub id: RunId,
    #[serde(flatten)]
    pub definition: RunDefinition,
    pub state: RunState,
    /// Such as "1 of 1,000 messages replayed: 0 delivered, 1 bounced, 999 untouched."
    pub summary: String,
    /// Of messages, or for a pause or resume, of queues on nodes.
    pub counts: RunCounts,
    /// What is skipped or unconfirmed, and why.
    pub left: Vec<Leftover>,
    pub halts: Vec<RunHalt>,
    /// Why it waits.
    pub fault: Option<Fault>,
    /// The nodes that it leaves out, each with the reason.
    pub omissions: Vec<String>,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    /// When its owner last wrote of it.
    pub updated_at: DateTime<Utc>,
    pub ended_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct RunDetail {
    #[serde(flatten)]
    pub run: Run,
    /// One for each node, queue and target, in the order that they are worked on.
    pub lanes: Vec<RunLane>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RunQuery {
    /// Only those that have not ended.
    #[serde(default)]
    pub open: bool,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

impl RunKind {
    pub fn is_of_queues(self) -> bool {
        matches!(self, Self::Pause | Self::Resume)
    }

    /// To start, pause, resume or stop one.
    pub fn permission(self) -> Permission {
        if self.is_of_queues() { Permission::ManageQueues } else { Permission::ChangeMessages }
    }

    /// In the audit trail.
    pub fn action(self) -> &'static str {
        self.words().0
    }

    /// Its action, what it does, and what it has done.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Move => ("messages.move", "Moves", "moved"),
            Self::Retry => ("messages.retry", "Retries", "retried"),
            Self::Replay => ("messages.replay", "Replays", "replayed"),
            Self::Delete => ("messages.delete", "Deletes", "deleted"),
            Self::Purge => ("messages.purge", "Purges", "purged"),
            Self::Park => ("messages.park", "Parks", "parked"),
            Self::Restore => ("messages.restore", "Restores", "restored"),
            Self::Pause => ("queue.pause", "Pauses", "paused"),
            Self::Resume => ("queue.resume", "Resumes", "resumed"),
        }
    }

    fn noun(self) -> &'static str {
        if self.is_of_queues() { "queue" } else { "message" }
    }
}

impl RunRecord {
    pub fn state(&self) -> RunState {
        let progress = &self.progress;
        match (self.ended_at, self.wish) {
            (Some(_), _) if progress.was_stopped => RunState::Stopped,
            (Some(_), _) if !progress.halts.is_empty() => RunState::Halted,
            (Some(_), _) => RunState::Completed,
            (None, Wish::Stop) => RunState::Stopping,
            (None, Wish::Pause) if progress.has_open_batch => RunState::Pausing,
            (None, Wish::Pause) => RunState::Paused,
            (None, Wish::Go) if progress.fault.is_some() => RunState::Waiting,
            (None, Wish::Go) => RunState::Running,
        }
    }

    pub fn view(self) -> Run {
        let (state, summary) = (self.state(), self.progress.summary(self.definition.kind));
        let Self { id, definition, created_at, created_by, progress, updated_at, ended_at, .. } = self;
        let RunProgress { counts, left, halts, fault, omissions, .. } = progress;
        Run {
            id,
            definition,
            state,
            summary,
            counts,
            left,
            halts,
            fault,
            omissions,
            created_at,
            created_by,
            updated_at,
            ended_at,
        }
    }
}
