//! Who owns each cluster.
//!
//! An advisory lock decides the owner, but cannot stop a frozen owner from writing once it thaws.
//! So taking a lock raises the cluster's epoch, and every write holds that row and checks it.

use std::time::Duration;

use brokerdeck_model::id::{ClusterId, WorkerId};
use brokerdeck_model::process::Process;
use brokerdeck_model::settings::Settings;
use brokerdeck_model::share::WorkerLoad;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::Json;

use crate::connect::{Dedicated, Reader, Store};
use crate::demand::{self, Demands};
use crate::error::{Error, Result};
use crate::setting::SETTINGS_JSON;
use crate::transaction::Transaction;

/// A lock session that is silent for this long is ended by the server, which frees its locks.
pub const LOCK_SESSION_TIMEOUT: Duration = Duration::from_secs(10);

// The first key of each kind of advisory lock: "BD" and a number.
pub(crate) const MIGRATION_LOCK: i32 = 0x4244_0001;
pub(crate) const PRESENCE_LOCK: i32 = 0x4244_0002;
pub(crate) const CLUSTER_LOCK: i32 = 0x4244_0003;
pub(crate) const ACCESS_LOCK: i32 = 0x4244_0004;
pub(crate) const RETENTION_LOCK: i32 = 0x4244_0010;
pub(crate) const PARTITION_LOCK: i32 = 0x4244_0011;

/// The granted locks of kind `$1` in this database.
pub(crate) const HELD_LOCKS: &str = "
    SELECT pid, objid::int AS key FROM pg_locks
    WHERE locktype = 'advisory' AND granted AND objsubid = 2 AND classid::int = $1
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())";

/// The right to write a cluster's observations, for one owner and one version of its registration.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Claim {
    pub cluster: ClusterId,
    pub epoch: i64,
    pub revision: i64,
}

#[derive(Debug, Clone, Copy)]
pub struct ClusterLock {
    pub cluster: ClusterId,
    pub key: i32,
    pub revision: i64,
    pub is_held: bool,
}

/// What a worker needs to decide which clusters to take or give up.
#[derive(Debug)]
pub struct ClaimView {
    pub workers: Vec<WorkerLoad>,
    pub clusters: Vec<ClusterLock>,
    pub settings: Settings,
    pub demands: Demands,
}

/// A worker's lock connection. Dropping it gives up every cluster.
pub struct ClaimSession {
    session: Dedicated,
    worker: WorkerId,
    address: String,
}

/// A write by a cluster's owner. It is rolled back unless committed.
pub struct Fenced {
    pub(crate) transaction: Transaction,
    pub(crate) cluster: ClusterId,
}

impl Reader {
    /// False once the registration has been edited, or another worker has taken over.
    pub async fn claim_is_current(&self, claim: Claim) -> Result<bool> {
        let sql = "SELECT FROM cluster_claim WHERE cluster_id = $1 AND epoch = $2 AND revision = $3";
        Ok(self
            .connection()
            .await?
            .query_opt(sql, &[&claim.cluster.0, &claim.epoch, &claim.revision])
            .await?
            .is_some())
    }

    /// The address of the latest owner, which may have died since.
    pub async fn claim_address(&self, cluster: ClusterId) -> Result<Option<String>> {
        let sql = "SELECT address FROM cluster_claim WHERE cluster_id = $1 AND address IS NOT NULL";
        let row = self.connection().await?.query_opt(sql, &[&cluster.0]).await?;
        Ok(row.map(|row| row.try_get(0)).transpose()?)
    }

    /// Such a cluster will have no owner, however long one waits.
    pub async fn cluster_is_retired(&self, cluster: ClusterId) -> Result<bool> {
        let sql = "SELECT FROM cluster WHERE id = $1 AND declared ->> 'retiredAt' IS NOT NULL";
        Ok(self.connection().await?.query_opt(sql, &[&cluster.0]).await?.is_some())
    }

    pub async fn worker_any_address(&self) -> Result<Option<String>> {
        let sql = format!(
            "SELECT address FROM worker JOIN ({HELD_LOCKS}) held USING (pid) ORDER BY random() LIMIT 1"
        );
        let row = self.connection().await?.query_opt(&sql, &[&PRESENCE_LOCK]).await?;
        Ok(row.map(|row| row.try_get(0)).transpose()?)
    }
}

impl Store {
    pub async fn claim_session(
        &self,
        worker: WorkerId,
        address: &str,
        process: &Process,
    ) -> Result<ClaimSession> {
        let session = self.dedicated().await?;
        let client = &session.client;
        let idle_ms = LOCK_SESSION_TIMEOUT.as_millis();
        let timeouts = format!(
            "SET idle_session_timeout = {idle_ms}; SET tcp_user_timeout = {idle_ms}; SET lock_timeout = '500ms'"
        );
        client.batch_execute(&timeouts).await?;
        client.execute("SELECT pg_advisory_lock($1, pg_backend_pid())", &[&PRESENCE_LOCK]).await?;
        let sql = format!(
            "DELETE FROM worker
             WHERE id = $2 OR pid = pg_backend_pid() OR pid NOT IN (SELECT pid FROM ({HELD_LOCKS}) held)"
        );
        client.execute(&sql, &[&PRESENCE_LOCK, &worker.0]).await?;
        let sql = "INSERT INTO worker (id, pid, address, process) VALUES ($1, pg_backend_pid(), $2, $3)";
        client.execute(sql, &[&worker.0, &address, &Json(process)]).await?;
        Ok(ClaimSession { session, worker, address: address.to_owned() })
    }

