//! What the HA poll knows about a broker.
//!
//! `BrokerState` is stored as JSON, so a field added later must be optional or have a default.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::BrokerUrl;
use crate::cluster::{CoreSettings, CoreStatus};
use crate::event::Subscription;
use crate::fault::{ErrorCode, Fault, Result};
use crate::id::BrokerId;

/// A start time is worked out from two attributes that are read a moment apart, so it wobbles.
pub fn is_same_start(one: DateTime<Utc>, other: DateTime<Utc>) -> bool {
    (one - other).abs() <= TimeDelta::seconds(2)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Phase {
    Active,
    Standby,
    /// Up, but loading its journal or waiting for a lock.
    Activating,
}

/// The configured role. A failover does not change it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    Standalone,
    Primary,
    Backup,
    Unknown,
}

/// A broker's use of memory and disk. A figure that the broker does not give is null.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Gauges {
    pub memory_used_bytes: Option<i64>,
    pub memory_limit_bytes: Option<i64>,
    pub disk_used_percent: Option<f32>,
    pub disk_limit_percent: Option<f32>,
    pub connection_count: Option<i64>,
}

/// How much of a broker's call ceiling was used over about the last minute.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CallUse {
    pub per_second: f32,
    /// How long a call waited for its slot.
    pub mean_wait_seconds: f32,
}

/// A node in the broker's own view of its cluster. Addresses are messaging `host:port`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Member {
    pub node_id: String,
    pub live: Option<String>,
    pub backup: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum WriteAccess {
    Allowed,
    Denied,
    /// The broker has no way to ask without trying.
    Untestable,
}

/// One answer to the HA poll.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BrokerReport {
    pub name: String,
    pub phase: Phase,
    pub node_id: Option<String>,
    pub role: Role,
    pub ha_policy: Option<String>,
    pub shared_store: bool,
    pub replica_sync: Option<bool>,
    pub version: Option<String>,
    /// By the broker's clock.
    pub started_at: Option<DateTime<Utc>>,
    /// Identifies the JVM, where the broker lets us read that.
    pub process: Option<String>,
    pub members: Vec<Member>,
    pub gauges: Gauges,
    pub write_access: WriteAccess,
    /// The `Origin` header that the broker accepted.
    pub origin: String,
}

impl BrokerReport {
    /// Whether both answers come from one run of one broker.
    pub fn is_same_run(&self, other: &Self) -> bool {
        let started_together = match (self.started_at, other.started_at) {
            (Some(ours), Some(theirs)) => is_same_start(ours, theirs),
            _ => true,
        };
        started_together
            && (&self.name, &self.process, self.role) == (&other.name, &other.process, other.role)
            && self.node_id == other.node_id
    }
}

/// The unbroken run of poll cycles in which a broker has answered "active".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ActiveSpell {
    pub since: DateTime<Utc>,
    pub first_cycle: u64,
    pub last_cycle: u64,
}

impl ActiveSpell {
    /// In how many cycles both brokers were active.
    pub fn shared_cycles(self, other: Self) -> u64 {
        (self.last_cycle.min(other.last_cycle) + 1).saturating_sub(self.first_cycle.max(other.first_cycle))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct BrokerState {
    pub polled_at: Option<DateTime<Utc>>,
    pub answered_at: Option<DateTime<Utc>>,
    /// Why the latest poll failed.
    pub fault: Option<Fault>,
    /// The latest answer, kept through faults.
    pub report: Option<BrokerReport>,
    pub active: Option<ActiveSpell>,
    /// As of the latest poll.
    pub calls: Option<CallUse>,
}

impl BrokerState {
    pub fn record(&mut self, cycle: u64, now: DateTime<Utc>, poll: Result<BrokerReport>) {
        self.polled_at = Some(now);
        let spell = self.active.take();
        let mut report = match poll {
            Ok(report) => report,
            Err(fault) => return self.fault = Some(fault),
        };
        // A restarted backup has no node id until it finds its primary, but still belongs with it.
        if report.node_id.is_none() {
            report.node_id = self.node_id().map(str::to_owned);
        }
        if report.phase == Phase::Active {
            let same_run = self.report.as_ref().is_some_and(|last| last.is_same_run(&report));
            self.active = Some(match spell {
                Some(spell) if same_run => ActiveSpell { last_cycle: cycle, ..spell },
                _ => ActiveSpell { since: now, first_cycle: cycle, last_cycle: cycle },
            });
        }
        self.answered_at = Some(now);
        self.fault = None;
        self.report = Some(report);
    }

    pub fn node_id(&self) -> Option<&str> {
        self.report.as_ref()?.node_id.as_deref()
    }

    /// The refusal that has stopped all calls to this broker, if any.
    pub fn refusal(&self) -> Option<&Fault> {
        self.fault.as_ref().filter(|fault| fault.code == ErrorCode::BrokerCredentialsRefused)
    }
}

/// A registered broker with all that is stored about it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct BrokerRecord {
    pub id: BrokerId,
    pub url: BrokerUrl,
    /// Overrides the cluster's Origin.
    pub origin: Option<String>,
    pub state: BrokerState,
    /// Why its queues could not be read last time.
    pub listing_fault: Option<Fault>,
    /// Overrides the cluster's.
    pub core: CoreSettings,
    pub core_status: Option<CoreStatus>,
    pub subscription: Option<Subscription>,
    /// When discovery stopped listing it.
    pub absent_since: Option<DateTime<Utc>>,
}

impl BrokerRecord {
    /// The broker's own name, or its address until it has answered.
    pub fn name(&self) -> String {
        self.state.report.as_ref().map_or_else(|| self.url.authority(), |report| report.name.clone())
    }
}
