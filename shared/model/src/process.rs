//! What a running process says of itself. It is stored as JSON, so a field added later must have a default.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Process {
    /// On Kubernetes, its pod.
    pub host: String,
    pub version: String,
    pub started_at: DateTime<Utc>,
    /// Those that have a value. Empty for a caller who may not manage settings.
    pub flags: Vec<Flag>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Flag {
    /// Such as `--listen`.
    pub name: String,
    /// Null for a secret.
    pub value: Option<String>,
    pub source: FlagSource,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum FlagSource {
    Default,
    Variable,
    CommandLine,
}
