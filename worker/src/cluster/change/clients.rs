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
    Session(ClientSession),
    Consumer(Box<Consumer>),
}

pub(super) async fn plan(
    client: &BrokerClient,
    mut kind: ClientKind,
    id: &str,
    plan: &mut NodePlan,
) -> Result<()> {
        let casualties = match find(client, kind, id).await? {
        None => {
            plan.skip("It is not open.");
            return Ok(());
        }
        Some(Open::Consumer(consumer)) if consumer.protocol.as_deref() == Some("STOMP") => {
            plan.warn("The broker ends a STOMP client's whole connection to close one of its consumers.");
            kind = ClientKind::Connection;
            with_members(client, client.sessions(Some(("id", &consumer.session_id))).await?.rows).await?
        }
        Some(Open::Consumer(consumer)) => Casualties { consumers: vec![*consumer], ..Casualties::default() },
        Some(Open::Session(session)) => {
            plan.warn("Its connection stays open, so the client may not notice. Close that to make it reconnect.");
            with_members(client, vec![session]).await?
        }
        Some(Open::Connection) => {
            with_members(client, client.sessions(Some(("connectionID", id))).await?.rows).await?
        }
    };
    let names = casualties.queue_names();
    let queues = client.find_queues(&names[..names.len().min(MAX_CHECKED_QUEUES)]).await?;
    let (discarded, warnings) = casualties.assess(kind, &queues);
    plan.result.affected_count = Some(discarded);
 plan.warnings.extend(warnings);
    if casualties.is_partial || names.len() > MAX_CHECKED_QUEUES {
        plan.precision = Precision::MoreThan;
    }
    Ok(())
}

pub(super) async fn close(client: &BrokerClient, kind: ClientKind, id: &str) -> Result<()> {
    match find(client, kind, id).await? {
        None => return Ok(()),
        Some(Open::Connection) => client.close_connection(id).await?,
        Some(Open::Session(session)) => client.close_session(&session).await?,
        Some(Open::Consumer(consumer)) => client.close_consumer(&consumer).await?,
    }
    for _ in 0..MAX_READ_BACKS {
        if find(client, kind, id).await.map_err(unverified)?.is_none() {
            return Ok(());
        }
    }
    confirm(false, "it is still open")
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
            .map(Open::Session),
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
