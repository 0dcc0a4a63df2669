//! Run-time settings: stored in the database, applied without a restart.

mod specs;

use std::collections::BTreeMap;
use std::time::Duration;

use chrono::TimeDelta;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::specs::SPECS;
use self::specs::*;
use crate::alert::AlertTiming;
use crate::fault::{Fault, Result};
use crate::sampling::Sampler;
use crate::text::label;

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
/// The unit of a setting that is a name. Its number says only whether it has one.
const TEXT: &str = "text";

/// A broker that takes longer than this to say whether it is active counts as not answering.
const MAX_HA_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Serialize, ToSchema)]
pub struct Setting {
    #[serde(flatten)]
    pub spec: SettingSpec,
    /// With the unit `text`, it is 1 if there is a `text` and 0 if not.
    pub value: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SettingValue {
    /// A whole number within the setting's range, a string for one with the unit `text`, or null for its default.
    #[schema(value_type = Option<SettingChoice>, required)]
    pub value: serde_json::Value,
}

/// A value that has been checked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[serde(untagged)]
pub enum SettingChoice {
    Number(u32),
    Text(String),
}

impl SettingSpec {
    pub fn find(key: &str) -> Result<Self> {
        let spec = SPECS.into_iter().find(|spec| spec.key == key);
        spec.ok_or_else(|| Fault::not_found("setting").advise("GET /api/v1/settings lists the keys."))
    }

    /// `None` is the default.
    pub fn in_words(&self, choice: Option<&SettingChoice>) -> String {
        let number = match choice {
            Some(SettingChoice::Text(text)) => return text.clone(),
            Some(SettingChoice::Number(number)) => *number,
            None => self.default,
        };
        match (self.unit, number) {
            (TEXT, _) => "none".into(),
            (SWITCH, 0) => "off".into(),
            (SWITCH, _) => "on".into(),
            _ => number.to_string(),
        }
    }

    /// `None` asks for the default.
    pub fn check(&self, value: &serde_json::Value) -> Result<Option<SettingChoice>> {
        if self.unit != TEXT {
            return Ok(self.parse(value)?.map(SettingChoice::Number));
        }
        match value.as_str().map(str::trim) {
            None if value.is_null() => Ok(None),
            Some("") => Ok(None),
            // To the broker, a comma separates several roles.
            Some(name) if !name.contains(',') => Ok(Some(SettingChoice::Text(label(self.key, name)?))),
            _ => Err(Fault::invalid(format!("{} must be one name, as a string.", self.key))),
        }
    }

    /// A number in quotes is accepted, since scripts often send one.
    fn parse(&self, value: &serde_json::Value) -> Result<Option<u32>> {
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

    /// `None` if it has its default.
    pub fn choice(&self, spec: SettingSpec) -> Option<SettingChoice> {
        spec.check(self.0.get(spec.key)?).ok()?
    }

    pub fn show(&self, spec: SettingSpec) -> Setting {
        match self.choice(spec) {
            Some(SettingChoice::Text(text)) => Setting { spec, value: 1, text: Some(text) },
            _ => Setting { spec, value: self.get(spec), text: None },
        }
    }

    pub fn list(&self) -> Vec<Setting> {
        SPECS.map(|spec| self.show(spec)).into()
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
        Duration::from_secs(1) / self.call_ceiling()
    }

    pub fn call_ceiling(&self) -> u32 {
        self.get(CALLS_PER_SECOND)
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

    pub fn max_run_messages(&self) -> usize {
        self.get(MAX_RUN) as usize
    }

    /// `hours` overrides the setting.
    pub fn trash_keep(&self, hours: Option<u32>) -> TimeDelta {
        TimeDelta::hours(hours.unwrap_or(self.get(TRASH_KEEP)).into())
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

    pub fn history_retention(&self) -> Duration {
        Duration::from_hours(24) * self.get(HISTORY_RETENTION)
    }

    pub fn audit_retention(&self) -> Duration {
        Duration::from_hours(24) * self.get(AUDIT_RETENTION)
    }

    pub fn is_client_api_on(&self) -> bool {
        self.get(CLIENT_API) == 1
    }

    pub fn diagnosis_window(&self) -> TimeDelta {
        TimeDelta::seconds(self.get(DIAGNOSIS_WINDOW).into())
    }

    /// `None` if evidence is turned off.
    pub fn evidence_interval(&self) -> Option<TimeDelta> {
        Some(TimeDelta::seconds(self.get(EVIDENCE_INTERVAL).into())).filter(|interval| !interval.is_zero())
    }

    pub fn alert_timing(&self) -> AlertTiming {
        let seconds = |spec| TimeDelta::seconds(self.get(spec).into());
        AlertTiming {
            resolve_after: seconds(ALERT_RESOLVE),
            group_wait: seconds(ALERT_GROUP_WAIT),
            group_gap: seconds(ALERT_GROUP_GAP),
            repeat_after: TimeDelta::minutes(self.get(ALERT_REPEAT).into()),
            max_per_rule: self.get(ALERT_MAX) as usize,
        }
    }

    pub fn alert_settling(&self) -> Duration {
        self.seconds(ALERT_SETTLE)
    }

    pub fn alert_retention(&self) -> Duration {
        Duration::from_hours(24) * self.get(ALERT_RETENTION)
    }

    pub fn broker_role(&self) -> Option<&str> {
        self.0.get(BROKER_ROLE.key)?.as_str()
    }

    pub fn max_ring_bytes(&self) -> u32 {
        self.get(MAX_RING_BYTES)
    }

    pub fn tap_budget_percent(&self) -> u32 {
        self.get(TAP_BUDGET)
    }

    pub fn max_quota_megabytes(&self) -> u32 {
        self.get(MAX_QUOTA)
    }

    pub fn tap_interval(&self) -> TimeDelta {
        TimeDelta::seconds(self.get(TAP_INTERVAL).into())
    }

    pub fn trace_grace(&self) -> TimeDelta {
        TimeDelta::seconds(self.get(TRACE_GRACE).into())
    }

    pub fn trace_retention(&self) -> Duration {
        Duration::from_hours(self.get(TRACE_RETENTION).into())
    }

    pub fn max_flows(&self) -> i64 {
        self.get(MAX_FLOWS).into()
    }

    pub fn grace_period(&self) -> TimeDelta {
        TimeDelta::hours(self.get(DECLARED_GRACE).into())
    }

    pub fn forget_after(&self) -> Duration {
        self.seconds(DECLARED_FORGET)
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
