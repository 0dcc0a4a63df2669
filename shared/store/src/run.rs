//! Runs, their lanes, and their frozen selections.

use brokerdeck_model::id::{ClusterId, RunId};
use brokerdeck_model::run::{FrozenLane, Lane, RunProgress, RunRecord, Selection, Wish};
use chrono::{DateTime, Utc};
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::claim::Fenced;
use crate::connect::{Params, Reader};
use crate::error::Result;

impl Reader {
    /// Newest first.
    pub async fn run_list(
        &self,
        cluster: ClusterId,
        before: Option<(DateTime<Utc>, RunId)>,
        limit: usize,
    ) -> Result<Vec<RunRecord>> {
        let sql = "SELECT * FROM run WHERE cluster_id = $1 AND ($2::timestamptz IS NULL OR (created_at, id) < ($2, $3))
                   ORDER BY created_at DESC, id DESC LIMIT $4";
        let (at, id) = before.map(|(at, id)| (at, id.0)).unzip();
        self.connection()
            .await?
            .query(sql, &[&cluster.0, &at, &id, &(limit as i64)])
            .await?
            .iter()
            .map(record)
            .collect()
    }

    /// Newest first.
    pub async fn run_list_open(&self, cluster: ClusterId) -> Result<Vec<RunRecord>> {
        let sql = "SELECT * FROM run WHERE cluster_id = $1 AND ended_at IS NULL ORDER BY created_at DESC";
        self.connection().await?.query(sql, &[&cluster.0]).await?.iter().map(record).collect()
    }

    /// With its lanes, as of one moment.
    pub async fn run_find(&self, cluster: ClusterId, id: RunId) -> Result<Option<(RunRecord, Vec<Lane>)>> {
        let sql = "SELECT *, (SELECT coalesce(jsonb_agg(lane ORDER BY place), '[]') FROM run_lane WHERE run_id = id) AS lanes
                   FROM run WHERE cluster_id = $1 AND id = $2";
        let row = self.connection().await?.query_opt(sql, &[&cluster.0, &id.0]).await?;
        row.map(|row| Ok((record(&row)?, row.try_get::<_, Json<_>>("lanes")?.0))).transpose()
    }

    /// `None` once it has ended.
    pub async fn run_wish(&self, id: RunId) -> Result<Option<Wish>> {
        let sql = "SELECT wish FROM run WHERE id = $1 AND ended_at IS NULL";
        let row = self.connection().await?.query_opt(sql, &[&id.0]).await?;
        row.map(|row| Ok(row.try_get::<_, Json<_>>(0)?.0)).transpose()
    }

    pub async fn run_selection(&self, id: RunId, place: usize) -> Result<Selection> {
        let sql = "SELECT ids, marks FROM run_lane WHERE run_id = $1 AND place = $2";
        let row = self.connection().await?.query_one(sql, &[&id.0, &(place as i32)]).await?;
        Ok(Selection { ids: row.try_get(0)?, marks: row.try_get(1)? })
    }
}

impl Change {
    pub async fn run_insert(
        &self,
        cluster: ClusterId,
        run: &RunRecord,
        lanes: impl Iterator<Item = &FrozenLane>,
    ) -> Result<()> {
        let sql = "INSERT INTO run (id, cluster_id, trash_id, created_at, updated_at, wish, created_by, definition, progress)
                   VALUES ($1, $2, $3, $4, $4, $5, $6, $7, $8)";
        let RunRecord { id, definition, created_at, created_by, wish, progress, .. } = run;
        let trash = definition.trash_id.map(|id| id.0);
        let params: Params = &[
            &id.0,
            &cluster.0,
            &trash,
            created_at,
            &Json(wish),
            created_by,
            &Json(definition),
            &Json(progress),
        ];
        self.transaction.execute(sql, params).await?;
        for (place, FrozenLane { lane, selection }) in (0_i32..).zip(lanes) {
            let params: Params = &[&id.0, &place, &Json(lane), &selection.ids, &selection.marks];
            self.transaction.execute("INSERT INTO run_lane VALUES ($1, $2, $3, $4, $5)", params).await?;
        }
        Ok(())
    }

    /// `None` if it has ended, or is being stopped.
    pub async fn run_steer(&self, id: RunId, wish: Wish) -> Result<Option<RunRecord>> {
        let sql = "UPDATE run SET wish = $2 WHERE id = $1 AND ended_at IS NULL AND wish <> $3 RETURNING *";
        let row = self.transaction.query_opt(sql, &[&id.0, &Json(wish), &Json(Wish::Stop)]).await?;
        row.as_ref().map(record).transpose()
    }
}

impl Fenced {
    /// Nobody can change that until this commits. So no batch is opened after a pause was answered.
    pub async fn run_may_go(&self, id: RunId) -> Result<bool> {
        let sql = "SELECT FROM run WHERE id = $1 AND wish = $2 FOR UPDATE";
        Ok(self.transaction.query_opt(sql, &[&id.0, &Json(Wish::Go)]).await?.is_some())
    }

    pub async fn run_put(&self, id: RunId, progress: &RunProgress, lanes: &[(usize, &Lane)]) -> Result<()> {
        for (place, lane) in lanes {
            let sql = "UPDATE run_lane SET lane = $3 WHERE run_id = $1 AND place = $2";
            self.transaction.execute(sql, &[&id.0, &(*place as i32), &Json(lane)]).await?;
        }
        let sql = "UPDATE run SET progress = $2, updated_at = now() WHERE id = $1";
        self.transaction.execute(sql, &[&id.0, &Json(progress)]).await.map(drop)
    }

    /// What it parked is kept for its whole time from now, however long the run took.
    pub async fn run_end(&self, id: RunId) -> Result<()> {
        let sql = "WITH lanes AS (UPDATE run_lane SET ids = '{}', marks = '{}' WHERE run_id = $1),
                   parked AS (UPDATE trash SET expires_at = now() + (expires_at - created_at) WHERE id = $1)
                   UPDATE run SET ended_at = now() WHERE id = $1";
        self.transaction.execute(sql, &[&id.0]).await.map(drop)
    }
}

fn record(row: &Row) -> Result<RunRecord> {
    Ok(RunRecord {
        id: RunId(row.try_get("id")?),
        definition: row.try_get::<_, Json<_>>("definition")?.0,
        created_at: row.try_get("created_at")?,
        created_by: row.try_get("created_by")?,
        wish: row.try_get::<_, Json<_>>("wish")?.0,
        progress: row.try_get::<_, Json<_>>("progress")?.0,
        updated_at: row.try_get("updated_at")?,
        ended_at: row.try_get("ended_at")?,
    })
}
