//! The trash: parked messages, which wait on their broker in holding queues of our own.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::capture::Instance;
use crate::fault::Fault;
use crate::id::RunId;
use crate::queue::QueueDefinition;
use crate::text::fingerprint;

pub const TRASH_PREFIX: &str = "brokerdeck.trash.";

/// What one run parked. It has that run's id.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TrashRecord {
    pub id: RunId,
    pub queues: Vec<String>,
    pub filter: Option<String>,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    pub expires_at: DateTime<Utc>,
    pub is_emptying: bool,
    /// One that fills it or restores from it.
    pub open_run: Option<RunId>,
    pub holders: Vec<HolderRecord>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HolderRecord {
    #[serde(flatten)]
    pub holder: TrashHolder,
    /// The queues to make again for a restore. A broker deletes one that it created itself, once it is empty.
    pub sources: Vec<QueueDefinition>,
}

/// One node's holding queue. `GET C/messages` browses it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TrashHolder {
    pub node: String,
    pub node_name: String,
    pub queue: String,
    pub message_count: i64,
    pub counted_at: DateTime<Utc>,
    /// Why it cannot be counted or removed now.
    pub fault: Option<Fault>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum TrashState {
    Parking,
    Parked,
    Restoring,
    /// It goes once its holding queues are deleted on every node.
    Emptying,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TrashEntry {
    /// Also that of the run that parked it.
    pub id: RunId,
    pub state: TrashState,
    /// Where the messages were.
    pub queues: Vec<String>,
    pub filter: Option<String>,
    pub message_count: i64,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    /// When its messages are deleted for good.
    pub expires_at: DateTime<Utc>,
    /// The run that is parking or restoring.
    pub run_id: Option<RunId>,
    pub holders: Vec<TrashHolder>,
}

/// Of any installation.
pub fn is_trash(name: &str) -> bool {
    name.starts_with(TRASH_PREFIX)
}

impl Instance {
    /// That of its address too. Each node has its own, or a cluster would join them.
    pub fn holding_queue(&self, node: &str, run: RunId) -> String {
        format!("{TRASH_PREFIX}{}.{:08x}.{}", self.0, fingerprint(node) as u32, run.0.simple())
    }
}

impl TrashRecord {
    pub fn message_count(&self) -> i64 {
        self.holders.iter().map(|record| record.holder.message_count).sum()
    }

    pub fn view(self) -> TrashEntry {
        let state = match self.open_run {
            Some(run) if run == self.id => TrashState::Parking,
            Some(_) => TrashState::Restoring,
            None if self.is_emptying => TrashState::Emptying,
            None => TrashState::Parked,
        };
        TrashEntry {
            message_count: self.message_count(),
            id: self.id,
            state,
            queues: self.queues,
            filter: self.filter,
            created_at: self.created_at,
            created_by: self.created_by,
            expires_at: self.expires_at,
            run_id: self.open_run,
            holders: self.holders.into_iter().map(|record| record.holder).collect(),
        }
    }
}
