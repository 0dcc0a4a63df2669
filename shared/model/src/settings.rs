//! Run-time settings: stored in the database, applied without a restart.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::fault::{Fault, Result};
use crate::sampling::Sampler;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub struct SettingSpec {
    pub key: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub unit: &'static str,
    pub default: u32,
    pub min: u32,
    pub max: u32,
}

/// The unit of a setting that is 1 for on and 0 for off.
const SWITCH: &str = "switch";

const HA_INTERVAL: SettingSpec = SettingSpec {
    key: "scrape.ha-interval-seconds",
    title: "HA poll",
    description: "How often each broker is asked whether it is active.",
    unit: "seconds",
    default: 5,
    min: 1,
    max: 300,
};
const BUSY_INTERVAL: SettingSpec = SettingSpec {
    key: "scrape.busy-interval-seconds",
    title: "Busy queues",
    description: "How often queues with messages, consumers or traffic are read.",
    unit: "seconds",
    default: 15,
    min: 1,
    max: 3600,
};
const SWEEP_INTERVAL: SettingSpec = SettingSpec {
    key: "scrape.sweep-interval-seconds",
    title: "Full sweep",
    description: "How often every queue of a large node is read. Only a sweep removes a queue.",
    unit: "seconds",
    default: 300,
    min: 1,
    max: 86_400,
};
const SMALL_NODE_QUEUES: SettingSpec = SettingSpec {
    key: "scrape.small-node-queues",
    title: "Small node",
    description: "A node with at most this many queues is swept in full on every busy tick.",
    unit: "queues",
    default: 500,
    min: 0,
    max: 100_000,
};
const BUSY_QUEUE_LIMIT: SettingSpec = SettingSpec {
    key: "scrape.busy-queue-limit",
    title: "Busy queue limit",
    description: "How many of a large node's deepest queues, and of its most consumed, a busy tick lists.",
    unit: "queues",
    default: 200,
    min: 1,
    max: 5000,
};
const SWEEP_PAGE_SIZE: SettingSpec = SettingSpec {
    key: "scrape.sweep-page-size",
    title: "Sweep page",
    description: "The most queues in one reply of a sweep. The broker holds about 1 kB for each.",
    unit: "queues",
    default: 20_000,
    min: 1,
    max: 100_000,
};
const CALLS_PER_SECOND: SettingSpec = SettingSpec {
    key: "broker.calls-per-second",
    title: "Call ceiling",
    description: "The most HTTP calls that any one broker receives, whatever the number of viewers.",
    unit: "calls a second",
    default: 5,
    min: 1,
    max: 100,
};
const TIMEOUT: SettingSpec = SettingSpec {
    key: "broker.timeout-seconds",
    title: "Reply timeout",
    description: "How long a queue listing may take. HA polls and live reads get at most 5 seconds.",
    unit: "seconds",
    default: 30,
    min: 1,
    max: 300,
};
const MAX_REPLY: SettingSpec = SettingSpec {
    key: "broker.max-reply-megabytes",
    title: "Reply size",
    description: "A larger reply from a broker is dropped.",
    unit: "MiB",
    default: 64,
    min: 1,
    max: 1024,
};

const BULK_CAP: SettingSpec = SettingSpec {
    key: "safety.bulk-cap",
    title: "Bulk cap",
    description: "A change that takes more messages than this off a queue needs an override.",
    unit: "messages",
    default: 1000,
    min: 0,
    max: 1_000_000_000,
};
const SCAN_BUDGET: SettingSpec = SettingSpec {
    key: "safety.scan-budget",
    title: "Scan budget",
    description: "How many of a node's messages are counted, grouped or searched for one request.",
    unit: "messages",
    default: 20_000,
    min: 10,
    max: 1_000_000,
};
const MAX_BODY: SettingSpec = SettingSpec {
    key: "messages.max-body-megabytes",
    title: "Body size",
    description: "A larger message is listed without its body. Text takes two bytes a character.",
    unit: "MiB",
    default: 16,
    min: 1,
    max: 64,
};

const LIVE_ROWS: SettingSpec = SettingSpec {
    key: "live.max-rows",
    title: "Client lists",
    description: "How many connections, sessions, consumers or producers are read from each node.",
    unit: "rows",
    default: 5000,
    min: 1,
    max: 50_000,
};
const EVENT_RETENTION: SettingSpec = SettingSpec {
    key: "events.retention-hours",
    title: "Event retention",
    description: "How long broker events are kept.",
    unit: "hours",
    default: 72,
    min: 1,
    max: 8760,
};
const MAX_EVENTS: SettingSpec = SettingSpec {
    key: "events.max-rows",
    title: "Events kept",
    description: "Past this many for a cluster, the oldest are removed sooner.",
    unit: "events",
    default: 2_000_000,
    min: 100,
    max: 1_000_000_000,
};

