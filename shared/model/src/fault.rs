//! The one error type. It crosses gRPC, is stored with a broker's state, and reaches the user whole.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A stable name for each kind of failure. Programs may match on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    InvalidRequest,
    RequestTooLarge,
    Unauthenticated,
    BadCredentials,
    LoginThrottled,
    TooManyStreams,
    TooManyRequests,
    Forbidden,
    CrossSiteRequest,
    NotFound,
    MethodNotAllowed,
    Conflict,
    ClusterDeclared,
    BulkCapExceeded,
    UnsafeChange,
    ReservedName,
    FeatureOff,
    ConfirmationRequired,
    InvalidFilter,
    OutcomeUnknown,
    CoreUnavailable,
    InvalidUrl,
    AddressRefused,
    BrokerUnreachable,
    BrokerTimeout,
    BrokerTls,
    BrokerRedirect,
    BrokerNotJolokia,
    BrokerCredentialsRefused,
    BrokerThrottled,
    BrokerOriginRefused,
    BrokerAccessDenied,
    BrokerStarting,
    BrokerNotActive,
    BrokerReplyTooLarge,
    BrokerBusy,
    BrokerError,
    DiscoveryFailed,
    FiguresStale,
    WorkerUnavailable,
    DatabaseUnavailable,
    Internal,
}

/// What went wrong, and what to do about it.
#[derive(Debug, Clone, Eq, Serialize, Deserialize, ToSchema, thiserror::Error)]
#[serde(rename_all = "camelCase")]
#[error("{detail}{}", advice.as_ref().map(|advice| format!(" {advice}")).unwrap_or_default())]
pub struct Fault {
    pub code: ErrorCode,
    /// The cause, as a sentence.
    pub detail: String,
    /// What to try next.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fix: Option<Box<Fix>>,
    /// How long to wait before asking again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after_seconds: Option<u32>,
    /// With `bulk-cap-exceeded`: how many messages the change affects.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub affected_count: Option<i64>,
    /// With `bulk-cap-exceeded`: the most that it may.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cap: Option<i64>,
    /// The reply made no sense and may be a proxy's, so it says nothing of what the broker allows. It is never stored or sent.
    #[serde(skip)]
    pub is_garbled: bool,
}

/// Without `is_garbled`, or a lasting fault would differ from its stored copy and be announced again.
impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        let Self { code, detail, advice, fix, retry_after_seconds, affected_count, cap, is_garbled: _ } =
            self;
        (code, detail, advice, fix) == (&other.code, &other.detail, &other.advice, &other.fix)
            && (*retry_after_seconds, *affected_count, *cap)
                == (other.retry_after_seconds, other.affected_count, other.cap)
    }
}

/// Broker configuration that removes a fault.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Fix {
    /// The file to edit, relative to the broker's instance directory.
    pub file: String,
    pub snippet: String,
}

pub type Result<T, E = Fault> = std::result::Result<T, E>;

impl ErrorCode {
    /// Such as `not-found`.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }
}

impl Fault {
    pub fn new(code: ErrorCode, detail: impl Into<String>) -> Self {
        Self {
            code,
            detail: detail.into(),
            advice: None,
            fix: None,
            retry_after_seconds: None,
            affected_count: None,
            cap: None,
            is_garbled: false,
        }
    }

    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidRequest, detail)
    }

    pub fn not_found(what: &str) -> Self {
        Self::new(ErrorCode::NotFound, format!("There is no such {what}."))
    }

    /// For something on a broker, such as "queue orders".
    pub fn missing(subject: &str) -> Self {
        Self::new(ErrorCode::NotFound, format!("There is no {}.", crate::text::excerpt(subject, 300)))
            .advise("Check the name, with its capitals and spaces.")
    }

    /// A change that the broker would carry out at the cost of messages.
    pub fn unsafe_change(detail: impl Into<String>) -> Self {
        Self::new(ErrorCode::UnsafeChange, detail)
    }

    pub fn internal(cause: impl std::fmt::Display) -> Self {
        Self::new(ErrorCode::Internal, format!("Brokerdeck hit an unexpected error: {cause}."))
    }

    #[must_use]
    pub fn advise(mut self, advice: impl Into<String>) -> Self {
        self.advice = Some(advice.into());
        self
    }

    #[must_use]
    pub fn with_fix(mut self, fix: Fix) -> Self {
        self.fix = Some(Box::new(fix));
        self
    }

    /// Says which of several things the fault is about.
    #[must_use]
    pub fn about(mut self, subject: impl std::fmt::Display) -> Self {
        self.detail = format!("{subject}: {}", self.detail);
        self
    }
}

/// The innermost cause of a library error; the outer layers only say that a request failed.
pub fn root_cause(mut error: &dyn std::error::Error) -> String {
    while let Some(source) = error.source() {
        error = source;
    }
    let cause = error.to_string();
    cause.split(" (os error ").next().unwrap_or(&cause).to_owned()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_garbled_fault_equals_its_stored_copy() {
        let fault = Fault { is_garbled: true, ..Fault::new(ErrorCode::BrokerError, "Why.") };
        let stored = json!(fault);
        assert_eq!(stored, json!({"code": "broker-error", "detail": "Why."}));
        assert_eq!(serde_json::from_value::<Fault>(stored).unwrap(), fault);
        assert_ne!(fault.clone().advise("Wait."), fault);
    }
}
