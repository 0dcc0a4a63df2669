//! Faults as gRPC statuses.

use brokerdeck_model::fault::{ErrorCode, Fault};
use tonic::{Code, Status};

pub(super) fn status(fault: Fault) -> Status {
    use ErrorCode::*;
    let code = match fault.code {
        InvalidRequest | InvalidFilter | InvalidUrl | AddressRefused | ReservedName => Code::InvalidArgument,
        Unauthenticated | BadCredentials => Code::Unauthenticated,
        Forbidden | CrossSiteRequest => Code::PermissionDenied,
        NotFound => Code::NotFound,
        MethodNotAllowed => Code::Unimplemented,
        Conflict | ClusterDeclared => Code::Aborted,
        RequestTooLarge | LoginThrottled | TooManyStreams | TooManyRequests | BrokerBusy => {
            Code::ResourceExhausted
        }
        // As in REST, a broker's fault must not make a proxy retry on another API node.
        FeatureOff
        | ConfirmationRequired
        | BulkCapExceeded
        | UnsafeChange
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
        | BrokerError => Code::FailedPrecondition,
        DiscoveryFailed | FiguresStale | WorkerUnavailable | DatabaseUnavailable => Code::Unavailable,
        OutcomeUnknown => Code::Unknown,
        Internal => {
            tracing::error!("{}", fault.detail);
            Code::Internal
        }
    };
    let mut status = Status::new(code, fault.to_string());
    if let Ok(name) = fault.code.name().parse() {
        status.metadata_mut().insert("brokerdeck-code", name);
    }
    status
}
