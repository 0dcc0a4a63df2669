//! Reads that a cluster's owner repeats only while someone asks for them.

use std::time::Duration;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::fault::Fault;
use crate::settings::Settings;
use crate::topology::Site;

/// A sample is stale, and no rate is taken from it, once this many intervals have passed.
const FRESH_INTERVALS: u32 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sampler {
    Flow,
    Clients,
}

/// One node's part in a sampled answer. It is stored as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeSample {
    pub node: String,
    pub node_name: String,
    /// When it last answered. Null if it has not yet.
    pub sampled_at: Option<DateTime<Utc>>,
    /// Its sample is old or absent.
    pub stale: bool,
    /// Why the latest attempt failed, or why a part of it did.
    pub fault: Option<Fault>,
    /// The listings that had more rows than the cap.
    pub truncated: Vec<Truncation>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Truncation {
    /// Such as `consumers`.
    pub listing: String,
    pub rows_read: usize,
    pub rows_total: usize,
}

impl Sampler {
    pub const ALL: [Self; 2] = [Self::Flow, Self::Clients];

    pub fn is_on(self, settings: &Settings) -> bool {
        self == Self::Flow || settings.is_client_api_on()
    }

    pub fn fresh_for(self, settings: &Settings) -> Duration {
        settings.sample_interval(self) * FRESH_INTERVALS
    }
}

impl NodeSample {
    pub fn absent(site: &Site) -> Self {
        let (node, node_name) = (site.node.clone(), site.node_name.clone());
        Self { node, node_name, stale: true, fault: site.broker.clone().err(), ..Self::default() }
    }

    /// What was stored, in the light of the time and of what the HA poll has found since.
    pub fn current(stored: Self, site: Option<&Site>, now: DateTime<Utc>, fresh_for: Duration) -> Self {
        let stale = stored.stale || stored.sampled_at.is_none_or(|at| at + fresh_for < now);
        let Some(Self { node, node_name, fault, .. }) = site.map(Self::absent) else {
            return Self { stale, ..stored };
        };
        Self { node, node_name, stale: stale || fault.is_some(), fault: fault.or(stored.fault), ..stored }
    }

    pub fn is_whole(&self) -> bool {
        !self.stale && self.fault.is_none() && self.truncated.is_empty()
    }
}
