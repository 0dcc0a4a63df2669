//! The workers that are alive, and the database itself.

use brokerdeck_model::id::{ClusterId, WorkerId};
use brokerdeck_model::status::{DatabaseStatus, WorkerStatus};
use tokio_postgres::types::Json;

use crate::claim::{CLUSTER_LOCK, HELD_LOCKS, PRESENCE_LOCK};
use crate::connect::Reader;
use crate::error::Result;

impl Reader {
    /// Ownership is read from the locks, since a claim's row outlives its owner.
    pub async fn worker_list(&self) -> Result<Vec<WorkerStatus>> {
        let owned = HELD_LOCKS.replace("$1", "$2");
        let sql = format!(
            "SELECT id, address, process,
                    array(SELECT cluster.id FROM cluster JOIN ({owned}) owned ON key = number WHERE owned.pid = worker.pid)
             FROM worker JOIN ({HELD_LOCKS}) held USING (pid) ORDER BY process ->> 'host', address"
        );
        let rows = self.connection().await?.query(&sql, &[&PRESENCE_LOCK, &CLUSTER_LOCK]).await?;
        let worker = |row: &tokio_postgres::Row| {
            Ok(WorkerStatus {
                id: WorkerId(row.try_get(0)?),
                address: row.try_get(1)?,
                process: row.try_get::<_, Option<Json<_>>>(2)?.map(|process| process.0),
                cluster_ids: row.try_get::<_, Vec<_>>(3)?.into_iter().map(ClusterId).collect(),
            })
        };
        rows.iter().map(worker).collect()
    }

    pub async fn database_status(&self) -> Result<DatabaseStatus> {
        let sql = "SELECT split_part(current_setting('server_version'), ' ', 1), max(version) FROM refinery_schema_history";
        let row = self.connection().await?.query_one(sql, &[]).await?;
        Ok(DatabaseStatus {
            server_version: row.try_get(0)?,
            schema_version: row.try_get(1)?,
            bypasses_pooler: self.bypasses_pooler,
        })
    }
}
