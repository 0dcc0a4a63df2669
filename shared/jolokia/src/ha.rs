//! The HA poll. It reads nothing that walks the queues or takes the broker's management lock.

use brokerdeck_model::broker::{BrokerReport, Gauges, Member, Phase, Role, WriteAccess};
use brokerdeck_model::fault::Result;
use brokerdeck_model::queue::{QueueKey, RoutingType};
use brokerdeck_model::text::excerpt;
use chrono::{DateTime, Utc};
use serde::Deserialize;

use crate::client::BrokerClient;
use crate::limiter::Priority;
use crate::reply::{Attributes, Entry};
use crate::request::Request;
use crate::{faults, object_name};

const ATTRIBUTES: [&str; 15] = [
    "UptimeMillis",
    "CurrentTimeMillis",
    "Name",
    "Active",
    "Backup",
    "NodeID",
    "HAPolicy",
    "SharedStore",
    "ReplicaSync",
    "Version",
    "AddressMemoryUsage",
    "GlobalMaxSize",
    "DiskStoreUsage",
    "MaxDiskUsage",
    "ConnectionCount",
];
const SECURITY_MBEAN: &str = "hawtio:type=security,area=jmx,name=ArtemisJMXSecurity";
const CAN_INVOKE: &str = "canInvoke(java.lang.String,java.lang.String)";
const MAX_MEMBERS: usize = 256;

#[derive(Deserialize)]
struct TopologyMember {
    #[serde(rename = "nodeID")]
    node_id: String,
    live: Option<String>,
    primary: Option<String>,
    backup: Option<String>,
}

impl BrokerClient {
    pub async fn poll(&self) -> Result<BrokerReport> {
        self.report(Priority::HaPoll).await
    }

    /// The same read for a connection test, which must not hold up the real polls.
    pub async fn probe(&self) -> Result<BrokerReport> {
        self.report(Priority::Interactive).await
    }

    async fn report(&self, priority: Priority) -> Result<BrokerReport> {
        let mbean = self.mbean(priority).await?;
        // The broker answers `canInvoke` from its access rules alone, so the queue need not exist.
        let any_queue =
            QueueKey { name: "any".into(), address: "any".into(), routing_type: RoutingType::Anycast };
        let may = |mbean: &str, method: &str| {
            Request::exec(SECURITY_MBEAN, CAN_INVOKE, [mbean.into(), method.into()])
        };
        let requests = [
            Request::read(&mbean, &ATTRIBUTES),
            Request::read("java.lang:type=Runtime", &["Name", "StartTime"]),
            Request::exec(&mbean, "listNetworkTopology()", []),
            may(&mbean, "createQueue"),
            may(&object_name::queue(&mbean, &any_queue), "moveMessages"),
        ];
        let [broker, runtime, topology, may_create, may_move] = self.call(priority, requests).await?;
        if broker.is_missing() {
            self.forget_mbean();
            return Err(faults::starting());
        }

        let broker: Attributes = broker.value()?;
        let phase = match (broker.require("Active", Attributes::flag)?, broker.flag("Backup")) {
            (true, _) => Phase::Active,
            (false, Some(true)) => Phase::Standby,
            (false, _) => Phase::Activating,
        };
        let ha_policy = broker.text("HAPolicy");
        Ok(BrokerReport {
            name: broker.require("Name", Attributes::text)?,
            phase,
            node_id: broker.text("NodeID"),
            role: match &ha_policy {
                Some(policy) => role(policy),
                // An embedded broker that was given no policy reports none.
                None if broker.is_null("HAPolicy") => Role::Standalone,
                None => Role::Unknown,
            },
            ha_policy,
            shared_store: broker.flag("SharedStore") == Some(true),
            replica_sync: broker.flag("ReplicaSync"),
            version: broker.text("Version"),
            started_at: started_at(&broker),
            process: process(&runtime),
            members: members(&topology),
            gauges: gauges(&broker),
            write_access: match (may_create.value(), may_move.value()) {
                (Ok(true), Ok(true)) => WriteAccess::Allowed,
                (Ok(false), _) | (_, Ok(false)) => WriteAccess::Denied,
                _ => WriteAccess::Untestable,
            },
            origin: self.origin(),
        })
    }
}

