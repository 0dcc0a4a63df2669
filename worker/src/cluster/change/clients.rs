//! Closing a connection, a session or a consumer on one node.

use brokerdeck_jolokia::BrokerClient;
use brokerdeck_model::change::{NodePlan, Precision};
use brokerdeck_model::client::{Casualties, ClientKind, ClientSession, Consumer};
use brokerdeck_model::fault::Result;

use super::{confirm, unverified};

/// Each is a search of all the broker's MBeans.
const MAX_CHECKED_QUEUES: usize = 100;
/// The broker ends a connection a moment after it answers.
const MAX_READ_BACKS: usize = 10;

enum Open {
    Connection,
    Session(Box<ClientSession>),
    Consumer(Box<Consumer>),
}

struct Stakes {
    /// Queues that the broker may empty or delete, with their depths.
    at_risk: Vec<(String, i64)>,
    warnings: Vec<String>,
    is_partial: bool,
}

pub(super) async fn plan(
    client: &BrokerClient,
    kind: ClientKind,
    id: &str,
    plan: &mut NodePlan,
) -> Result<()> {
    let Some(open) = find(client, kind, id).await? else {
        plan.skip("It is not open.");
        return Ok(());
    };
    let Stakes { at_risk, warnings, is_partial } = stakes(client, id, &open).await?;
    let most = at_risk.iter().map(|(_, depth)| depth).sum();
    plan.precision = match most {
        _ if is_partial => Precision::MoreThan,
        0 => Precision::Exact,
        _ => Precision::AtMost,
    };
    (plan.result.affected_count, plan.warnings) = (Some(most), warnings);
    Ok(())
}

/// Gives how many messages were on the queues that it then finds gone or emptied.
pub(super) async fn close(client: &BrokerClient, kind: ClientKind, id: &str) -> Result<i64> {
    let Some(open) = find(client, kind, id).await? else { return Ok(0) };
    let mut at_risk = stakes(client, id, &open).await?.at_risk;
    match &open {
        Open::Connection => client.close_connection(id).await?,
        Open::Session(session) => client.close_session(session).await?,
        Open::Consumer(consumer) => client.close_consumer(consumer).await?,
    }
    let mut read_backs = 0;
    while find(client, kind, id).await.map_err(unverified)?.is_some() {
        read_backs += 1;
        confirm(read_backs < MAX_READ_BACKS, "it is still open")?;
    }
    let after = client
        .find_queues(&Vec::from_iter(at_risk.iter().map(|(name, _)| name.as_str())))
        .await
        .map_err(unverified)?;
    at_risk.retain(|(name, _)| {
        !after.iter().any(|queue| queue.key.name == *name && queue.properties.reading.message_count > 0)
    });
    Ok(at_risk.iter().map(|(_, depth)| depth).sum())
}

async fn stakes(client: &BrokerClient, id: &str, open: &Open) -> Result<Stakes> {
    let (kind, casualties, remark) = match open {
        Open::Connection => (
            ClientKind::Connection,
            with_members(client, client.sessions(Some(("connectionID", id))).await?.rows).await?,
            None,
        ),
        Open::Session(session) => (
            ClientKind::Session,
            with_members(client, vec![ClientSession::clone(session)]).await?,
            Some("Its connection stays open, so the client may not notice. Close that to make it reconnect."),
        ),
        Open::Consumer(consumer) if consumer.protocol.as_deref() == Some("STOMP") => (
            ClientKind::Connection,
            with_members(client, client.sessions(Some(("id", &consumer.session_id))).await?.rows).await?,
            Some("The broker ends a STOMP client's whole connection to close one of its consumers."),
        ),
        Open::Consumer(consumer) => (
            ClientKind::Consumer,
            Casualties { consumers: vec![(**consumer).clone()], ..Casualties::default() },
            None,
        ),
    };
    let names = casualties.queue_names();
    let queues = client.find_queues(&names[..names.len().min(MAX_CHECKED_QUEUES)]).await?;
    let (at_risk, mut warnings) =
        casualties.assess(kind, &queues, client.unattended_temporary_queues(MAX_CHECKED_QUEUES).await?);
    warnings.extend(remark.map(str::to_owned));
    Ok(Stakes { at_risk, warnings, is_partial: casualties.is_partial || names.len() > MAX_CHECKED_QUEUES })
}

/// The broker gives every row for a field that it cannot filter by, so the id is checked here too.
async fn find(client: &BrokerClient, kind: ClientKind, id: &str) -> Result<Option<Open>> {
    Ok(match kind {
        ClientKind::Connection => client
            .connections(Some(("connectionID", id)))
            .await?
            .rows
            .iter()
            .any(|row| row.client.id == id)
            .then_some(Open::Connection),
        ClientKind::Session => client
            .sessions(Some(("id", id)))
            .await?
            .rows
            .into_iter()
            .find(|row| row.client.id == id)
            .map(|session| Open::Session(session.into())),
        ClientKind::Consumer => client
            .consumers(Some(("id", id)))
            .await?
            .rows
            .into_iter()
            .find(|row| row.client.id == id)
            .map(|row| Open::Consumer(row.into())),
    })
}

async fn with_members(client: &BrokerClient, sessions: Vec<ClientSession>) -> Result<Casualties> {
    let only = match &sessions[..] {
        [] => return Ok(Casualties::default()),
        [session] => Some(("session", session.client.id.as_str())),
        _ => None,
    };
    let is_member = |session_id: &String| sessions.iter().any(|session| session.client.id == *session_id);
    let (mut consumers, mut producers) = (client.consumers(only).await?, client.producers(only).await?.rows);
    let is_capped = consumers.total > consumers.rows.len();
    consumers.rows.retain(|consumer| is_member(&consumer.session_id));
    producers.retain(|producer| is_member(&producer.session_id));
    let is_partial = is_capped
        && (consumers.rows.len() as i64) < sessions.iter().map(|session| session.consumer_count).sum();
    Ok(Casualties { sessions, consumers: consumers.rows, producers, is_partial })
}
