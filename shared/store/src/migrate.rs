//! Forward-only migrations, and the check that a process has the installation's key.

use brokerdeck_model::fault::root_cause;
use refinery::Migration;
use refinery::error::Kind;

use crate::audit::Change;
use crate::claim::MIGRATION_LOCK;
use crate::connect::{Reader, Store};
use crate::error::{Error, Result};
use crate::notify::LISTENER_NAME;

refinery::embed_migrations!("../../migrations");

const FLOOR: &str = "SELECT version FROM schema_floor";

fn check_floor(needed: i32) -> Result<()> {
    let known = migrations::runner().get_migrations().iter().map(Migration::version).max().unwrap_or(0);
    if needed > known { Err(Error::NewerSchema { needed, known }) } else { Ok(()) }
}

impl Store {
    /// Safe to run from many processes at once. The lock ends with the connection.
    pub async fn migrate(&self) -> Result<()> {
        let mut session = self.dedicated().await?;
        session.client.execute("SELECT pg_advisory_lock($1, 0)", &[&MIGRATION_LOCK]).await?;
        let has_floor =
            session.client.query_one("SELECT to_regclass('schema_floor') IS NOT NULL", &[]).await?;
        if has_floor.try_get(0)? {
            check_floor(session.client.query_one(FLOOR, &[]).await?.try_get(0)?)?;
        }
        // Migrations that this program does not know are the floor's business.
        let report = migrations::runner().set_abort_missing(false).run_async(&mut session.client).await;
        report.map(drop).map_err(|error| match error.kind() {
            Kind::Connection(_, _) if session.client.is_closed() => Error::Unavailable(root_cause(&error)),
            _ => Error::Other(format!("cannot migrate the database: {}", root_cause(&error))),
        })
    }

    /// Fails with [`Error::NewerSchema`] once a later release has changed what this one relies on.
    pub async fn schema_check(&self) -> Result<()> {
        check_floor(self.connection().await?.query_one(FLOOR, &[]).await?.try_get(0)?)
    }

    pub async fn installation_exists(&self) -> Result<bool> {
        Ok(self.connection().await?.query_opt("SELECT FROM installation", &[]).await?.is_some())
    }

    /// Each API node and worker keeps a connection that listens.
    pub async fn installation_is_running(&self) -> Result<bool> {
        let sql = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1 LIMIT 1";
        Ok(self.connection().await?.query_opt(sql, &[&LISTENER_NAME]).await?.is_some())
    }

    /// Workers have no such flag, and read it from here.
    pub async fn installation_set_public_url(&self, url: Option<&str>) -> Result<()> {
        self.connection().await?.execute("UPDATE installation SET public_url = $1", &[&url]).await.map(drop)
    }

    /// The first process to start fixes the key. Returns whether this one has the same.
    pub async fn installation_adopt_key(&self, fingerprint: &[u8]) -> Result<bool> {
        let sql = "INSERT INTO installation (key_fingerprint) VALUES ($1)
                   ON CONFLICT (singleton) DO UPDATE SET singleton = true
                   RETURNING key_fingerprint = $1";
        Ok(self.connection().await?.query_one(sql, &[&fingerprint]).await?.try_get(0)?)
    }
}

impl Reader {
    pub async fn installation_public_url(&self) -> Result<Option<String>> {
        Ok(self
            .connection()
            .await?
            .query_one("SELECT public_url FROM installation", &[])
            .await?
            .try_get(0)?)
    }
}

impl Change {
    pub async fn installation_set_key(&self, fingerprint: &[u8]) -> Result<()> {
        self.transaction
            .execute("UPDATE installation SET key_fingerprint = $1", &[&fingerprint])
            .await
            .map(drop)
    }
}
