//! The connection pool, and the dedicated connections that locks and LISTEN need outside it.

mod tls;

use std::ops::Deref;
use std::time::Duration;

use deadpool_postgres::{Hook, HookError, Manager, Object, Pool, Runtime};
use futures_util::stream::{self, StreamExt};
use tokio::sync::mpsc;
use tokio_postgres::types::ToSql;
use tokio_postgres::{AsyncMessage, Client, Config, Row};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::task::AbortOnDropHandle;

use crate::error::{Error, Result, within};

const POOL_SIZE: usize = 16;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// Just over the server's own statement timeout, which cannot fire if the server is what hangs.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);
const NOTIFICATION_BUFFER: usize = 1024;

/// A frozen process must not keep the row lock that fences its successor.
const SESSION_SETTINGS: &str = "
    SET idle_in_transaction_session_timeout = '5s';
    SET statement_timeout = '14s';
    SET jit = off";

pub(crate) type Params<'a> = &'a [&'a (dyn ToSql + Sync)];

/// The database, with the means to write to it.
#[derive(Clone)]
pub struct Store(Reader);

/// The database, for code that must not be able to change it.
#[derive(Clone)]
pub struct Reader {
    pool: Pool,
    config: Config,
    tls: MakeRustlsConnect,
}

impl Store {
    /// Checks the URL. Connections are made when needed.
    pub fn new(url: &str) -> Result<Self> {
        let (url, tls) = tls::take_options(url.trim())?;
        let mut config: Config = url.parse().map_err(|error| {
            Error::Other(format!("the database URL is not valid: {}", Error::from(error)))
        })?;
        config
            .application_name("brokerdeck")
            .connect_timeout(CONNECT_TIMEOUT)
            .tcp_user_timeout(CONNECT_TIMEOUT * 2)
            .keepalives_idle(CONNECT_TIMEOUT * 2);
        let pool = Pool::builder(Manager::new(config.clone(), tls.clone()))
            .max_size(POOL_SIZE)
            .runtime(Runtime::Tokio1)
            .wait_timeout(Some(CONNECT_TIMEOUT * 2))
            .create_timeout(Some(CONNECT_TIMEOUT))
            .post_create(Hook::async_fn(|client, _| {
                Box::pin(async { client.batch_execute(SESSION_SETTINGS).await.map_err(HookError::Backend) })
            }))
            .build()
            .map_err(|error| Error::Other(error.to_string()))?;
        Ok(Self(Reader { pool, config, tls }))
    }

    pub fn reader(&self) -> Reader {
        self.0.clone()
    }
}

impl Deref for Store {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.0
    }
}

impl Reader {
    pub async fn ping(&self) -> Result<()> {
        self.connection().await?.query("SELECT 1", &[]).await.map(drop)
    }

    pub(crate) async fn connection(&self) -> Result<Connection> {
        Ok(Connection(self.pool.get().await?))
    }

    pub(crate) async fn dedicated(&self) -> Result<Dedicated> {
        let (client, mut connection) = within(CONNECT_TIMEOUT, self.config.connect(self.tls.clone())).await?;
        let (sender, notifications) = mpsc::channel(NOTIFICATION_BUFFER);
        let driver = tokio::spawn(async move {
            let mut messages = stream::poll_fn(move |context| connection.poll_message(context));
            while let Some(Ok(message)) = messages.next().await {
                // Never waits: a listener that stops reading blocks NOTIFY for the whole database.
                // On overflow the connection ends, and its owner is told to look again.
                if let AsyncMessage::Notification(notification) = message
                    && sender.try_send(notification.payload().to_owned()).is_err()
                {
                    break;
                }
            }
        });
        Ok(Dedicated { client, notifications, _driver: AbortOnDropHandle::new(driver) })
    }
}

/// A pooled connection that prepares each statement once.
pub(crate) struct Connection(pub Object);

impl Connection {
    pub async fn query(&self, sql: &str, params: Params<'_>) -> Result<Vec<Row>> {
        answered(async { self.0.query(&self.0.prepare_cached(sql).await?, params).await }).await
    }

    /// Plans it for these parameters, which a statement that is kept stops doing after five runs.
    pub async fn query_afresh(&self, sql: &str, params: Params<'_>) -> Result<Vec<Row>> {
        answered(self.0.query(sql, params)).await
    }

    pub async fn query_opt(&self, sql: &str, params: Params<'_>) -> Result<Option<Row>> {
        Ok(self.query(sql, params).await?.pop())
    }

    pub async fn query_one(&self, sql: &str, params: Params<'_>) -> Result<Row> {
        self.query_opt(sql, params).await?.ok_or_else(|| Error::Other("an expected row is missing".into()))
    }

    pub async fn execute(&self, sql: &str, params: Params<'_>) -> Result<u64> {
        answered(async { self.0.execute(&self.0.prepare_cached(sql).await?, params).await }).await
    }

    pub async fn control(&self, statement: &str) -> Result<()> {
        answered(self.0.batch_execute(statement)).await
    }
}

pub(crate) async fn answered<T>(
    call: impl Future<Output = std::result::Result<T, tokio_postgres::Error>>,
) -> Result<T> {
    within(ANSWER_TIMEOUT, call).await
}

/// A connection of its own, closed when dropped.
pub(crate) struct Dedicated {
    pub client: Client,
    /// Ends when the connection does.
    pub notifications: mpsc::Receiver<String>,
    _driver: AbortOnDropHandle<()>,
}
