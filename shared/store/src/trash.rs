//! Trash entries. A restore and an emptying both write the entry's row first, so only one of them can begin.

use brokerdeck_model::fault::Fault;
use brokerdeck_model::id::{ClusterId, RunId};
use brokerdeck_model::trash::TrashRecord;
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::claim::Fenced;
use crate::connect::{Params, Reader};
use crate::error::Result;

impl Reader {
    /// Newest first.
    pub async fn trash_list(&self, cluster: ClusterId) -> Result<Vec<TrashRecord>> {
        let sql = "
            SELECT *, (SELECT id FROM run WHERE cluster_id = $1 AND ended_at IS NULL AND trash_id = trash.id LIMIT 1) AS open_run,
                   (SELECT coalesce(jsonb_agg(holder ORDER BY holder ->> 'nodeName'), '[]') FROM trash_holder WHERE trash_id = id) AS holders
            FROM trash WHERE cluster_id = $1 ORDER BY created_at DESC";
        self.connection().await?.query(sql, &[&cluster.0]).await?.iter().map(record).collect()
    }
}

impl Change {
    pub async fn trash_insert(&self, cluster: ClusterId, trash: &TrashRecord) -> Result<()> {
        let sql = "WITH entry AS (
                       INSERT INTO trash (id, cluster_id, created_at, expires_at, created_by, filter, queues)
                       VALUES ($1, $2, $3, $4, $5, $6, $7)
                   )
                   INSERT INTO trash_holder SELECT $1, holder ->> 'queue', holder FROM jsonb_array_elements($8) holder";
        let TrashRecord { id, queues, filter, created_at, created_by, expires_at, holders, .. } = trash;
        let params: Params =
            &[&id.0, &cluster.0, created_at, expires_at, created_by, filter, queues, &Json(holders)];
        self.transaction.execute(sql, params).await.map(drop)
    }

    /// Keeps it for at least another hour, for what the restore leaves. False if it is being emptied.
    pub async fn trash_reprieve(&self, id: RunId) -> Result<bool> {
        let sql = "UPDATE trash SET expires_at = greatest(expires_at, now() + interval '1 hour') WHERE id = $1 AND NOT is_emptying";
        Ok(self.transaction.execute(sql, &[&id.0]).await? == 1)
    }

    pub async fn trash_empty(&self, id: RunId) -> Result<()> {
        self.transaction
            .execute("UPDATE trash SET is_emptying = true WHERE id = $1", &[&id.0])
            .await
            .map(drop)
    }
}

impl Fenced {
    /// False if its time is not up after all.
    pub async fn trash_expire(&self, id: RunId) -> Result<bool> {
        let sql =
            "UPDATE trash SET is_emptying = true WHERE id = $1 AND NOT is_emptying AND expires_at <= now()";
        Ok(self.transaction.execute(sql, &[&id.0]).await? == 1)
    }

    pub async fn trash_holder_put(
        &self,
        id: RunId,
        queue: &str,
        count: std::result::Result<i64, &Fault>,
    ) -> Result<()> {
        let sql = "UPDATE trash_holder SET holder = holder || jsonb_build_object('fault', $4::jsonb) || CASE
                       WHEN $3::bigint IS NULL THEN '{}' ELSE jsonb_build_object('messageCount', $3, 'countedAt', now()) END
                   WHERE trash_id = $1 AND queue = $2";
        self.transaction.execute(sql, &[&id.0, &queue, &count.ok(), &count.err().map(Json)]).await.map(drop)
    }

    /// The entry goes with its last holder.
    pub async fn trash_holder_delete(&self, id: RunId, queue: &str) -> Result<()> {
        let sql = "DELETE FROM trash_holder WHERE trash_id = $1 AND queue = $2";
        self.transaction.execute(sql, &[&id.0, &queue]).await?;
        let sql =
            "DELETE FROM trash WHERE id = $1 AND NOT EXISTS (SELECT FROM trash_holder WHERE trash_id = $1)";
        self.transaction.execute(sql, &[&id.0]).await.map(drop)
    }
}

fn record(row: &Row) -> Result<TrashRecord> {
    Ok(TrashRecord {
        id: RunId(row.try_get("id")?),
        queues: row.try_get("queues")?,
        filter: row.try_get("filter")?,
        created_at: row.try_get("created_at")?,
        created_by: row.try_get("created_by")?,
        expires_at: row.try_get("expires_at")?,
        is_emptying: row.try_get("is_emptying")?,
        open_run: row.try_get::<_, Option<_>>("open_run")?.map(RunId),
        holders: row.try_get::<_, Json<_>>("holders")?.0,
    })
}
