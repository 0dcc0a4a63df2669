//! Changes: what is asked, what a dry run says it would do, and what it did.

pub mod hazard;
mod plan;
mod report;
mod request;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::plan::{Arrival, ChangePlan, NodePlan, Transfer, Way};
pub use self::report::{ChangeOutcome, ChangeReport, LeftReason, Leftover, NodeResult, NodeStatus};
pub(crate) use self::report::{add_leftover, describe_left, describe_nodes};
pub use self::request::{BrokerChange, ChangeRequest};
use crate::capture::CapturePlan;
use crate::cluster::ProbeReport;
use crate::fault::{ErrorCode, Fault, Result};
use crate::text::{count, grouped};

/// The answer to `?dryRun=true`. Nothing was changed.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// Always true.
    pub dry_run: bool,
    /// What the real request would do, as a sentence.
    pub summary: String,
    #[serde(flatten)]
    pub impact: Impact,
    /// Always true: producers and consumers may change the count after `countedAt`.
    pub point_in_time: bool,
    pub counted_at: DateTime<Utc>,
    /// `safety.bulk-cap`, if it applies to this change.
    pub cap: Option<i64>,
    /// The real request needs `?override=true`.
    pub cap_exceeded: bool,
    /// The connection test, for changes that run one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probe: Option<ProbeReport>,
    /// For a capture or an expectation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taps: Option<CapturePlan>,
}

/// What a change would do to messages. It is empty for one that touches no broker.
#[derive(Debug, Clone, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Impact {
    /// Messages, on the nodes that answered.
    pub affected_count: i64,
    pub precision: Precision,
    /// What would stay where it is, and why.
    pub left: Vec<Leftover>,
    pub warnings: Vec<String>,
    pub nodes: Vec<NodeResult>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Precision {
    #[default]
    Exact,
    /// It includes messages that could not be checked, such as scheduled ones under a filter.
    AtMost,
    /// Counting stopped at the scan budget. This always exceeds the cap.
    MoreThan,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Outcome<T> {
    Done(T),
    Previewed(Box<Preview>),
}

impl Impact {
    /// "3,000 messages", "more than 20,000 messages".
    pub fn messages(&self) -> String {
        let qualifier = match self.precision {
            Precision::Exact => "",
            Precision::AtMost => "up to ",
            Precision::MoreThan => "more than ",
        };
        format!("{qualifier}{}", count(self.affected_count, "message"))
    }

    pub fn check_cap(&self, cap: i64) -> Result<()> {
        if self.affected_count <= cap && self.precision != Precision::MoreThan {
            return Ok(());
        }
        let relation = if self.affected_count > cap { "is" } else { "may be" };
        let detail =
            format!("This affects {}, which {relation} over the cap of {}.", self.messages(), grouped(cap));
        let fault = Fault::new(ErrorCode::BulkCapExceeded, detail)
            .advise("Narrow the selection, or repeat the request with ?override=true.");
        Err(Fault { affected_count: Some(self.affected_count), cap: Some(cap), ..fault })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cap_trips_above_itself_and_on_any_unfinished_count() {
        let check = |affected_count, precision| {
            Impact { affected_count, precision, ..Impact::default() }.check_cap(1000)
        };
        assert_eq!(check(1000, Precision::AtMost), Ok(()));
        let fault = check(1001, Precision::Exact).unwrap_err();
        assert_eq!((fault.affected_count, fault.cap), (Some(1001), Some(1000)));
        assert!(check(100, Precision::MoreThan).unwrap_err().detail.contains("more than 100 messages"));
    }
}