const FLOW_INTERVAL: SettingSpec = SettingSpec {
    key: "flow.interval-seconds",
    title: "Flow sample",
    description: "How often each node is sampled while someone watches the flow.",
    unit: "seconds",
    default: 15,
    min: 10,
    max: 3600,
};
const FLOW_ROWS: SettingSpec = SettingSpec {
    key: "flow.max-rows",
    title: "Flow rows",
    description: "How many rows of each listing a flow sample reads from a node.",
    unit: "rows",
    default: 2000,
    min: 1,
    max: 20_000,
};
const FLOW_LEASE: SettingSpec = SettingSpec {
    key: "flow.lease-seconds",
    title: "Flow lease",
    description: "How long sampling goes on after the flow was last read.",
    unit: "seconds",
    default: 60,
    min: 5,
    max: 3600,
};
const CLIENT_API: SettingSpec = SettingSpec {
    key: "clients.enabled",
    title: "Client API",
    description: "Off, it answers nothing over gRPC or REST, and nothing is collected for it.",
    unit: SWITCH,
    default: 1,
    min: 0,
    max: 1,
};
const CLIENT_INTERVAL: SettingSpec = SettingSpec {
    key: "clients.interval-seconds",
    title: "Client sample",
    description: "How often each node's clients are collected while the client API is in use.",
    unit: "seconds",
    default: 15,
    min: 5,
    max: 3600,
};
const CLIENT_ROWS: SettingSpec = SettingSpec {
    key: "clients.max-rows",
    title: "Client rows",
    description: "How many of a node's connections are collected. The broker's work grows with the square of this.",
    unit: "rows",
    default: 5000,
    min: 1,
    max: 50_000,
};
const CLIENT_LEASE: SettingSpec = SettingSpec {
    key: "clients.lease-seconds",
    title: "Client lease",
    description: "How long collecting goes on after the client API was last called.",
    unit: "seconds",
    default: 60,
    min: 5,
    max: 3600,
};

const MCP_READ_ONLY: SettingSpec = SettingSpec {
    key: "mcp.read-only",
    title: "Read-only MCP",
    description: "On, agents are offered no tool that changes anything, whatever their tokens may do.",
    unit: SWITCH,
    default: 0,
    min: 0,
    max: 1,
};

pub const SPECS: [SettingSpec; 23] = [
    HA_INTERVAL,
    BUSY_INTERVAL,
    SWEEP_INTERVAL,
    SMALL_NODE_QUEUES,
    BUSY_QUEUE_LIMIT,
    SWEEP_PAGE_SIZE,
    CALLS_PER_SECOND,
    TIMEOUT,
    MAX_REPLY,
    BULK_CAP,
    SCAN_BUDGET,
    MAX_BODY,
    LIVE_ROWS,
    EVENT_RETENTION,
    MAX_EVENTS,
    FLOW_INTERVAL,
    FLOW_ROWS,
    FLOW_LEASE,
    CLIENT_API,
    CLIENT_INTERVAL,
    CLIENT_ROWS,
    CLIENT_LEASE,
    MCP_READ_ONLY,
];

/// A broker that takes longer than this to say whether it is active counts as not answering.
const MAX_HA_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Serialize, ToSchema)]
pub struct Setting {
    #[serde(flatten)]
    pub spec: SettingSpec,
    pub value: u32,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingValue {
    /// A whole number within the setting's range, or null for its default.
    #[schema(value_type = Option<u32>, required)]
    pub value: serde_json::Value,
}

impl SettingSpec {
    pub fn find(key: &str) -> Result<Self> {
        let spec = SPECS.into_iter().find(|spec| spec.key == key);
        spec.ok_or_else(|| Fault::not_found("setting").advise("GET /api/v1/settings lists the keys."))
    }

    pub fn in_words(&self, value: u32) -> String {
        match (self.unit, value) {
            (SWITCH, 0) => "off".into(),
            (SWITCH, _) => "on".into(),
            _ => value.to_string(),
        }
    }

