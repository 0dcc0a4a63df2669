//! What a change really did on each node.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::BrokerChange;
use crate::fault::{ErrorCode, Fault, Result};
use crate::text::grouped;

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChangeReport {
    pub outcome: ChangeOutcome,
    /// Such as "7 retried, 3 left: queue gone."
    pub summary: String,
    /// The messages that were seen to be affected.
    pub affected_count: i64,
    pub left: Vec<Leftover>,
    pub nodes: Vec<NodeResult>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ChangeOutcome {
    Succeeded,
    /// Some nodes or messages were left out.
    Partial,
    /// A broker was asked and did not answer. Look before you repeat it.
    Unknown,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeResult {
    pub node: String,
    pub node_name: String,
    pub status: NodeStatus,
    /// Null where it is not known. With the status `unknown`, those seen to be affected before.
    pub affected_count: Option<i64>,
    pub left: Vec<Leftover>,
    /// Why it was skipped.
    pub note: Option<String>,
    pub fault: Option<Fault>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum NodeStatus {
    /// In a preview: it would be changed.
    Planned,
    /// Changed, and read back.
    Done,
    /// There was nothing to do on it.
    Skipped,
    /// It was not asked, and so was not changed.
    Unreachable,
    Failed,
    /// It was asked and did not answer.
    Unknown,
}

/// Selected messages that do not go where they were meant to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Leftover {
    pub count: i64,
    pub reason: LeftReason,
    /// The reason as a sentence, with what to do.
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum LeftReason {
    InFlight,
    Scheduled,
    /// Only on disk, where this operation cannot reach it.
    Paged,
    NotFound,
    NoOrigin,
    QueueGone,
    /// Its queue would drop it.
    UnsafeTarget,
    /// More than one request can safely take.
    TooMany,
    /// It was sent or taken off its queue, and was not seen to arrive. It may be lost.
    NotArrived,
}

impl LeftReason {
    fn words(self) -> &'static str {
        match self {
            Self::InFlight => "left: in flight",
            Self::Scheduled => "left: scheduled",
            Self::Paged => "left: paged",
            Self::NotFound => "not found",
            Self::NoOrigin => "left: no origin",
            Self::QueueGone => "left: queue gone",
            Self::UnsafeTarget => "left: queue would drop them",
            Self::TooMany => "left for another request",
            Self::NotArrived => "not seen to arrive",
        }
    }
}

impl NodeResult {
    /// Adds to the leftover with the same words, if there is one.
    pub fn leave(&mut self, count: i64, reason: LeftReason, detail: impl Into<String>) {
        add_leftover(&mut self.left, Leftover { count, reason, detail: detail.into() });
    }

    pub fn fail(&mut self, fault: Fault) {
        use ErrorCode::*;
        self.status = match fault.code {
            OutcomeUnknown => NodeStatus::Unknown,
            BrokerUnreachable | BrokerTimeout | BrokerStarting | BrokerNotActive => NodeStatus::Unreachable,
            _ => NodeStatus::Failed,
        };
        self.fault = Some(fault);
    }

    pub(super) fn named_fault(&self) -> Option<Fault> {
        Some(self.fault.clone()?.about(&self.node_name))
    }
}

impl ChangeReport {
    /// Fails if it is certain that nothing was changed.
    pub fn new(change: &BrokerChange, nodes: Vec<NodeResult>) -> Result<Self> {
        let any = |status| nodes.iter().any(|node| node.status == status);
        let affected_count = nodes.iter().filter_map(|node| node.affected_count).sum();
        let (left, fault) = (total_left(&nodes), nodes.iter().find_map(NodeResult::named_fault));
        let has_acted = any(NodeStatus::Done) || affected_count > 0;
        let outcome = match fault {
            _ if any(NodeStatus::Unknown) => ChangeOutcome::Unknown,
            Some(fault) if !has_acted => return Err(fault),
            None if left.is_empty() => ChangeOutcome::Succeeded,
            _ => ChangeOutcome::Partial,
        };
        let deed = if has_acted { change.deed(affected_count) } else { "The outcome is not known".into() };
        let summary = format!("{deed}{}.{}", describe_left(&left), describe_nodes(&nodes));
        Ok(Self { outcome, summary, affected_count, left, nodes })
    }
}

pub(crate) fn add_leftover(list: &mut Vec<Leftover>, more: Leftover) {
    match list.iter_mut().find(|known| (known.reason, &known.detail) == (more.reason, &more.detail)) {
        Some(known) => known.count += more.count,
        None if more.count > 0 => list.push(more),
        None => {}
    }
}

pub(super) fn total_left(nodes: &[NodeResult]) -> Vec<Leftover> {
    let mut total = Vec::new();
    nodes.iter().flat_map(|node| &node.left).for_each(|left| add_leftover(&mut total, left.clone()));
    total
}

/// ", 3 left: queue gone"
pub(crate) fn describe_left(left: &[Leftover]) -> String {
    let mut by_reason = Vec::new();
    left.iter().for_each(|left| add_leftover(&mut by_reason, Leftover { detail: String::new(), ..*left }));
    by_reason.iter().map(|left| format!(", {} {}", grouped(left.count), left.reason.words())).collect()
}

/// " Nodes: 2 done, 1 unreachable.", or nothing if all is well.
pub(crate) fn describe_nodes(nodes: &[NodeResult]) -> String {
    use NodeStatus::*;
    if nodes.iter().all(|node| node.fault.is_none()) {
        return String::new();
    }
    let words = [
        (Planned, "planned"),
        (Done, "done"),
        (Unreachable, "unreachable"),
        (Failed, "failed"),
        (Unknown, "unknown"),
    ];
    let counts =
        words.map(|(status, word)| (nodes.iter().filter(|node| node.status == status).count(), word));
    let parts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
    format!(" Nodes: {}.", Vec::from_iter(parts).join(", "))
}

#[cfg(test)]
mod tests {
    use super::NodeStatus::*;
    use super::*;
    use crate::message::{MessageAction, MessageChange, Pick};

    fn node(status: NodeStatus, affected_count: Option<i64>) -> NodeResult {
        let fault = matches!(status, Unreachable | Failed | Unknown).then(|| Fault::invalid("Why."));
        NodeResult {
            node: "n".into(),
            node_name: "n".into(),
            status,
            affected_count,
            left: vec![],
            note: None,
            fault,
        }
    }

    fn report(nodes: Vec<NodeResult>) -> Result<(ChangeOutcome, String)> {
        let retry =
            MessageChange { action: MessageAction::Retry, queue: "q".into(), pick: Pick::All, target: None };
        ChangeReport::new(&BrokerChange::Messages(retry), nodes)
            .map(|report| (report.outcome, report.summary))
    }

    #[test]
    fn only_a_change_that_left_nothing_out_is_a_plain_success() {
        let (done, skipped) = (node(Done, Some(7)), node(Skipped, None));
        assert_eq!(report(vec![done.clone(), skipped]), Ok((ChangeOutcome::Succeeded, "7 retried.".into())));
        assert_eq!(
            report(vec![done.clone(), node(Unreachable, None), done.clone()]),
            Ok((ChangeOutcome::Partial, "14 retried. Nodes: 2 done, 1 unreachable.".into()))
        );
        let mut with_leftovers = done;
        with_leftovers.leave(1, LeftReason::QueueGone, "a is gone.");
        with_leftovers.leave(2, LeftReason::QueueGone, "b is gone.");
        with_leftovers.leave(0, LeftReason::InFlight, "");
        assert_eq!(
            report(vec![with_leftovers]),
            Ok((ChangeOutcome::Partial, "7 retried, 3 left: queue gone.".into()))
        );
    }

    #[test]
    fn it_is_an_error_only_if_nothing_can_have_changed() {
        assert_eq!(report(vec![node(Failed, Some(0))]).unwrap_err().detail, "n: Why.");
        assert_eq!(report(vec![node(Failed, Some(2))]).unwrap().0, ChangeOutcome::Partial);
        assert_eq!(
            report(vec![node(Failed, None), node(Unknown, None)]),
            Ok((ChangeOutcome::Unknown, "The outcome is not known. Nodes: 1 failed, 1 unknown.".into()))
        );
    }
}
