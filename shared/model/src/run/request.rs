//! Requests for runs, checked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{RunDefinition, RunKind};
use crate::change::{BrokerChange, ChangeRequest};
use crate::fault::{Fault, Result};
use crate::id::RunId;
use crate::message::{MessageAction, MessageSelection, Pick};
use crate::text::{grouped, named, some_of, storable};
use crate::trash::{TrashRecord, is_trash};

const MAX_QUEUES: usize = 100;
const MAX_KEEP_HOURS: u32 = 720;

/// Messages are selected as in a move or a purge. A park, like a purge, takes all by default.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewRun {
    /// Any but `restore`, which has a route of its own.
    pub kind: RunKind,
    /// Give this or `queues`.
    pub queue: Option<String>,
    /// At most 100 exact names.
    pub queues: Option<Vec<String>>,
    /// A node's id or name. Left out, every node. `ids` needs it.
    pub node: Option<String>,
    /// At most 10,000, of one queue.
    #[schema(value_type = Option<Vec<String>>)]
    pub ids: Option<Vec<serde_json::Value>>,
    /// A message selector. It may not be blank.
    pub filter: Option<String>,
    pub all: Option<bool>,
    /// For a move: the queue to move to, on the same node.
    pub target: Option<String>,
    /// The most messages to take in a second. 500 by default.
    pub per_second: Option<u32>,
    /// For a replay: it halts when none of a step's messages is consumed for this long. 60 by default.
    pub wait_seconds: Option<u32>,
    /// For a replay: it halts when more messages than this wait on a target. 1,000 by default.
    pub max_backlog: Option<u32>,
    /// For a park: `trash.keep-hours` by default, and 720 at most.
    pub keep_hours: Option<u32>,
}

/// With nothing given, every message goes back to the queue that it was parked from.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RestoreTrash {
    /// A node's id or name. Left out, every node. `ids` needs it.
    pub node: Option<String>,
    /// As the holding queue lists them.
    #[schema(value_type = Option<Vec<String>>)]
    pub ids: Option<Vec<serde_json::Value>>,
    /// A message selector. It may not be blank.
    pub filter: Option<String>,
    /// Another queue to put them on.
    pub target: Option<String>,
    /// The most messages to take in a second. 500 by default.
    pub per_second: Option<u32>,
}

/// What the owner is asked to plan.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RunRequest {
    pub id: RunId,
    pub definition: RunDefinition,
    pub node: Option<String>,
    pub pick: Pick,
    pub keep_hours: Option<u32>,
    /// For a restore.
    pub trash: Option<TrashRecord>,
    /// A count will do, so messages need not be listed unless the plan depends on what they are.
    pub is_preview: bool,
}

impl NewRun {
    /// For the audit trail.
    pub fn describe(&self) -> String {
        let queues = some_of(self.queue.iter().chain(self.queues.iter().flatten()).map(String::as_str));
        self.selection(queues).describe()
    }

    pub fn check(self, is_preview: bool) -> Result<RunRequest> {
        let (kind, queues) = (self.kind, self.named_queues()?);
        let only_for = |wanted: RunKind, noun: &str, field: &str, given: Option<u32>| {
            let misplaced = || Err(Fault::invalid(format!("Only a {noun} takes `{field}`.")));
            if kind == wanted || given.is_none() { Ok(given) } else { misplaced() }
        };
        let wait_seconds = only_for(RunKind::Replay, "replay", "waitSeconds", self.wait_seconds)?;
        let max_backlog = only_for(RunKind::Replay, "replay", "maxBacklog", self.max_backlog)?;
        let keep_hours = only_for(RunKind::Park, "park", "keepHours", self.keep_hours)?;
        let action = match kind {
            RunKind::Move => MessageAction::Move,
            RunKind::Retry | RunKind::Replay => MessageAction::Retry,
            RunKind::Delete => MessageAction::Delete,
            RunKind::Pause | RunKind::Resume if self.ids.is_some() || self.filter.is_some() => {
                return Err(Fault::invalid(
                    "A pause or resume is of whole queues, and takes no `ids` or `filter`.",
                ));
            }
            RunKind::Purge | RunKind::Park | RunKind::Pause | RunKind::Resume => MessageAction::Purge,
            RunKind::Restore => {
                return Err(Fault::invalid("A restore starts from its trash entry.")
                    .advise("Use POST /clusters/{id}/trash/{trashId}/restore."));
            }
        };
        if self.ids.is_some() && queues.len() > 1 {
            return Err(Fault::invalid("`ids` are of one queue, so give only one."));
        }
        let mut checked = None;
        for queue in &queues {
            checked = Some(self.selection(queue.clone()).check(action)?);
        }
        let id = RunId::random();
        let request = RunRequest::new(id, kind, checked, self.per_second, is_preview)?;
        let definition = RunDefinition {
            queues,
            wait_seconds: within("waitSeconds", wait_seconds.unwrap_or(60), 3600)?,
            max_backlog: within("maxBacklog", max_backlog.unwrap_or(1000), 10_000_000)?,
            trash_id: (kind == RunKind::Park).then_some(id),
            ..request.definition
        };
        let keep_hours = keep_hours.map(|hours| within("keepHours", hours, MAX_KEEP_HOURS)).transpose()?;
        Ok(RunRequest { definition, keep_hours, ..request })
    }

