//! Clusters that come from the clusters file, and the rules by which their brokers are found.

mod resource;
mod roster;
mod service;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::resource::{BrokerResource, ResourceName, parse_namespace};
pub use self::roster::{Absence, Discovered, RosterChanges};
pub use self::service::Service;
use crate::broker::BrokerUrl;
use crate::fault::Fault;
use crate::id::WorkerId;

/// It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Declared {
    #[serde(flatten)]
    pub sources: BrokerSources,
    /// The file does not name it: it is a resource in a watched namespace.
    pub watched: bool,
    /// Why its brokers cannot all be found or registered.
    pub fault: Option<Fault>,
    /// When it left the file. It is no longer polled, and is deleted after `declared.grace-hours`.
    pub retired_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct BrokerSources {
    pub urls: Vec<BrokerUrl>,
    /// DNS names.
    pub services: Vec<String>,
    /// As `namespace/name`.
    pub resources: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClustersFile {
    pub path: String,
    /// The worker that applies it. Null if none does now.
    pub reader_id: Option<WorkerId>,
    pub checked_at: DateTime<Utc>,
    /// When it was last valid.
    pub valid_at: Option<DateTime<Utc>>,
    /// Why it cannot be used, with the line. Its last good state stays in force.
    pub fault: Option<Fault>,
    /// Why a namespace or its pods cannot be watched.
    pub watch_faults: Vec<Fault>,
}

/// As Kubernetes names most things, and as DNS wants each part of a host name.
fn is_dns_label(text: &str) -> bool {
    (1..=63).contains(&text.len())
        && text.bytes().all(|sign| sign.is_ascii_lowercase() || sign.is_ascii_digit() || sign == b'-')
}
