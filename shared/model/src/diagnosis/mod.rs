//! What is wrong and why. One rule set gives the findings that every screen, the API, MCP and alerts show.
//!
//! The owner feeds a [`Diagnostician`] its queues and each node's [`NodeEvidence`]. The `rules` judge one `Case`
//! at a time, and what they cannot judge keeps its last finding, as stale.

mod case;
mod diagnostician;
mod evidence;
mod failures;
mod finding;
mod ledger;
mod loss;
mod node_watch;
mod report;
mod rules;
#[cfg(test)]
mod tests;
mod track;

pub use self::diagnostician::Diagnostician;
pub(crate) use self::evidence::is_housekeeping;
pub use self::evidence::{
    AddressPolicy, AddressState, BridgeState, BrokerSetup, FullPolicy, Inquiry, MIRROR_QUEUE, NodeEvidence,
    QueueEvidence,
};
pub use self::finding::{
    Acceptance, Category, Evidence, Finding, FindingKind, Remedy, RemedyAction, Severity,
};
pub use self::ledger::came_back_short;
pub use self::loss::{Loss, LossEntry, LossKind, LossQuery, RECENT_LOSS};
pub use self::report::{AcceptFinding, DiagnosisState, FindingPage, FindingQuery, NodeInquiry, current};
