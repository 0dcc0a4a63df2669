//! Builders for the rule tests.

use chrono::{DateTime, Utc};
use proptest::test_runner::{Config, RngSeed};

use crate::broker::{BrokerRecord, BrokerReport, BrokerState, BrokerUrl, Gauges, Phase, Role, WriteAccess};
use crate::cluster::ClusterFacts;
use crate::fault::{ErrorCode, Fault};
use crate::id::{BrokerId, ClusterId, SourceId};
use crate::queue::{Source, SourceTotals};
use crate::routing::Divert;
use crate::settings::Settings;

pub fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(8161), failure_persistence: None, ..Config::default() }
}

/// The time of a poll cycle, five seconds apart.
pub fn at(cycle: u64) -> DateTime<Utc> {
    DateTime::from_timestamp(1_800_000_000 + 5 * cycle as i64, 0).unwrap()
}

pub fn report(name: &str, node_id: &str, role: Role, phase: Phase) -> BrokerReport {
    BrokerReport {
        name: name.into(),
        phase,
        node_id: Some(node_id.into()),
        role,
        ha_policy: None,
        shared_store: false,
        replica_sync: Some(role != Role::Standalone),
        version: Some("2.40.0".into()),
        started_at: Some(at(0)),
        process: Some(format!("1@{name}")),
        members: Vec::new(),
        gauges: Gauges::default(),
        write_access: WriteAccess::Allowed,
        origin: "http://localhost".into(),
    }
}

pub fn unpolled(host: &str) -> BrokerRecord {
    let url = BrokerUrl::parse(host).unwrap();
    BrokerRecord {
        id: BrokerId::random(),
        url,
        origin: None,
        state: BrokerState::default(),
        listing_fault: None,
        core: Default::default(),
        core_status: None,
        subscription: None,
        absent_since: None,
    }
}

/// A broker that gave `report` in cycle 1.
pub fn polled(report: BrokerReport) -> BrokerRecord {
    let mut broker = unpolled(&report.name);
    broker.state.record(1, at(1), Ok(report));
    broker
}

pub fn standalone(name: &str) -> BrokerRecord {
    polled(report(name, &format!("node-{name}"), Role::Standalone, Phase::Active))
}

pub fn answer(broker: &mut BrokerRecord, cycle: u64, phase: Phase) {
    let report = BrokerReport { phase, ..broker.state.report.clone().unwrap() };
    broker.state.record(cycle, at(cycle), Ok(report));
}

pub fn fail(broker: &mut BrokerRecord, cycle: u64, code: ErrorCode) {
    broker.state.record(cycle, at(cycle), Err(Fault::new(code, "It failed.")));
}

/// The broker's queues as swept in cycle 1.
pub fn source(id: i32, broker: &BrokerRecord, message_count: i64) -> Source {
    Source {
        id: SourceId(id),
        broker_id: Some(broker.id),
        broker_name: broker.name(),
        node_id: broker.state.node_id().unwrap().into(),
        read_at: at(1),
        swept_at: at(1),
        totals: SourceTotals { queue_count: 1, message_count, consumer_count: 0 },
    }
}

pub fn facts(brokers: &[&BrokerRecord], sources: &[Source]) -> ClusterFacts {
    ClusterFacts {
        environment: None,
        declared: None,
        id: ClusterId::random(),
        name: "test".into(),
        created_at: at(0),
        brokers: brokers.iter().map(|&broker| broker.clone()).collect(),
        sources: sources.to_vec(),
        queue_count: 1,
        settings: Settings::default(),
    }
}

pub fn divert(from: &str, to: &str) -> Divert {
    Divert {
        node: String::new(),
        node_name: String::new(),
        name: format!("{from}-{to}"),
        address: from.into(),
        forwarding_address: to.into(),
        exclusive: false,
        filter: None,
        routing_type: None,
        reserved: false,
    }
}
