//! The ledger of what a cluster's brokers let Brokerdeck do, read from stored polls alone.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::BrokerCondition;
use super::assemble::Clock;
use crate::broker::{BrokerRecord, WriteAccess, fixes};
use crate::cluster::ClusterFacts;
use crate::fault::{ErrorCode, Fault, Fix};
use crate::id::BrokerId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum CapabilityName {
    ManagementRead,
    ManagementWrite,
    Notifications,
    MessageIo,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum CapabilityState {
    Unknown,
    Available,
    Unavailable,
}

/// Unavailable if any broker refuses it, else available if any broker allows it, else unknown.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Capability {
    pub name: CapabilityName,
    pub state: CapabilityState,
    /// Why it is not available.
    pub reason: Option<String>,
    pub fix: Option<Fix>,
    pub brokers: Vec<BrokerCapability>,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BrokerCapability {
    pub broker_id: BrokerId,
    pub broker_name: String,
    pub state: CapabilityState,
    pub reason: Option<String>,
    pub fix: Option<Fix>,
    pub checked_at: Option<DateTime<Utc>>,
}

enum Verdict {
    Available,
    Unavailable(Fault),
    Unknown(String),
}

pub fn capabilities(facts: &ClusterFacts, now: DateTime<Utc>) -> Vec<Capability> {
    let clock = Clock { now, settings: &facts.settings };
    let judged = |name, judge: fn(&BrokerRecord) -> Verdict| {
        let verdict = |broker| when_silent(broker, &clock).unwrap_or_else(|| judge(broker));
        combine(name, facts.brokers.iter().map(|broker| entry(broker, verdict(broker))).collect())
    };
    vec![
        judged(CapabilityName::ManagementRead, management_read),
        judged(CapabilityName::ManagementWrite, management_write),
        judged(CapabilityName::Notifications, notifications),
        judged(CapabilityName::MessageIo, message_io),
    ]
}

fn when_silent(broker: &BrokerRecord, clock: &Clock) -> Option<Verdict> {
    match (clock.condition(broker), &broker.state.fault) {
        (BrokerCondition::Unknown, _) => {
            Some(Verdict::Unknown("The broker has not been polled lately.".into()))
        }
        (BrokerCondition::Refused, Some(fault)) if broker.state.refusal().is_some() => {
            Some(Verdict::Unavailable(fault.clone().with_fix(fixes::grant_console_role())))
        }
        (BrokerCondition::Refused, Some(fault)) => Some(Verdict::Unavailable(fault.clone())),
        (_, fault) => fault.as_ref().map(|fault| Verdict::Unknown(fault.detail.clone())),
    }
}

fn management_read(broker: &BrokerRecord) -> Verdict {
    match &broker.listing_fault {
        Some(fault) if fault.code == ErrorCode::BrokerAccessDenied => Verdict::Unavailable(fault.clone()),
        _ => Verdict::Available,
    }
}

fn management_write(broker: &BrokerRecord) -> Verdict {
    match broker.state.report.as_ref().map(|report| report.write_access) {
        Some(WriteAccess::Allowed) => Verdict::Available,
        Some(WriteAccess::Denied) => Verdict::Unavailable(
            Fault::new(
                ErrorCode::BrokerAccessDenied,
                "The broker user's role may not change queues or messages.",
            )
            .with_fix(fixes::allow_management_write()),
        ),
        Some(WriteAccess::Untestable) | None => {
            Verdict::Unknown("This broker offers no way to test the right without using it.".into())
        }
    }
}

fn notifications(broker: &BrokerRecord) -> Verdict {
    over_core(broker, broker.subscription.as_ref().map(|subscription| &subscription.fault))
}

fn message_io(broker: &BrokerRecord) -> Verdict {
    over_core(broker, broker.core_status.as_ref().map(|status| &status.fault))
}

fn over_core(broker: &BrokerRecord, attempt: Option<&Option<Fault>>) -> Verdict {
    match attempt {
        _ if broker.state.active.is_none() => {
            Verdict::Unknown("A broker takes Core connections only while it is active.".into())
        }
        None => Verdict::Unknown("It has not been tried yet.".into()),
        Some(fault) => fault.clone().map_or(Verdict::Available, Verdict::Unavailable),
    }
}

fn entry(broker: &BrokerRecord, verdict: Verdict) -> BrokerCapability {
    let (state, reason, fix) = match verdict {
        Verdict::Available => (CapabilityState::Available, None, None),
        Verdict::Unavailable(fault) => (CapabilityState::Unavailable, Some(fault.to_string()), fault.fix),
        Verdict::Unknown(reason) => (CapabilityState::Unknown, Some(reason), None),
    };
    BrokerCapability {
        broker_id: broker.id,
        broker_name: broker.name(),
        state,
        reason,
        fix: fix.map(|fix| *fix),
        checked_at: broker.state.polled_at,
    }
}

fn combine(name: CapabilityName, brokers: Vec<BrokerCapability>) -> Capability {
    let decisive = brokers.iter().rev().max_by_key(|broker| broker.state);
    Capability {
        name,
        state: decisive.map_or(CapabilityState::Unknown, |broker| broker.state),
        reason: decisive.and_then(|broker| broker.reason.clone()),
        fix: decisive.and_then(|broker| broker.fix.clone()),
        brokers,
    }
}
