//! The record of every change, preview, refusal and sign-in.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::fault::{ErrorCode, Fault};
use crate::id::ClusterId;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum AuditOutcome {
    /// Still running, or its process died. Every entry starts out so.
    Unknown,
    Succeeded,
    /// Done on some nodes, or to some of the messages.
    Partial,
    Previewed,
    /// Turned down before anything was changed.
    Refused,
    Failed,
}

/// What is known about an action before it runs.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditIntent {
    /// A user's name, `system`, or `anonymous` for a failed sign-in.
    pub actor: String,
    pub token_name: Option<String>,
    pub source_ip: Option<String>,
    pub request_id: String,
    /// Such as `cluster.register`.
    pub action: String,
    pub cluster_id: Option<ClusterId>,
    pub target: String,
    pub dry_run: bool,
}

/// How an action ended.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditResult {
    pub outcome: AuditOutcome,
    /// What was done, or why it was not.
    pub summary: Option<String>,
    pub error_code: Option<ErrorCode>,
    /// Messages: those affected, or for any outcome but `succeeded` and `partial`, those that were to be.
    pub affected_count: Option<i64>,
}

impl AuditIntent {
    /// For what Brokerdeck does with no caller. `cause` stands in for a request id.
    pub fn of_system(cause: &str, action: &str, target: &str) -> Self {
        Self {
            actor: "system".into(),
            token_name: None,
            source_ip: None,
            request_id: cause.into(),
            action: action.into(),
            cluster_id: None,
            target: target.into(),
            dry_run: false,
        }
    }
}

impl AuditResult {
    pub fn new(outcome: AuditOutcome, summary: &str) -> Self {
        Self { outcome, summary: Some(summary.to_owned()), error_code: None, affected_count: None }
    }

    pub fn of_fault(outcome: AuditOutcome, fault: &Fault) -> Self {
        Self {
            error_code: Some(fault.code),
            affected_count: fault.affected_count,
            ..Self::new(outcome, &fault.detail)
        }
    }
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditEntry {
    pub id: i64,
    pub started_at: DateTime<Utc>,
    pub finished_at: Option<DateTime<Utc>>,
    #[serde(flatten)]
    pub intent: AuditIntent,
    #[serde(flatten)]
    pub result: AuditResult,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct AuditQuery {
    pub cluster_id: Option<ClusterId>,
    /// A user's name in any case, `system` or `anonymous`.
    pub actor: Option<String>,
    /// An action such as `cluster.register`, or a kind of them such as `cluster`.
    pub action: Option<String>,
    pub outcome: Option<AuditOutcome>,
    /// Entries that started at or after this time.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub from: Option<DateTime<Utc>>,
    /// Entries that started before this time.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub to: Option<DateTime<Utc>>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

/// What the latest 10,000 entries can be filtered by.
#[derive(Debug, Serialize, ToSchema)]
pub struct AuditFacets {
    pub actors: Vec<String>,
    pub actions: Vec<String>,
}
