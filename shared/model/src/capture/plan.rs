//! Whether a new capture's taps are safe, and fit on every node.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::request::MIN_RING_BYTES;
use super::view::BLIND_SPOTS;
use super::{CaptureDefinition, CaptureRecord, NodeSurvey, RingWishes};
use crate::fault::{ErrorCode, Fault, Result};
use crate::settings::Settings;
use crate::text::{count, size, some_of};
use crate::topology::Site;

/// For one capture on one node.
pub const MAX_TAPS: usize = 100;
/// Every user of a stock broker has it.
const STOCK_ROLE: &str = "amq";

/// The broker memory that a node's taps share.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = TapBudget)]
pub struct Budget {
    pub limit_bytes: i64,
    /// By the taps that are there already.
    pub used_bytes: i64,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CapturePlan {
    pub definition: CaptureDefinition,
    pub nodes: Vec<PlannedNode>,
    pub warnings: Vec<String>,
    /// What no tap sees.
    pub blind_spots: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlannedNode {
    pub node: String,
    pub node_name: String,
    /// Each gets a tap.
    pub addresses: Vec<String>,
    pub budget: Option<Budget>,
    /// Why it could not be asked. It is tapped when it can be.
    pub fault: Option<Fault>,
}

/// What one node would get.
#[derive(Debug, Clone)]
pub struct NodeTaps {
    pub addresses: Vec<String>,
    pub budget: Budget,
    pub warnings: Vec<String>,
}

pub fn require_role(settings: &Settings) -> Result<&str> {
    settings.broker_role().ok_or_else(|| {
        Fault::new(ErrorCode::FeatureOff, "No broker role has been named that may read taps.").advise(
            "Set capture.broker-role in Settings to a role that Brokerdeck's broker user has. Whoever has it can read the copies.",
        )
    })
}

pub(super) fn role_warning(settings: &Settings) -> Option<String> {
    settings.broker_role().filter(|role| *role == STOCK_ROLE).map(|_| {
        "capture.broker-role is amq, which every user of a stock broker has, so any of them can read the copies. \
         Give Brokerdeck's broker user a role of its own."
            .into()
    })
}

impl Budget {
    pub fn of(survey: &NodeSurvey, captures: &[CaptureRecord], settings: &Settings) -> Self {
        let ring_bytes = |name: &super::TapName| {
            let owner = captures.iter().find(|capture| name.is_of(capture.id))?;
            Some(i64::from(owner.definition.ring_bytes))
        };
        let rings = survey.taps.iter().filter(|(_, tap)| tap.ring.is_some());
        Self {
            limit_bytes: survey.memory_limit.unwrap_or(0) / 100 * i64::from(settings.tap_budget_percent()),
            used_bytes: rings.filter_map(|(name, _)| ring_bytes(name)).sum(),
        }
    }

    /// With what running captures are about to take.
    #[must_use]
    pub fn with_pending(
        mut self,
        node: &str,
        survey: &NodeSurvey,
        captures: &[CaptureRecord],
        now: DateTime<Utc>,
    ) -> Self {
        for capture in captures.iter().filter(|capture| capture.is_running(now)) {
            let has_begun = survey.taps.keys().any(|name| name.is_of(capture.id));
            if !has_begun && capture.report(node).is_none_or(|report| report.looked_at.is_none()) {
                let taps = survey.matching(&capture.definition.patterns()).count() as i64;
                self.used_bytes += taps * i64::from(capture.definition.ring_bytes);
            }
        }
        self
    }

    pub fn take(&mut self, taps: usize, ring_bytes: u32) -> Result<()> {
        let wanted = taps as i64 * i64::from(ring_bytes);
        if wanted > self.free() {
            return Err(Fault::unsafe_change(format!(
                "{} of {} would take {} of the broker's memory, and {} of the {} for taps is free.",
                count(taps as i64, "ring"),
                size(ring_bytes.into()),
                size(wanted),
                size(self.free()),
                size(self.limit_bytes)
            ))
            .advise("Lower `ringBytes`, narrow the pattern, stop another capture, or raise capture.budget-percent."));
        }
        self.used_bytes += wanted;
        Ok(())
    }

    fn free(&self) -> i64 {
        (self.limit_bytes - self.used_bytes).max(0)
    }
}

impl CapturePlan {
    /// A node that cannot be reached is left for later. Any other fault refuses the capture.
    pub fn new(
        wishes: RingWishes,
        answers: Vec<(Site, Result<NodeTaps>)>,
        settings: &Settings,
    ) -> Result<Self> {
        let mut definition = wishes.definition;
        let answered = || answers.iter().filter_map(|(_, answer)| answer.as_ref().ok());
        for (site, answer) in &answers {
            if let Err(fault) = answer
                && (site.broker.is_ok() || answered().next().is_none())
            {
                return Err(fault.clone().about(&site.node_name));
            }
        }
        if wishes.is_unsized {
            // The other half is for addresses that appear later, and for the next capture.
            let shares = answered().map(|node| node.budget.free() / 2 / node.addresses.len().max(1) as i64);
            let share = shares.fold(i64::from(definition.ring_bytes), i64::min) as u32;
            definition.ring_bytes = (share - share % MIN_RING_BYTES).max(MIN_RING_BYTES);
        }
        let mut warnings = Vec::from_iter(role_warning(settings));
        let unmatched = Vec::from_iter(definition.patterns().iter().map(str::to_owned).filter(|pattern| {
            let mut addresses = answered().flat_map(|node| &node.addresses);
            !addresses.any(|address| crate::routing::is_matched_by(address, pattern))
        }));
        warnings.extend(unmatched.iter().map(|pattern| {
            format!(
                "No address with a queue matches {pattern} now. One that appears is tapped within seconds."
            )
        }));
        let mut nodes = Vec::new();
        for (site, answer) in answers {
            let mut node = PlannedNode {
                node: site.node,
                node_name: site.node_name,
                addresses: Vec::new(),
                budget: None,
                fault: None,
            };
            match answer {
                Ok(taps) => {
                    taps.check(definition.ring_bytes).map_err(|fault| fault.about(&node.node_name))?;
                    warnings.extend(Vec::from_iter(
                        taps.warnings.into_iter().filter(|new| !warnings.contains(new)),
                    ));
                    (node.addresses, node.budget) = (taps.addresses, Some(taps.budget));
                }
                Err(fault) => {
                    warnings.push(format!(
                        "{} cannot be tapped now, so what enters there is missed.",
                        node.node_name
                    ));
                    node.fault = Some(fault);
                }
            }
            nodes.push(node);
        }
        Ok(Self { definition, nodes, warnings, blind_spots: BLIND_SPOTS.map(Into::into).into() })
    }

    /// "orders and payments with 4 taps on 2 nodes"
    pub fn in_words(&self) -> String {
        let addresses = || self.nodes.iter().flat_map(|node| &node.addresses).map(String::as_str);
        let nodes = self.nodes.iter().filter(|node| !node.addresses.is_empty()).count();
        if nodes == 0 {
            return self.definition.pattern.clone();
        }
        let (taps, ring) =
            (count(addresses().count() as i64, "tap"), size(self.definition.ring_bytes.into()));
        format!("{}, with {taps} of up to {ring} on {}", some_of(addresses()), count(nodes as i64, "node"))
    }
}

impl NodeTaps {
    fn check(&self, ring_bytes: u32) -> Result<()> {
        if self.addresses.len() > MAX_TAPS {
            let matches = crate::text::grouped(self.addresses.len() as i64);
            let detail =
                format!("The pattern matches {matches} addresses, and a capture taps at most {MAX_TAPS}.");
            return Err(Fault::unsafe_change(detail).advise("Narrow the pattern."));
        }
        { self.budget }.take(self.addresses.len(), ring_bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::NewCapture;
    use crate::id::BrokerId;

    fn plan(ring_bytes: Option<u32>, nodes: &[(usize, i64)]) -> Result<u32> {
        let request = NewCapture { pattern: "#".into(), ring_bytes, ..NewCapture::default() };
        let answers = nodes.iter().map(|&(addresses, free)| {
            let site = Site {
                node: "n".into(),
                node_name: "n".into(),
                broker: Ok(BrokerId::random()),
                is_ambiguous: false,
            };
            let budget = Budget { limit_bytes: free + 9, used_bytes: 9 };
            (site, Ok(NodeTaps { addresses: vec!["a".into(); addresses], budget, warnings: Vec::new() }))
        });
        let settings = Settings::default();
        Ok(CapturePlan::new(request.check(&settings)?, answers.collect(), &settings)?.definition.ring_bytes)
    }

    #[test]
    fn rings_are_sized_by_the_tightest_node_and_refused_if_they_do_not_fit() {
        assert_eq!(plan(None, &[(1, 1 << 40)]), Ok(64 << 20));
        assert_eq!(plan(None, &[(1, 50 << 20), (5, 10 << 20)]), Ok(1 << 20));
        assert_eq!(plan(Some(2 << 20), &[(5, 10 << 20)]), Ok(2 << 20));
        for refused in [
            plan(Some(2 << 20), &[(6, 10 << 20)]),
            plan(None, &[(2, 100_000)]),
            plan(None, &[(101, 1 << 40)]),
        ] {
            assert_eq!(refused.unwrap_err().code, ErrorCode::UnsafeChange);
        }
    }
}