    pub async fn fenced(&self, claim: Claim) -> Result<Fenced> {
        let transaction = self.transaction().await?;
        // FOR SHARE makes a successor's epoch wait for this transaction; a weaker lock would not.
        let sql =
            "SELECT FROM cluster_claim WHERE cluster_id = $1 AND epoch = $2 AND revision = $3 FOR SHARE";
        match transaction.query_opt(sql, &[&claim.cluster.0, &claim.epoch, &claim.revision]).await? {
            Some(_) => Ok(Fenced { transaction, cluster: claim.cluster }),
            None => Err(Error::Fenced),
        }
    }
}

impl Fenced {
    pub async fn commit(self) -> Result<()> {
        self.transaction.commit().await
    }
}

impl ClaimSession {
    /// Also keeps the session from timing out.
    pub async fn view(&self) -> Result<ClaimView> {
        let client = &self.session.client;
        let sql = format!(
            "SELECT cluster.id, cluster.number, claim.revision, held.pid
             FROM cluster JOIN cluster_claim claim ON claim.cluster_id = cluster.id
             LEFT JOIN ({HELD_LOCKS}) held ON held.key = cluster.number
             WHERE declared ->> 'retiredAt' IS NULL ORDER BY cluster.number"
        );
        let (mut clusters, mut holders) = (Vec::new(), Vec::new());
        for row in client.query(&sql, &[&CLUSTER_LOCK]).await? {
            let holder: Option<i32> = row.try_get(3)?;
            let (cluster, key, revision) = (ClusterId(row.try_get(0)?), row.try_get(1)?, row.try_get(2)?);
            clusters.push(ClusterLock { cluster, key, revision, is_held: holder.is_some() });
            holders.extend(holder);
        }

        let sql = format!("SELECT id, pid FROM worker JOIN ({HELD_LOCKS}) held USING (pid)");
        let mut workers = Vec::new();
        for row in client.query(&sql, &[&PRESENCE_LOCK]).await? {
            let pid: i32 = row.try_get(1)?;
            let owned = holders.iter().filter(|holder| **holder == pid).count();
            workers.push(WorkerLoad { worker: WorkerId(row.try_get(0)?), owned });
        }

        let Json(settings) = client.query_one(SETTINGS_JSON, &[]).await?.try_get(0)?;
        Ok(ClaimView { workers, clusters, settings, demands: demand::current(client).await? })
    }

    /// `None` if another worker was first, or the last owner's transaction is still open.
    ///
    /// The epoch is raised on the connection that holds the lock, so only a holder can raise it.
    pub async fn acquire(&self, lock: ClusterLock) -> Result<Option<Claim>> {
        let client = &self.session.client;
        let locked =
            client.query_one("SELECT pg_try_advisory_lock($1, $2)", &[&CLUSTER_LOCK, &lock.key]).await?;
        if !locked.try_get::<_, bool>(0)? {
            return Ok(None);
        }
        let sql = "UPDATE cluster_claim SET epoch = epoch + 1, worker_id = $2, address = $3
                   WHERE cluster_id = $1 RETURNING epoch, revision";
        match client.query_opt(sql, &[&lock.cluster.0, &self.worker.0, &self.address]).await {
            Ok(Some(row)) => {
                Ok(Some(Claim { cluster: lock.cluster, epoch: row.try_get(0)?, revision: row.try_get(1)? }))
            }
            Err(error) if error.code() != Some(&SqlState::LOCK_NOT_AVAILABLE) => Err(error.into()),
            Ok(None) | Err(_) => self.release(lock.key).await.map(|()| None),
        }
    }

    pub async fn release(&self, key: i32) -> Result<()> {
        self.session.client.execute("SELECT pg_advisory_unlock($1, $2)", &[&CLUSTER_LOCK, &key]).await?;
        Ok(())
    }

    /// Gives up every lock now, without waiting for the server to notice a closed connection.
    pub async fn leave(self) -> Result<()> {
        let forget_address = "UPDATE cluster_claim SET address = NULL WHERE cluster_id IN (
                                  SELECT cluster_id FROM cluster_claim WHERE worker_id = $1 FOR UPDATE SKIP LOCKED)";
        self.session.client.execute(forget_address, &[&self.worker.0]).await?;
        let sql = "DELETE FROM worker WHERE pid = pg_backend_pid(); SELECT pg_advisory_unlock_all()";
        Ok(self.session.client.batch_execute(sql).await?)
    }
}
