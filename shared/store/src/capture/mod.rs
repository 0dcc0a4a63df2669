//! Captures, and what the owner has seen of their taps.

mod messages;

use brokerdeck_model::capture::{CaptureRecord, Instance, NodeReport, Stock};
use brokerdeck_model::id::{CaptureId, ClusterId};
use chrono::{DateTime, Utc};
use tokio_postgres::Row;
use tokio_postgres::types::Json;

pub use self::messages::CapturedWindow;
use crate::audit::Change;
use crate::claim::Fenced;
use crate::connect::{Params, Reader};
use crate::error::Result;

/// Keeps each transaction short.
const MAX_REMOVED: u64 = 10_000;

impl Reader {
    pub async fn installation_instance(&self) -> Result<Instance> {
        Ok(Instance(
            self.connection()
                .await?
                .query_one("SELECT instance_id FROM installation", &[])
                .await?
                .try_get(0)?,
        ))
    }

    /// Oldest first, with those of expectations and those that are deleted but still have taps.
    pub async fn capture_list(&self, cluster: ClusterId) -> Result<Vec<CaptureRecord>> {
        let sql = "
            SELECT capture.*, oldest.arrived_at,
                   coalesce(last_id - oldest.id + 1, 0) AS stored_count, coalesce(total_bytes - start_offset, 0) AS stored_bytes,
                   (SELECT coalesce(json_agg(report), '[]') FROM capture_node WHERE capture_id = capture.id) AS reports
            FROM capture LEFT JOIN LATERAL (
                SELECT id, start_offset, arrived_at FROM captured_message
                WHERE capture_id = capture.id AND id >= first_id AND keep_until > now() ORDER BY id LIMIT 1
            ) oldest ON true
            WHERE cluster_id = $1 ORDER BY created_at";
        self.connection().await?.query(sql, &[&cluster.0]).await?.iter().map(record).collect()
    }
}

impl Change {
    pub async fn capture_insert(&self, cluster: ClusterId, capture: &CaptureRecord) -> Result<()> {
        let sql =
            "INSERT INTO capture (id, cluster_id, created_at, ends_at, is_traced, created_by, definition)
                   VALUES ($1, $2, $3, $4, $5, $6, $7)";
        let CaptureRecord { id, definition, created_at, created_by, ends_at, is_traced, .. } = capture;
        let params: Params =
            &[&id.0, &cluster.0, created_at, ends_at, is_traced, created_by, &Json(definition)];
        self.transaction.execute(sql, params).await.map(drop)
    }

    /// The owner removes its taps, and if it is deleted, its messages.
    pub async fn capture_end(&self, id: CaptureId, at: DateTime<Utc>, is_deleted: bool) -> Result<()> {
        let sql =
            "UPDATE capture SET ends_at = least(ends_at, $2), is_deleted = is_deleted OR $3 WHERE id = $1";
        self.transaction.execute(sql, &[&id.0, &at, &is_deleted]).await.map(drop)
    }

    /// The taps and the trash under the old id are another installation's now, so captures and runs end without touching them.
    pub async fn installation_renew_instance(&self) -> Result<Instance> {
        for sql in [
            "DELETE FROM expectation WHERE (definition ->> 'taps')::boolean",
            "UPDATE capture SET ends_at = least(ends_at, now()), is_deleted = is_deleted OR is_traced",
            r#"UPDATE capture_node SET report = report || '{"isClean": true, "taps": []}'"#,
            r#"UPDATE run SET ended_at = now(), progress = progress || '{"wasStopped": true}' WHERE ended_at IS NULL"#,
            "DELETE FROM trash",
        ] {
            self.transaction.execute(sql, &[]).await?;
        }
        let sql = "UPDATE installation SET instance_id = DEFAULT RETURNING instance_id";
        Ok(Instance(self.transaction.query_one(sql, &[]).await?.try_get(0)?))
    }
}

impl Fenced {
    pub async fn capture_report_put(&self, id: CaptureId, report: &NodeReport) -> Result<()> {
        let sql = "INSERT INTO capture_node SELECT id, $2, $3 FROM capture WHERE id = $1 FOR KEY SHARE
                   ON CONFLICT (capture_id, node_id) DO UPDATE SET report = excluded.report";
        self.transaction.execute(sql, &[&id.0, &report.node, &Json(report)]).await.map(drop)
    }

    /// Removes a batch of what it has stored, and at last the capture itself if that may go. Gives whether there is more.
    pub async fn capture_purge(&self, id: CaptureId, may_go: bool) -> Result<bool> {
        for table in ["captured_message", "trace_flow"] {
            let sql = format!(
                "DELETE FROM {table} WHERE ctid = ANY(array(SELECT ctid FROM {table} WHERE capture_id = $1 LIMIT {MAX_REMOVED}))"
            );
            if self.transaction.execute(&sql, &[&id.0]).await? == MAX_REMOVED {
                return Ok(true);
            }
        }
        self.transaction
            .execute("DELETE FROM capture WHERE id = $1 AND $2", &[&id.0, &may_go])
            .await
            .map(|_| false)
    }
}

fn record(row: &Row) -> Result<CaptureRecord> {
    Ok(CaptureRecord {
        id: CaptureId(row.try_get("id")?),
        definition: row.try_get::<_, Json<_>>("definition")?.0,
        created_at: row.try_get("created_at")?,
        created_by: row.try_get("created_by")?,
        ends_at: row.try_get("ends_at")?,
        is_traced: row.try_get("is_traced")?,
        is_deleted: row.try_get("is_deleted")?,
        stock: Stock {
            captured_count: row.try_get("last_id")?,
            stored_count: row.try_get("stored_count")?,
            stored_bytes: row.try_get("stored_bytes")?,
            evicted_count: row.try_get("evicted_count")?,
            oldest_at: row.try_get("arrived_at")?,
        },
        reports: row.try_get::<_, Json<_>>("reports")?.0,
    })
}