pub(crate) fn started_at(broker: &Attributes) -> Option<DateTime<Utc>> {
    instant(broker.count("CurrentTimeMillis")? - broker.count("UptimeMillis")?)
}

pub(crate) fn current_time(broker: &Attributes) -> Option<DateTime<Utc>> {
    instant(broker.count("CurrentTimeMillis")?)
}

fn instant(millis: i64) -> Option<DateTime<Utc>> {
    DateTime::from_timestamp_millis(millis).filter(|_| (0..YEAR_10000_MILLIS).contains(&millis))
}

/// RFC 3339 has four digits for the year.
const YEAR_10000_MILLIS: i64 = 253_402_300_800_000;

fn role(ha_policy: &str) -> Role {
    let names = |words: &[&str]| ha_policy.split(' ').any(|word| words.contains(&word));
    if names(&["Only"]) {
        Role::Standalone
    } else if names(&["Backup", "Slave", "Replica"]) {
        Role::Backup
    } else if names(&["Primary", "Master", "Replicated", "Colocated"]) {
        Role::Primary
    } else {
        Role::Unknown
    }
}

/// Uptime alone cannot tell brokers apart: a pair is often started within the same second.
pub(crate) fn process(runtime: &Entry) -> Option<String> {
    let runtime: Attributes = runtime.value().ok()?;
    Some(format!("{} {}", runtime.text("Name")?, runtime.count("StartTime")?))
}

pub(crate) fn members(topology: &Entry) -> Vec<Member> {
    let listed: Vec<TopologyMember> = topology.embedded().unwrap_or_default();
    let tidy = |text: String| excerpt(&text, 300);
    let mut members: Vec<_> = (listed.into_iter())
        .map(|member| Member {
            node_id: tidy(member.node_id),
            live: member.primary.or(member.live).map(tidy),
            backup: member.backup.map(tidy),
        })
        .collect();
    // A member is listed once for each cluster connection.
    members.sort_by(|a, b| a.node_id.cmp(&b.node_id));
    members.dedup_by(|a, b| a.node_id == b.node_id);
    members.truncate(MAX_MEMBERS);
    members
}

/// The broker gives 0 or -1 for a limit that is off, and for a disk that it has not measured yet.
pub(crate) fn gauges(broker: &Attributes) -> Gauges {
    let positive = |name| broker.number(name).filter(|value| *value > 0.0 && *value <= 100.0);
    Gauges {
        memory_used_bytes: broker.count("AddressMemoryUsage").filter(|bytes| *bytes >= 0),
        memory_limit_bytes: broker.count("GlobalMaxSize").filter(|bytes| *bytes > 0),
        disk_used_percent: positive("DiskStoreUsage")
            .map(|fraction| ((fraction * 1000.0).round() / 10.0) as f32),
        disk_limit_percent: positive("MaxDiskUsage").map(|percent| percent as f32),
        connection_count: broker.count("ConnectionCount"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roles_are_read_from_old_and_new_policy_names() {
        for (role_named, policies) in [
            (Role::Standalone, &["Primary Only", "Live Only"][..]),
            (Role::Primary, &["Replication Primary w/quorum voting", "Replicated", "Shared Store Master"]),
            (Role::Backup, &["Replication Backup w/lock manager", "Replica", "Shared Store Slave"]),
            (Role::Unknown, &["Something New"]),
        ] {
            assert!(policies.iter().all(|policy| role(policy) == role_named), "{policies:?}");
        }
    }

    #[test]
    fn a_disk_that_is_not_measured_is_unknown() {
        let read =
            |usage: f64| gauges(&serde_json::from_str(&format!(r#"{{"DiskStoreUsage":{usage}}}"#)).unwrap());
        assert_eq!([0.0, -1.0, 0.9104].map(|usage| read(usage).disk_used_percent), [None, None, Some(91.0)]);
    }
}
