//! The connection pool, and the dedicated connections that locks and LISTEN need outside it.

mod endpoint;
mod pooler;
mod tls;
mod usage;

use std::ops::Deref;
use std::time::Duration;

use brokerdeck_model::secret::Secret;
use deadpool_postgres::{Hook, HookError, Manager, ManagerConfig, Object, Pool, Runtime};
use tokio::runtime::Handle;
use tokio_postgres::Row;
use tokio_postgres::types::ToSql;

pub(crate) use self::endpoint::Dedicated;
use self::endpoint::{Endpoint, OnRuntime};
use self::pooler::shares_sessions;
pub use self::usage::PoolUsage;
use crate::error::{Error, Result, within};

const POOL_SIZE: usize = 16;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// Just over the server's own statement timeout, which cannot fire if the server is what hangs.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);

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
    /// For locks, LISTEN and migrations.
    direct: Endpoint,
    pub(crate) bypasses_pooler: bool,
}

#[derive(Debug, Clone)]
pub struct DatabaseAccess {
    pub url: Secret,
    /// Leads past any pooler.
    pub direct_url: Option<Secret>,
    /// For both URLs.
    pub password: Option<Secret>,
}

impl From<String> for DatabaseAccess {
    fn from(url: String) -> Self {
        Self { url: url.into(), direct_url: None, password: None }
    }
}

impl Store {
    /// Checks the URL. Connections are made when needed.
    pub fn new(url: &str) -> Result<Self> {
        let endpoint = Endpoint::parse(url, None)?;
        Self::over(endpoint.clone(), endpoint, false)
    }

    /// Also checks that sessions are really sessions, and so needs the database to answer.
    pub async fn open(access: &DatabaseAccess) -> Result<Self> {
        let parse = |url: &Secret| Endpoint::parse(url.expose(), access.password.as_ref());
        let (given, direct) = (parse(&access.url)?, access.direct_url.as_ref().map(parse).transpose()?);
        let refusal = |flag: &str, advice: &str| {
            Err(Error::Other(format!(
                "{flag} leads to a pooler in transaction or statement mode, where locks and LISTEN do not work; {advice}"
            )))
        };
        match (shares_sessions(&given).await?, direct) {
            (_, Some(direct)) if shares_sessions(&direct).await? => {
                refusal("--database-direct-url", "it must lead to PostgreSQL itself")
            }
            (true, None) => refusal("--database-url", "set --database-direct-url, or use session mode"),
            // The pool's prepared statements and time-outs belong to a session too.
            (true, Some(direct)) => {
                tracing::info!("--database-url is a transaction-mode pooler, so only the direct URL is used");
                Self::over(direct.clone(), direct, true)
            }
            (false, direct) => Self::over(given.clone(), direct.unwrap_or(given), false),
        }
    }

    fn over(pooled: Endpoint, direct: Endpoint, bypasses_pooler: bool) -> Result<Self> {
        let connect = OnRuntime(Handle::current(), pooled.tls);
        let pool = Pool::builder(Manager::from_connect(pooled.config, connect, ManagerConfig::default()))
            .max_size(POOL_SIZE)
            .runtime(Runtime::Tokio1)
            .wait_timeout(Some(CONNECT_TIMEOUT * 2))
            .create_timeout(Some(CONNECT_TIMEOUT))
            .post_create(Hook::async_fn(|client, _| {
                Box::pin(async { client.batch_execute(SESSION_SETTINGS).await.map_err(HookError::Backend) })
            }))
            .build()
            .map_err(|error| Error::Other(error.to_string()))?;
        Ok(Self(Reader { pool, direct, bypasses_pooler }))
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
        self.direct.connect().await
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

    /// Of several rows, the last.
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
