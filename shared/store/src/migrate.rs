//! Forward-only migrations, and the check that a process has the installation's key.

use brokerdeck_model::fault::root_cause;

use crate::audit::Change;
use crate::claim::MIGRATION_LOCK;
use crate::connect::Store;
use crate::error::{Error, Result};
use crate::notify::LISTENER_NAME;

refinery::embed_migrations!("../../migrations");

impl Store {
    /// Safe to run from many processes at once. The lock ends with the connection.
    pub async fn migrate(&self) -> Result<()> {
        let mut session = self.dedicated().await?;
        session.client.execute("SELECT pg_advisory_lock($1, 0)", &[&MIGRATION_LOCK]).await?;
        let report = migrations::runner().run_async(&mut session.client).await;
        report
            .map(drop)
            .map_err(|error| Error::Other(format!("cannot migrate the database: {}", root_cause(&error))))
    }

    pub async fn installation_exists(&self) -> Result<bool> {
        Ok(self.connection().await?.query_opt("SELECT FROM installation", &[]).await?.is_some())
    }

    /// Each API node and worker keeps a connection that listens.
    pub async fn installation_is_running(&self) -> Result<bool> {
        let sql = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1 LIMIT 1";
        Ok(self.connection().await?.query_opt(sql, &[&LISTENER_NAME]).await?.is_some())
    }

    /// The first process to start fixes the key. Returns whether this one has the same.
    pub async fn installation_adopt_key(&self, fingerprint: &[u8]) -> Result<bool> {
        let sql = "INSERT INTO installation (key_fingerprint) VALUES ($1)
                   ON CONFLICT (singleton) DO UPDATE SET singleton = true
                   RETURNING key_fingerprint = $1";
        Ok(self.connection().await?.query_one(sql, &[&fingerprint]).await?.try_get(0)?)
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
