//! Declared clusters. One worker at a time holds the lease on the clusters file, and each of its writes checks it.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use brokerdeck_model::broker::BrokerUrl;
use brokerdeck_model::client::Pod;
use brokerdeck_model::declared::{ClustersFile, Declared};
use brokerdeck_model::fault::Fault;
use brokerdeck_model::id::{BrokerId, ClusterId, WorkerId};
use chrono::{DateTime, Utc};
use tokio_postgres::types::Json;

use crate::audit::{Change, OpenAudit};
use crate::connect::{Connection, Reader, Store};
use crate::error::{Error, Result};
use crate::transaction::Transaction;

const LEASE: Duration = Duration::from_secs(15);

/// Proof that a worker has held the lease.
#[derive(Debug, Clone, Copy)]
pub struct FileLease(WorkerId);

/// What the lease's holder observes, which changes no registration and is not audited.
pub struct FileNotes(Transaction);

impl Reader {
    pub async fn clusters_file(&self) -> Result<Option<ClustersFile>> {
        let sql = "SELECT json_build_object(
                       'path', path, 'readerId', CASE WHEN lease_until > now() THEN reader_id END, 'checkedAt', checked_at,
                       'validAt', valid_at, 'fault', fault, 'watchFaults', watch_faults
                   ) FROM clusters_file";
        let row = self.connection().await?.query_opt(sql, &[]).await?;
        row.map(|row| Ok(row.try_get::<_, Json<_>>(0)?.0)).transpose()
    }

    /// None for a cluster that is not declared, whose clients' addresses may belong to another network.
    pub async fn pod_list(&self, cluster: ClusterId, ips: &[IpAddr]) -> Result<HashMap<IpAddr, Pod>> {
        let sql = "SELECT ip, pod FROM client_pod WHERE ip = ANY($2)
                   AND EXISTS (SELECT FROM cluster WHERE id = $1 AND declared IS NOT NULL)
                   AND EXISTS (SELECT FROM clusters_file WHERE lease_until > now() - interval '1 minute')";
        let rows = self.connection().await?.query(sql, &[&cluster.0, &ips]).await?;
        rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get::<_, Json<_>>(1)?.0))).collect()
    }
}

impl Store {
    /// Takes or renews the lease. `None` while another worker holds it.
    pub async fn clusters_file_lease(&self, worker: WorkerId, path: &str) -> Result<Option<FileLease>> {
        let sql = "INSERT INTO clusters_file AS file (reader_id, lease_until, path)
                   VALUES ($1, now() + make_interval(secs => $3), $2)
                   ON CONFLICT (singleton) DO UPDATE SET reader_id = $1, lease_until = excluded.lease_until, path = $2
                   WHERE file.reader_id = $1 OR file.lease_until <= now()";
        let taken = self.connection().await?.execute(sql, &[&worker.0, &path, &LEASE.as_secs_f64()]).await?;
        Ok((taken == 1).then_some(FileLease(worker)))
    }

    pub async fn clusters_file_release(&self, worker: WorkerId) -> Result<()> {
        let sql = "UPDATE clusters_file SET lease_until = now() WHERE reader_id = $1";
        self.connection().await?.execute(sql, &[&worker.0]).await.map(drop)
    }

    pub async fn file_change(&self, lease: FileLease, audit: &OpenAudit) -> Result<Change> {
        let change = self.change(audit).await?;
        hold(&change.transaction, lease).await.map(|()| change)
    }

    pub async fn file_notes(&self, lease: FileLease) -> Result<FileNotes> {
        let transaction = self.transaction().await?;
        hold(&transaction, lease).await.map(|()| FileNotes(transaction))
    }
}

async fn hold(transaction: &Connection, lease: FileLease) -> Result<()> {
    let sql = "SELECT FROM clusters_file WHERE reader_id = $1 FOR UPDATE";
    transaction.query_opt(sql, &[&lease.0.0]).await?.map(drop).ok_or(Error::Fenced)
}

impl Change {
    pub async fn cluster_set_declared(&self, id: ClusterId, declared: &Declared) -> Result<()> {
        let sql = "UPDATE cluster SET declared = $2 WHERE id = $1";
        self.transaction.execute(sql, &[&id.0, &Json(declared)]).await.map(drop)
    }

    /// For a URL that a retired cluster still has.
    pub async fn broker_delete_at(&self, url: &BrokerUrl) -> Result<()> {
        self.transaction.execute("DELETE FROM broker WHERE url = $1", &[&url.to_string()]).await.map(drop)
    }
}

impl FileNotes {
    pub async fn file_checked(&self, fault: Option<&Fault>, watch_faults: &[Fault]) -> Result<()> {
        let sql = "UPDATE clusters_file SET checked_at = now(), fault = $1, watch_faults = $2,
                       valid_at = CASE WHEN $1::jsonb IS NULL THEN now() ELSE valid_at END";
        self.0.execute(sql, &[&fault.map(Json), &Json(watch_faults)]).await.map(drop)
    }

    pub async fn cluster_fault_put(&self, id: ClusterId, fault: Option<&Fault>) -> Result<()> {
        let sql = "UPDATE cluster SET declared = jsonb_set(declared, '{fault}', $2) WHERE id = $1";
        self.0.execute(sql, &[&id.0, &Json(fault)]).await.map(drop)
    }

    pub async fn broker_absence_put(&self, id: BrokerId, since: Option<DateTime<Utc>>) -> Result<()> {
        self.0.execute("UPDATE broker SET absent_since = $2 WHERE id = $1", &[&id.0, &since]).await.map(drop)
    }

    /// Leaves exactly these, and writes only what differs.
    pub async fn pod_swap(&self, pods: &HashMap<IpAddr, Pod>) -> Result<()> {
        let sql = "WITH given AS (SELECT key::inet AS ip, value AS pod FROM jsonb_each($1)),
                   gone AS (DELETE FROM client_pod WHERE ip NOT IN (SELECT ip FROM given))
                   INSERT INTO client_pod (SELECT * FROM given EXCEPT SELECT * FROM client_pod)
                   ON CONFLICT (ip) DO UPDATE SET pod = excluded.pod";
        self.0.execute(sql, &[&Json(pods)]).await.map(drop)
    }

    pub async fn commit(self) -> Result<()> {
        self.0.commit().await
    }
}