    /// `None` asks for the default. A number in quotes is accepted, since scripts often send one.
    pub fn parse(&self, value: &serde_json::Value) -> Result<Option<u32>> {
        let number = match value {
            serde_json::Value::Null => return Ok(None),
            serde_json::Value::String(text) => text.trim().parse().ok(),
            serde_json::Value::Bool(is_on) if self.unit == SWITCH => Some(f64::from(*is_on)),
            other => other.as_f64(),
        };
        let range = f64::from(self.min)..=f64::from(self.max);
        match number {
            Some(number) if number.fract() == 0.0 && range.contains(&number) => Ok(Some(number as u32)),
            _ => Err(Fault::invalid(format!(
                "{} must be a whole number from {} to {} ({}).",
                self.key, self.min, self.max, self.unit
            ))),
        }
    }
}

/// The stored values; a key that is absent has its default.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
pub struct Settings(BTreeMap<String, serde_json::Value>);

impl Settings {
    pub fn get(&self, spec: SettingSpec) -> u32 {
        let stored = self.0.get(spec.key).and_then(|value| spec.parse(value).ok().flatten());
        stored.unwrap_or(spec.default)
    }

    pub fn list(&self) -> Vec<Setting> {
        SPECS.map(|spec| Setting { spec, value: self.get(spec) }).into()
    }

    pub fn ha_interval(&self) -> Duration {
        self.seconds(HA_INTERVAL)
    }

    pub fn busy_interval(&self) -> Duration {
        self.seconds(BUSY_INTERVAL)
    }

    pub fn sweep_interval(&self) -> Duration {
        self.seconds(SWEEP_INTERVAL)
    }

    pub fn small_node_queues(&self) -> usize {
        self.get(SMALL_NODE_QUEUES) as usize
    }

    pub fn busy_queue_limit(&self) -> usize {
        self.get(BUSY_QUEUE_LIMIT) as usize
    }

    pub fn sweep_page_size(&self) -> usize {
        self.get(SWEEP_PAGE_SIZE) as usize
    }

    pub fn call_spacing(&self) -> Duration {
        Duration::from_secs(1) / self.get(CALLS_PER_SECOND)
    }

    pub fn timeout(&self) -> Duration {
        self.seconds(TIMEOUT)
    }

    pub fn ha_timeout(&self) -> Duration {
        self.timeout().min(MAX_HA_TIMEOUT)
    }

    pub fn max_reply_bytes(&self) -> usize {
        self.get(MAX_REPLY) as usize * 1024 * 1024
    }

    pub fn bulk_cap(&self) -> i64 {
        self.get(BULK_CAP).into()
    }

    pub fn scan_budget(&self) -> usize {
        self.get(SCAN_BUDGET) as usize
    }

    pub fn max_body_bytes(&self) -> usize {
        self.get(MAX_BODY) as usize * 1024 * 1024
    }

    pub fn live_rows(&self) -> usize {
        self.get(LIVE_ROWS) as usize
    }

    pub fn event_retention_hours(&self) -> u32 {
        self.get(EVENT_RETENTION)
    }

    pub fn max_events(&self) -> i64 {
        self.get(MAX_EVENTS).into()
    }

    pub fn is_client_api_on(&self) -> bool {
        self.get(CLIENT_API) == 1
    }

    pub fn is_mcp_read_only(&self) -> bool {
        self.get(MCP_READ_ONLY) == 1
    }

    pub fn sample_interval(&self, sampler: Sampler) -> Duration {
        self.seconds(if sampler == Sampler::Flow { FLOW_INTERVAL } else { CLIENT_INTERVAL })
    }

    pub fn sample_rows(&self, sampler: Sampler) -> usize {
        self.get(if sampler == Sampler::Flow { FLOW_ROWS } else { CLIENT_ROWS }) as usize
    }

    pub fn sample_lease(&self, sampler: Sampler) -> Duration {
        self.seconds(if sampler == Sampler::Flow { FLOW_LEASE } else { CLIENT_LEASE })
    }

    fn seconds(&self, spec: SettingSpec) -> Duration {
        Duration::from_secs(self.get(spec).into())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn values_are_checked_against_their_range() {
        for (value, expected) in [(json!(7), Some(7)), (json!(" 7 "), Some(7)), (json!(null), None)] {
            assert_eq!(HA_INTERVAL.parse(&value), Ok(expected));
        }
        for value in [json!(0), json!(301), json!(1.5), json!("5s"), json!(true), json!("NaN")] {
            assert!(HA_INTERVAL.parse(&value).unwrap_err().detail.contains("from 1 to 300"));
        }
    }

    #[test]
    fn a_stored_value_out_of_range_reads_as_the_default() {
        let stored = json!({"broker.calls-per-second": 0, "scrape.ha-interval-seconds": 2, "later": "x"});
        let settings: Settings = serde_json::from_value(stored).unwrap();
        assert_eq!(settings.call_spacing(), Duration::from_millis(200));
        assert_eq!(settings.ha_interval(), Duration::from_secs(2));
    }
}
