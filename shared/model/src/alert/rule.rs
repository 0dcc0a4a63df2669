//! Rules. A definition is stored as JSON, so a field added later must have a default.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::AlertEnding;
use crate::access::Scope;
use crate::cluster::ClusterFacts;
use crate::diagnosis::{Category, FindingKind, Severity};
use crate::fault::{Fault, Result};
use crate::id::{AlertRuleId, ChannelId, ClusterId};
use crate::queue::QueuePatterns;
use crate::text::{grouped, label, label_up_to};

const MAX_DURATION_SECONDS: u32 = 7 * 86_400;
const MAX_PATTERN_CHARS: usize = 1000;
const MAX_THRESHOLD: f64 = 1e15;

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AlertRule {
    pub id: AlertRuleId,
    pub definition: RuleDefinition,
    pub updated_at: DateTime<Utc>,
    /// Null for a rule that came with Brokerdeck and has not been edited.
    pub updated_by: Option<String>,
    /// Whether the caller may change it.
    pub manageable: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct RuleDefinition {
    pub name: String,
    pub condition: AlertCondition,
    #[serde(default)]
    pub scope: AlertScope,
    /// Names separated by commas, in which `*` is any text and a leading `!` excludes. Empty is every queue.
    #[serde(default)]
    pub queues: String,
    /// How long the condition must hold before the alert fires.
    #[serde(default)]
    pub duration_seconds: u32,
    /// Left out, it is the finding's own, or `warning` for a threshold.
    pub severity: Option<Severity>,
    /// Empty is the default channels.
    #[serde(default)]
    pub channel_ids: Vec<ChannelId>,
    #[serde(default = "on")]
    pub enabled: bool,
}

fn on() -> bool {
    true
}

/// One environment, one cluster, or with neither, every cluster.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct AlertScope {
    pub environment: Option<String>,
    pub cluster_id: Option<ClusterId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum AlertCondition {
    /// A queue's total over its nodes, or a node's or an expectation's figure, is strictly above or below a value.
    Threshold { metric: AlertMetric, comparison: Comparison, value: f64 },
    /// A finding of one of these kinds, whether or not it is an incident.
    Finding { kinds: Vec<FindingKind> },
    /// Any incident of at least this severity.
    Incident {
        #[serde(rename = "atLeast")]
        at_least: Severity,
        /// Empty is all of them.
        #[serde(default)]
        categories: Vec<Category>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum AlertMetric {
    Depth,
    /// Neither in flight nor scheduled.
    Ready,
    InFlight,
    Consumers,
    InRate,
    OutRate,
    MemoryPercent,
    DiskPercent,
    /// Of an expectation's recent calls, those with no reply by the deadline. `queues` is tried on its request address.
    TimeoutPercent,
    /// The 95th percentile of an expectation's recent calls, in milliseconds.
    ReplyLatency,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Comparison {
    Above,
    Below,
}

impl RuleDefinition {
    /// Tidied. A rule that could never match is refused.
    pub fn check(mut self) -> Result<Self> {
        self.name = label("name", &self.name)?;
        self.scope = self.scope.check()?;
        self.queues = check_patterns(&self.queues)?;
        self.channel_ids.sort();
        self.channel_ids.dedup();
        if self.duration_seconds > MAX_DURATION_SECONDS {
            let detail = format!("`durationSeconds` is more than {MAX_DURATION_SECONDS}, which is a week.");
            return Err(Fault::invalid(detail));
        }
        self.condition.check(!self.queues.is_empty()).map_err(Fault::invalid)?;
        Ok(self)
    }

    /// Takes the channels that are on, and whether each is a default. Those stand in if none of its own is left.
    pub fn recipients(&self, channels: &BTreeMap<ChannelId, bool>) -> Vec<ChannelId> {
        let own = Vec::from_iter(self.channel_ids.iter().copied().filter(|id| channels.contains_key(id)));
        let defaults = channels.iter().filter(|(_, is_default)| **is_default).map(|(id, _)| *id);
        if own.is_empty() { defaults.collect() } else { own }
    }

    /// Why its alerts in this cluster must end, if they must.
    pub(super) fn exclusion(&self, facts: &ClusterFacts) -> Option<AlertEnding> {
        match &self.scope {
            _ if !self.enabled => Some(AlertEnding::RuleDisabled),
            scope if scope.includes(facts.id, facts.environment.as_deref()) => None,
            AlertScope { environment: Some(_), .. } => Some(AlertEnding::OutOfScope),
            _ => Some(AlertEnding::RuleEdited),
        }
    }
}

pub(super) fn check_patterns(typed: &str) -> Result<String> {
    if typed.trim().is_empty() {
        return Ok(String::new());
    }
    let list = label_up_to(MAX_PATTERN_CHARS, "queues", typed)?;
    let parsed = list.parse::<QueuePatterns>();
    parsed.map(|_| list).map_err(|why| Fault::invalid(format!("`queues` is not valid: {why}.")))
}

impl AlertScope {
    pub fn check(self) -> Result<Self> {
        // A script's unset variable must not widen it to every cluster.
        let environment =
            self.environment.map(|typed| label("scope.environment", &typed.to_lowercase())).transpose()?;
        if environment.is_some() && self.cluster_id.is_some() {
            return Err(Fault::invalid("`scope` takes `environment` or `clusterId`, not both."));
        }
        Ok(Self { environment, ..self })
    }

    pub fn includes(&self, cluster: ClusterId, environment: Option<&str>) -> bool {
        self.cluster_id.is_none_or(|own| own == cluster)
            && self.environment.as_deref().is_none_or(|own| Some(own) == environment)
    }

    /// Where a permission must hold.
    pub fn access(&self) -> Scope<'_> {
        match (self.cluster_id, &self.environment) {
            (Some(cluster), _) => Scope::Cluster(cluster),
            (_, Some(environment)) => Scope::Environment(environment),
            _ => Scope::Everywhere,
        }
    }
}

impl AlertCondition {
    fn check(&mut self, has_patterns: bool) -> Result<(), &'static str> {
        match self {
            Self::Threshold { metric, comparison, value } => match (metric.is_of_nodes(), comparison) {
                _ if !(0.0..=MAX_THRESHOLD).contains(value) => {
                    Err("`condition.value` must be from 0 to 1e15.")
                }
                (_, Comparison::Below) if *value == 0.0 => {
                    Err("Nothing is ever below 0. For none, use below 1.")
                }
                _ if metric.is_percentage() && *value > 100.0 => {
                    Err("`condition.value` is a percentage, so at most 100.")
                }
                (true, _) if has_patterns => Err("`queues` does not go with a figure of nodes."),
                _ => Ok(()),
            },
            Self::Finding { kinds } => {
                kinds.sort();
                kinds.dedup();
                if kinds.is_empty() { Err("`condition.kinds` is empty.") } else { Ok(()) }
            }
            Self::Incident { categories, .. } if categories.contains(&Category::Risk) => {
                Err("A risk is never an incident. Choose its kinds in a rule of type `finding`.")
            }
            Self::Incident { categories, .. } => {
                categories.sort();
                categories.dedup();
                Ok(())
            }
        }
    }

    pub fn is_of_calls(&self) -> bool {
        matches!(self, Self::Threshold { metric, .. } if metric.is_of_calls())
    }

    /// Whether an alert that one of them raised can go on under the other.
    pub(super) fn watches_same(&self, other: &Self) -> bool {
        let figure = |condition: &Self| match condition {
            Self::Threshold { metric, comparison, .. } => Some((*metric, *comparison)),
            _ => None,
        };
        figure(self) == figure(other)
    }

    pub fn in_words(&self) -> String {
        match self {
            Self::Threshold { metric, comparison, value } => {
                format!("{} {} {}", metric.name(), comparison.name(), metric.amount(*value))
            }
            Self::Finding { kinds } => Vec::from_iter(kinds.iter().map(|kind| kind.name())).join(" or "),
            Self::Incident { at_least, categories } => {
                let which = if *at_least == Severity::Critical { "critical incidents" } else { "incidents" };
                let of = categories.iter().map(|category| format!("{category:?}").to_lowercase());
                let of = of.reduce(|all, next| format!("{all}, {next}"));
                of.map_or(which.into(), |of| format!("{which} ({of})"))
            }
        }
    }
}

impl AlertMetric {
    pub fn is_of_nodes(self) -> bool {
        matches!(self, Self::MemoryPercent | Self::DiskPercent)
    }

    pub fn is_of_calls(self) -> bool {
        matches!(self, Self::TimeoutPercent | Self::ReplyLatency)
    }

    fn is_percentage(self) -> bool {
        self.is_of_nodes() || self == Self::TimeoutPercent
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Depth => "depth",
            Self::Ready => "ready count",
            Self::InFlight => "in-flight count",
            Self::Consumers => "consumer count",
            Self::InRate => "in rate",
            Self::OutRate => "out rate",
            Self::MemoryPercent => "memory use",
            Self::DiskPercent => "disk use",
            Self::TimeoutPercent => "timeout rate",
            Self::ReplyLatency => "p95 reply latency",
        }
    }

    /// "1,200", "0.25/s", "91.5%".
    pub(super) fn amount(self, value: f64) -> String {
        let (scale, unit) = match self {
            Self::InRate | Self::OutRate => (1000.0, "/s"),
            Self::ReplyLatency => (1.0, " ms"),
            _ => (10.0, if self.is_percentage() { "%" } else { "" }),
        };
        let number = if value < 1000.0 {
            ((value * scale).round() / scale).to_string()
        } else {
            grouped(value as i64)
        };
        number + unit
    }
}

impl Comparison {
    pub(super) fn name(self) -> &'static str {
        if self == Self::Above { "above" } else { "below" }
    }

    pub(super) fn holds(self, figure: f64, threshold: f64) -> bool {
        if self == Self::Above { figure > threshold } else { figure < threshold }
    }
}
