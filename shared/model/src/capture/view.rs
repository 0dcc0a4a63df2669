//! A capture as it is shown. Its health is derived from the reports and the time, so it turns stale by itself.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::plan::role_warning;
use super::{
    CaptureDefinition, CaptureRecord, GapCause, Instance, MAX_TAPS, NodeReport, Stock, TapLoss, TapState,
};
use crate::fault::{ErrorCode, Fault};
use crate::id::CaptureId;
use crate::live::NodeRead;
use crate::settings::Settings;
use crate::topology::Site;

pub(super) const BLIND_SPOTS: [&str; 6] = [
    "Large messages: those over the sender's large-message size, usually 100 KiB, and any over 512 KiB.",
    "Messages that are moved or retried straight to a queue, and what Brokerdeck itself sends.",
    "Sends to address::queue, on brokers before 2.43.",
    "AMQP messages that Core cannot express, such as those with a uuid property. They are counted as unreadable.",
    "A scheduled message, until it is due.",
    "Sends that are rolled back, and a message's hops between nodes. It is seen once, where it enters.",
];
/// Installing takes a moment, which is not worth a mention.
const USUAL_START: TimeDelta = TimeDelta::seconds(10);

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Capture {
    pub id: CaptureId,
    #[serde(flatten)]
    pub definition: CaptureDefinition,
    pub state: CaptureState,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    /// Null for the taps of an expectation.
    pub ends_at: Option<DateTime<Utc>>,
    #[serde(flatten)]
    pub stock: Stock,
    pub lost: TapLoss,
    /// Newest first.
    pub gaps: Vec<CaptureGap>,
    pub nodes: Vec<CaptureNode>,
    /// What its taps cannot see.
    pub blind_spots: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum CaptureState {
    Starting,
    /// Every node is watched, and every tap is drained.
    Running,
    /// It runs, and something is being missed. `nodes` says what.
    Degraded,
    /// It has ended, and some node still has its taps.
    Stopping,
    Ended,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CaptureNode {
    pub node: String,
    pub node_name: String,
    pub checked_at: Option<DateTime<Utc>>,
    /// Why what is shown of it may be out of date, or incomplete.
    pub fault: Option<Fault>,
    pub taps: Vec<Tap>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Tap {
    pub address: String,
    pub state: TapState,
    pub fault: Option<Fault>,
    /// Copies in its ring.
    pub waiting_count: i64,
    /// Every copy that was made before this is stored, or lies in a gap.
    pub complete_until: DateTime<Utc>,
    pub lost: TapLoss,
}

/// A stretch of time of which messages may be missing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CaptureGap {
    pub node_name: String,
    /// `#` is any.
    pub address: String,
    pub from: DateTime<Utc>,
    /// Null while it lasts.
    pub to: Option<DateTime<Utc>>,
    pub cause: GapCause,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CaptureList {
    /// Newest first.
    pub items: Vec<Capture>,
    #[schema(required)]
    pub next_cursor: Option<String>,
    /// All that this installation's taps make on a broker is named under this.
    pub prefix: String,
    /// `capture.broker-role`. Without one, no capture can start.
    pub broker_role: Option<String>,
    pub warning: Option<String>,
}

/// A tap of this installation that belongs to no capture of the cluster, as after a restore from a backup.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TapLeftover {
    pub node: String,
    pub node_name: String,
    pub name: String,
    /// The address that it still copies.
    pub source: Option<String>,
    pub held_count: i64,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TapLeftovers {
    pub items: Vec<TapLeftover>,
    #[schema(required)]
    pub next_cursor: Option<String>,
    pub nodes: Vec<NodeRead>,
    /// Every node answered.
    pub complete: bool,
}

/// What a capture is known to have seen.
#[derive(Debug, Clone, PartialEq)]
pub struct Coverage {
    /// Outside the gaps, every message up to then is stored. `None` while a node has yet to report.
    pub horizon: Option<DateTime<Utc>>,
    pub gaps: Vec<CaptureGap>,
}

impl CaptureList {
    pub fn new(items: Vec<Capture>, instance: &Instance, settings: &Settings) -> Self {
        let broker_role = settings.broker_role().map(str::to_owned);
        Self {
            items,
            next_cursor: None,
            prefix: instance.tap_prefix(),
            broker_role,
            warning: role_warning(settings),
        }
    }
}

impl CaptureGap {
    pub fn overlaps(&self, from: DateTime<Utc>, to: DateTime<Utc>) -> bool {
        // What came before the capture was not seen either.
        (self.cause == GapCause::Starting || self.from <= to) && self.to.is_none_or(|end| from <= end)
    }

    pub fn in_words(&self) -> String {
        let (node, what) = (&self.node_name, if self.address == "#" { "an address" } else { &self.address });
        match self.cause {
            GapCause::Starting | GapCause::NewAddress => format!("{what} was not tapped on {node} yet"),
            GapCause::Restart => format!("the tap on {what} was being made again on {node}"),
            GapCause::Loss => format!("the tap on {what} lost copies on {node}"),
            GapCause::NotDrained => format!("{node} could not be watched"),
        }
    }
}

impl CaptureRecord {
    /// `sites` has one for each node.
    pub fn view(&self, sites: &[Site], settings: &Settings, now: DateTime<Utc>) -> Capture {
        let nodes = Vec::from_iter(self.watches(sites, settings, now).map(|watch| watch.view()));
        let taps = || nodes.iter().flat_map(|node| &node.taps);
        let has = |states: &[TapState]| taps().any(|tap| states.contains(&tap.state));
        let state = match self.is_running(now) {
            false if nodes.is_empty() => CaptureState::Ended,
            false => CaptureState::Stopping,
            _ if nodes.iter().any(|node| node.fault.is_some())
                || has(&[TapState::Stalled, TapState::Failed]) =>
            {
                CaptureState::Degraded
            }
            _ if nodes.iter().any(|node| node.checked_at.is_none()) || has(&[TapState::Installing]) => {
                CaptureState::Starting
            }
            _ => CaptureState::Running,
        };
        let mut gaps = self.coverage(sites, settings, now).gaps;
        gaps.retain(|gap| gap.cause != GapCause::Starting || gap.to.unwrap_or(now) - gap.from > USUAL_START);
        gaps.sort_by_key(|gap| std::cmp::Reverse(gap.from));
        let records = || self.reports.iter().flat_map(|report| &report.taps);
        let mut blind_spots = Vec::from_iter(records().filter_map(|tap| tap.blind_spot.clone()));
        blind_spots.sort();
        blind_spots.dedup();
        blind_spots.extend(BLIND_SPOTS.map(Into::into));
        let losses =
            records().map(|tap| tap.ledger.lost()).chain(self.reports.iter().map(|report| report.lost));
        Capture {
            id: self.id,
            definition: self.definition.clone(),
            state,
            created_at: self.created_at,
            created_by: self.created_by.clone(),
            ends_at: self.ends_at,
            stock: self.stock,
            lost: losses.fold(TapLoss::default(), TapLoss::plus),
            gaps,
            nodes,
            blind_spots,
        }
    }

    pub fn coverage(&self, sites: &[Site], settings: &Settings, now: DateTime<Utc>) -> Coverage {
        let mut gaps = Vec::from_iter(self.reports.iter().flat_map(|report| {
            report.gaps.iter().map(|gap| CaptureGap {
                node_name: report.node_name.clone(),
                address: gap.address.clone(),
                from: gap.from,
                to: Some(gap.to),
                cause: gap.cause,
            })
        }));
        let (mut horizon, end) = (Some(now), self.ends_at.filter(|end| *end <= now));
        for Watch { site, report, fault } in self.watches(sites, settings, now) {
            let mut open = |address: &str, from, cause| {
                let gap = CaptureGap {
                    node_name: site.node_name.clone(),
                    address: address.into(),
                    from,
                    to: end,
                    cause,
                };
                gaps.extend(end.is_none_or(|end| from < end).then_some(gap));
            };
            let looked_at = report.and_then(|report| report.looked_at);
            let taps = report.into_iter().flat_map(|report| &report.taps);
            if fault.is_some() {
                let since = taps.map(|tap| tap.ledger.complete_until).chain(looked_at).min();
                open("#", since.unwrap_or(self.created_at), GapCause::NotDrained);
                continue;
            }
            horizon = horizon.min(looked_at);
            for tap in taps {
                match (tap.ledger.interruption, tap.state) {
                    (None, TapState::Capturing | TapState::Removing) => {
                        horizon = horizon.min(Some(tap.ledger.complete_until))
                    }
                    (cause, _) => {
                        open(&tap.address, tap.ledger.complete_until, cause.unwrap_or(GapCause::NotDrained))
                    }
                }
            }
        }
        Coverage { horizon, gaps }
    }

    /// The nodes that have, or should have, its taps.
    fn watches<'a>(
        &'a self,
        sites: &'a [Site],
        settings: &Settings,
        now: DateTime<Utc>,
    ) -> impl Iterator<Item = Watch<'a>> {
        let patience = settings.tap_interval() * 3 + TimeDelta::seconds(20);
        sites.iter().filter_map(move |site| {
            let report = self.report(&site.node);
            if !self.has_taps_on(&site.node, now) {
                return None;
            }
            let is_stale =
                now - report.and_then(|report| report.looked_at).unwrap_or(self.created_at) > patience;
            let stale = || {
                Fault::new(
                    ErrorCode::FiguresStale,
                    "No worker has looked at its taps lately, so none may be drained.",
                )
            };
            let crowded = || {
                Fault::unsafe_change(format!(
                    "More than {MAX_TAPS} addresses match now, and the rest are not tapped."
                ))
            };
            let fault = (site.broker.clone().err())
                .or_else(|| report?.fault.clone())
                .or_else(|| is_stale.then(stale))
                .or_else(|| (report?.skipped_count > 0).then(crowded));
            Some(Watch { site, report, fault })
        })
    }
}

struct Watch<'a> {
    site: &'a Site,
    report: Option<&'a NodeReport>,
    fault: Option<Fault>,
}

impl Watch<'_> {
    fn view(self) -> CaptureNode {
        let is_unseen = self.fault.as_ref().is_some_and(|fault| fault.code != ErrorCode::UnsafeChange)
            || self.site.broker.is_err();
        let taps = self.report.into_iter().flat_map(|report| &report.taps).map(|tap| Tap {
            address: tap.address.clone(),
            state: if is_unseen && tap.state == TapState::Capturing { TapState::Stalled } else { tap.state },
            fault: tap.fault.clone(),
            waiting_count: tap.waiting_count,
            complete_until: tap.ledger.complete_until,
            lost: tap.ledger.lost(),
        });
        CaptureNode {
            node: self.site.node.clone(),
            node_name: self.site.node_name.clone(),
            checked_at: self.report.and_then(|report| report.looked_at),
            taps: taps.collect(),
            fault: self.fault,
        }
    }
}
