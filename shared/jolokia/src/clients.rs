//! Lists and closes what clients have open. Each list is one POST, and one capped page.

use brokerdeck_model::client::{ClientConnection, ClientSession, Consumer, Producer, is_plumbing};
use brokerdeck_model::fault::Result;
use brokerdeck_model::live::Listed;

use crate::client::BrokerClient;
use crate::client_rows::Rows;
use crate::listing::{ListedQueue, Listing, deepest_where, first_of};
use crate::reply::Entry;
use crate::request::Request;

pub(crate) const CONSUMERS: &str = "listConsumers(java.lang.String,int,int)";
pub(crate) const PRODUCERS: &str = "listProducers(java.lang.String,int,int)";
pub(crate) const SESSIONS: &str = "listSessions(java.lang.String,int,int)";
pub(crate) const CONNECTIONS: &str = "listConnections(java.lang.String,int,int)";

/// One of the broker's names for a field, and the exact value that rows must have.
pub type Only<'a> = Option<(&'a str, &'a str)>;

impl BrokerClient {
    pub async fn connections(&self, only: Only<'_>) -> Result<Listed<ClientConnection>> {
        self.list_clients(CONNECTIONS, only, Rows::connections).await
    }

    pub async fn sessions(&self, only: Only<'_>) -> Result<Listed<ClientSession>> {
        self.list_clients(SESSIONS, only, Rows::sessions).await
    }

    pub async fn consumers(&self, only: Only<'_>) -> Result<Listed<Consumer>> {
        self.list_clients(CONSUMERS, only, Rows::consumers).await
    }

    pub async fn producers(&self, only: Only<'_>) -> Result<Listed<Producer>> {
        self.list_clients(PRODUCERS, only, Rows::producers).await
    }

    /// The deepest temporary queues that hold messages and have no consumer, with their depths.
    pub async fn unattended_temporary_queues(&self, limit: usize) -> Result<Vec<(String, i64)>> {
        let [entry] = self
            .inspect([deepest_where(&self.broker().await?, ["temporary", "EQUALS", "true"], limit)])
            .await?;
        let queues = entry.embedded::<Listing>()?.data.into_iter().map(ListedQueue::into_reading);
        let unattended = queues.filter(|(key, reading)| {
            reading.message_count > 0 && reading.consumer_count == 0 && !is_plumbing(&key.name)
        });
        Ok(unattended.map(|(key, reading)| (key.name, reading.message_count)).collect())
    }

    pub async fn close_connection(&self, id: &str) -> Result<()> {
        self.configure("closeConnectionWithID(java.lang.String)", [id.into()]).await
    }

    pub async fn close_session(&self, session: &ClientSession) -> Result<()> {
        let ids = [&session.connection_id, &session.client.id].map(|id| id.as_str().into());
        self.configure("closeSessionWithID(java.lang.String,java.lang.String)", ids).await
    }

    pub async fn close_consumer(&self, consumer: &Consumer) -> Result<()> {
        let ids = [&consumer.session_id, &consumer.client.id].map(|id| id.as_str().into());
        self.configure("closeConsumerWithID(java.lang.String,java.lang.String)", ids).await
    }

    async fn list_clients<T>(
        &self,
        operation: &'static str,
        only: Only<'_>,
        parse: fn(&Rows, &Entry) -> Result<Listed<T>>,
    ) -> Result<Listed<T>> {
        let (broker, limit) = (self.broker().await?, self.settings().live_rows());
        let requests = || {
            // Only a session names its connection.
            let sessions =
                [CONSUMERS, PRODUCERS].contains(&operation).then(|| first_of(&broker, SESSIONS, None, limit));
            [first_of(&broker, operation, only, limit), read_zone()].into_iter().chain(sessions).collect()
        };
        let mut entries = self.inspect_many(requests()).await?;
        // A listing fails if a client leaves while it is being built.
        if entries.iter().any(Entry::lost_a_race) {
            entries = self.inspect_many(requests()).await?;
        }
        let mut listed = parse(&Rows::new(&entries[1], entries.get(2)), &entries[0])?;
        // Such a client may also be counted and then not listed, which is no sign of the cap.
        if listed.total <= limit {
            listed.total = listed.rows.len();
        }
        Ok(listed)
    }
}

/// The listings give times in the JVM's zone.
pub(crate) fn read_zone() -> Request {
    Request::ReadPart {
        mbean: "java.lang:type=Runtime",
        attribute: "SystemProperties",
        path: "user.timezone",
    }
}
