use std::time::Duration;

use brokerdeck_model::fault::{ErrorCode, Fault, root_cause};
use tokio::time::timeout;
use tokio_postgres::error::SqlState;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The cluster has a new owner, or was changed or removed.
    #[error("the claim on the cluster is no longer current")]
    Fenced,
    #[error("{0}")]
    Duplicate(&'static str),
    #[error("cannot reach the database: {0}")]
    Unavailable(String),
    #[error(
        "a later release of Brokerdeck has migrated this database, which now needs schema version {needed}, \
         and this release knows only {known}; run the later release, or restore a backup from before the upgrade"
    )]
    NewerSchema { needed: i32, known: i32 },
    #[error("{0}")]
    Other(String),
}

pub type Result<T> = std::result::Result<T, Error>;

/// A database that does not answer within `limit` counts as unavailable.
pub async fn within<T>(
    limit: Duration,
    call: impl Future<Output = std::result::Result<T, impl Into<Error>>>,
) -> Result<T> {
    timeout(limit, call).await.map_err(|_| Error::Unavailable("timed out".into()))?.map_err(Into::into)
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        let Some(db) = error.as_db_error() else {
            let is_io = std::error::Error::source(&error).is_some_and(|cause| cause.is::<std::io::Error>());
            let kind = if error.is_closed() || is_io { Self::Unavailable } else { Self::Other };
            return kind(root_cause(&error));
        };
        match db.constraint() {
            Some("cluster_name_key") => Self::Duplicate("Another cluster has this name."),
            Some("channel_name_key") => Self::Duplicate("Another channel has this name."),
            Some("broker_url_key") => Self::Duplicate("This URL is already registered."),
            _ if is_outage(db.code()) => Self::Unavailable(db.message().to_owned()),
            _ => Self::Other(db.message().to_owned()),
        }
    }
}

/// The classes for connection failures, exhausted resources and shutdowns.
fn is_outage(state: &SqlState) -> bool {
    ["08", "53", "57"].iter().any(|class| state.code().starts_with(class))
}

impl From<deadpool_postgres::PoolError> for Error {
    fn from(error: deadpool_postgres::PoolError) -> Self {
        Self::Unavailable(root_cause(&error))
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Other(format!("a stored value cannot be read: {error}"))
    }
}

/// A job's task that panicked fails the job, which then starts again.
impl From<tokio::task::JoinError> for Error {
    fn from(panic: tokio::task::JoinError) -> Self {
        Self::Other(panic.to_string())
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Duplicate(detail) => Self::new(ErrorCode::Conflict, detail),
            Error::Unavailable(_) => {
                tracing::warn!(%error);
                Self::new(ErrorCode::DatabaseUnavailable, "Brokerdeck cannot reach its database.")
                    .advise("It reconnects by itself; try again shortly.")
            }
            Error::Fenced | Error::NewerSchema { .. } | Error::Other(_) => Self::internal(error),
        }
    }
}
