//! What a command returns: its result, or for a dry run what it would do.

use serde::Serialize;
use utoipa::ToSchema;

use crate::cluster::ProbeReport;

/// The answer to `?dryRun=true`. Nothing was changed.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// Always true.
    pub dry_run: bool,
    /// What the real request would do, as a sentence.
    pub summary: String,
    /// The connection test, for changes that run one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probe: Option<ProbeReport>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Outcome<T> {
    Done(T),
    Previewed(Preview),
}