    fn named_queues(&self) -> Result<Vec<String>> {
        let given = match (&self.queue, &self.queues) {
            (Some(queue), None) => std::slice::from_ref(queue),
            (None, Some(queues)) if (1..=MAX_QUEUES).contains(&queues.len()) => queues,
            (None, Some(_)) => {
                return Err(Fault::invalid(format!("`queues` must hold from 1 to {MAX_QUEUES} names.")));
            }
            _ => return Err(Fault::invalid("Give exactly one of `queue` and `queues`.")),
        };
        let mut queues = Vec::new();
        for name in given {
            let name = storable(&named("queue", name.clone())?);
            if is_trash(&name) {
                return Err(Fault::invalid(format!("{name} is a holding queue of the trash."))
                    .advise("Restore or empty its trash entry instead."));
            }
            queues.extend((!queues.contains(&name)).then_some(name));
        }
        Ok(queues)
    }

    fn selection(&self, queue: String) -> MessageSelection {
        MessageSelection {
            queue,
            node: self.node.clone(),
            ids: self.ids.clone(),
            filter: self.filter.clone(),
            all: self.all,
            target: self.target.clone(),
        }
    }
}

impl RestoreTrash {
    pub fn check(self, trash: TrashRecord, is_preview: bool) -> Result<RunRequest> {
        let Self { node, ids, filter, target, per_second } = self;
        let all = (ids.is_none() && filter.is_none()).then_some(true);
        let action = if target.is_some() { MessageAction::Move } else { MessageAction::Retry };
        let selection = MessageSelection { queue: trash.id.to_string(), node, ids, filter, all, target };
        let checked = Some(selection.check(action)?);
        let request = RunRequest::new(RunId::random(), RunKind::Restore, checked, per_second, is_preview)?;
        let definition =
            RunDefinition { queues: trash.queues.clone(), trash_id: Some(trash.id), ..request.definition };
        Ok(RunRequest { definition, trash: Some(trash), ..request })
    }
}

impl RunRequest {
    fn new(
        id: RunId,
        kind: RunKind,
        checked: Option<ChangeRequest>,
        per_second: Option<u32>,
        is_preview: bool,
    ) -> Result<Self> {
        let Some(ChangeRequest { node, change: BrokerChange::Messages(change) }) = checked else {
            return Err(Fault::internal("a run has no selection"));
        };
        let definition = RunDefinition {
            kind,
            queues: Vec::new(),
            target: change.target.as_deref().map(storable),
            filter: change.pick.selector().map(|selector| storable(&selector.to_string())),
            per_second: within("perSecond", per_second.unwrap_or(500), 10_000)?,
            wait_seconds: 0,
            max_backlog: 0,
            trash_id: None,
        };
        Ok(Self { id, definition, node, pick: change.pick, keep_hours: None, trash: None, is_preview })
    }

    /// What an agent must repeat for it to be carried out. `None` if it takes nothing away.
    pub fn name_to_confirm(&self) -> Option<String> {
        let is_harmless = matches!(self.definition.kind, RunKind::Restore | RunKind::Resume);
        (!is_harmless).then(|| self.definition.queues.join(","))
    }
}

fn within(field: &str, value: u32, most: u32) -> Result<u32> {
    let outside = || Fault::invalid(format!("`{field}` must be from 1 to {}.", grouped(most.into())));
    (1..=most).contains(&value).then_some(value).ok_or_else(outside)
}
