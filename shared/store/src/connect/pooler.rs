//! Detects a pooler that hands each transaction to any server session.
//!
//! Behind one, two workers can both win a lock and nobody hears a notification, all without an error.

use tokio_postgres::error::SqlState;
use tokio_postgres::{Client, SimpleQueryMessage};

use super::answered;
use super::endpoint::Endpoint;
use crate::error::Result;

/// Whether two connections take turns on one session, or one wanders between sessions. A pooler that reuses its
/// latest session shows the first, and one that rotates them shows the second.
pub(super) async fn shares_sessions(endpoint: &Endpoint) -> Result<bool> {
    let (one, other) = (endpoint.connect().await?, endpoint.connect().await?);
    let first = session_of(&one.client).await?;
    if session_of(&one.client).await? != first || session_of(&other.client).await? == first {
        return Ok(true);
    }
    // In statement mode a transaction is refused outright.
    let begun = answered(async { Ok(other.client.batch_execute("BEGIN").await) }).await?;
    match begun {
        Err(error) if error.code() == Some(&SqlState::PROTOCOL_VIOLATION) => return Ok(true),
        begun => begun?,
    }
    let is_shared = session_of(&other.client).await? == first || session_of(&one.client).await? != first;
    answered(other.client.batch_execute("ROLLBACK")).await?;
    Ok(is_shared)
}

/// Not a prepared statement, which such a pooler may lose.
async fn session_of(client: &Client) -> Result<Option<String>> {
    let messages = answered(client.simple_query("SELECT pg_backend_pid()")).await?;
    Ok(messages.iter().find_map(|message| match message {
        SimpleQueryMessage::Row(row) => row.try_get(0).ok()?.map(str::to_owned),
        _ => None,
    }))
}
