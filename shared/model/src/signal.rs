//! Signals only mean "look again"; the data is always read from the database.

use std::str::FromStr;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::fault::Fault;
use crate::id::ClusterId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Topic {
    Topology,
    Health,
    Queues,
    Consumers,
    Sessions,
    Connections,
    Events,
    Findings,
    Alerts,
    /// Runs and the trash.
    Runs,
}

impl Topic {
    pub const ALL: [Self; 10] = [
        Self::Topology,
        Self::Health,
        Self::Queues,
        Self::Consumers,
        Self::Sessions,
        Self::Connections,
        Self::Events,
        Self::Findings,
        Self::Alerts,
        Self::Runs,
    ];
    /// What polling changes, and what a stream carries unless it asks for others.
    pub const POLLED: [Self; 3] = [Self::Topology, Self::Health, Self::Queues];

    pub fn name(self) -> &'static str {
        match self {
            Self::Topology => "topology",
            Self::Health => "health",
            Self::Queues => "queues",
            Self::Consumers => "consumers",
            Self::Sessions => "sessions",
            Self::Connections => "connections",
            Self::Events => "events",
            Self::Findings => "findings",
            Self::Alerts => "alerts",
            Self::Runs => "runs",
        }
    }
}

impl FromStr for Topic {
    type Err = Fault;

    fn from_str(name: &str) -> Result<Self, Fault> {
        Self::ALL.into_iter().find(|topic| topic.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            Fault::invalid(format!("There is no topic `{name}`."))
                .advise(format!("The topics are {}.", Self::ALL.map(Self::name).join(", ")))
        })
    }
}

/// The data of a stream event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Signal {
    pub topic: Topic,
    pub cluster_id: ClusterId,
    pub ts: DateTime<Utc>,
}

impl Signal {
    pub fn every_topic(cluster_id: ClusterId, ts: DateTime<Utc>) -> [Self; Topic::ALL.len()] {
        Topic::ALL.map(|topic| Self { topic, cluster_id, ts })
    }
}
