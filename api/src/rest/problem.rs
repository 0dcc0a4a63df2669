//! Faults as RFC 9457 problem documents.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use brokerdeck_model::fault::{ErrorCode, Fault};
use serde::Serialize;
use utoipa::ToSchema;

pub(super) const PROBLEM_JSON: &str = "application/problem+json";

pub(crate) type Reply<T = HttpResponse> = Result<T, ApiError>;

#[derive(Debug)]
pub(crate) struct ApiError(Fault);

#[derive(Serialize, ToSchema)]
pub(super) struct ProblemDocument {
    /// `urn:brokerdeck:problem:` followed by the code.
    #[serde(rename = "type")]
    kind: String,
    title: &'static str,
    status: u16,
    #[serde(flatten)]
    fault: Fault,
}

impl From<Fault> for ApiError {
    fn from(fault: Fault) -> Self {
        if fault.code == ErrorCode::Internal {
            tracing::error!("{}", fault.detail);
        }
        Self(fault)
    }
}

impl std::fmt::Display for ApiError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl ResponseError for ApiError {
    fn status_code(&self) -> StatusCode {
        use ErrorCode::*;
        match self.0.code {
            InvalidRequest | InvalidFilter => StatusCode::BAD_REQUEST,
            Unauthenticated | BadCredentials => StatusCode::UNAUTHORIZED,
            Forbidden | CrossSiteRequest => StatusCode::FORBIDDEN,
            NotFound => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Conflict | ClusterDeclared | FeatureOff => StatusCode::CONFLICT,
            RequestTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            LoginThrottled | TooManyStreams | TooManyRequests | BrokerBusy => StatusCode::TOO_MANY_REQUESTS,
            BulkCapExceeded | ConfirmationRequired | UnsafeChange | ReservedName => {
                StatusCode::UNPROCESSABLE_ENTITY
            }
            // A broker's fault is not this server's, so load balancers must not see a 5xx and retry.
            InvalidUrl
            | AddressRefused
            | BrokerUnreachable
            | BrokerTimeout
            | BrokerTls
            | BrokerRedirect
            | BrokerNotJolokia
            | BrokerCredentialsRefused
            | BrokerThrottled
            | BrokerOriginRefused
            | BrokerAccessDenied
            | BrokerStarting
            | BrokerNotActive
            | BrokerReplyTooLarge
            | CoreUnavailable
            | BrokerError => StatusCode::UNPROCESSABLE_ENTITY,
            DiscoveryFailed | FiguresStale | WorkerUnavailable | DatabaseUnavailable => {
                StatusCode::SERVICE_UNAVAILABLE
            }
            OutcomeUnknown => StatusCode::GATEWAY_TIMEOUT,
            Internal => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    fn error_response(&self) -> HttpResponse {
        let (status, fault) = (self.status_code(), self.0.clone());
        let mut response = HttpResponse::build(status);
        if let Some(seconds) = fault.retry_after_seconds {
            response.insert_header((header::RETRY_AFTER, seconds));
        }
        if status == StatusCode::UNAUTHORIZED {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }

        response.content_type(PROBLEM_JSON).json(ProblemDocument {
            kind: format!("urn:brokerdeck:problem:{}", fault.code.name()),
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            fault,
        })
    }
}
