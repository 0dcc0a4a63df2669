//! The owner's side. Samples are copied from the snapshot inside its own transaction, so they cost the worker no
//! memory, and cannot disagree with the grid.

use brokerdeck_model::broker::Gauges;
use brokerdeck_model::history::Continuation;
use brokerdeck_model::id::BrokerId;
use brokerdeck_model::queue::{Freshness, GridChanges, ScrapeKind, Source};
use brokerdeck_model::settings::Settings;
use chrono::{DateTime, Utc};

use super::span;
use crate::claim::Fenced;
use crate::connect::Params;
use crate::error::{Error, Result};

/// Followed by the cells to copy, as `cell`. If a stale cell has the name of a new one, the new one counts.
const COPY_CELLS: &str = "
    INSERT INTO metric_sample
        (series, at, source_id, message_count, delivering_count, consumer_count, in_rate, out_rate, freshness)
    SELECT metric_series($1, name), $2, $3, cell.message_count, least(cell.delivering_count, 2147483647),
           least(cell.consumer_count, 2147483647), cell.in_rate, cell.out_rate, freshness
    FROM";
const COPIED: &str = "
    CROSS JOIN LATERAL (SELECT name FROM queue WHERE id = cell.queue_id OFFSET 0) queue
    WHERE freshness <> 2 AND NOT temporary ORDER BY cell.queue_id DESC ON CONFLICT DO NOTHING";

/// One successful read of a broker's queues.
pub struct SourceRead<'a> {
    pub source: &'a Source,
    pub broker: BrokerId,
    pub kind: ScrapeKind,
    pub run_started_at: DateTime<Utc>,
    pub settings: &'a Settings,
}

/// The names of the queues that a read found gone.
pub struct Departed(Vec<String>);

impl Fenced {
    /// Call it before `grid_write`, which deletes the names.
    pub async fn history_departed(&self, changes: &GridChanges) -> Result<Departed> {
        let missing = changes.cells.iter().filter(|(.., cell)| cell.freshness == Freshness::Missing);
        let removed = changes.removed_cells.iter().map(|(_, queue)| queue.0);
        let ids = Vec::from_iter(missing.map(|(_, queue, _)| queue.0).chain(removed));
        if ids.is_empty() {
            return Ok(Departed(Vec::new()));
        }
        let sql = "SELECT array(SELECT name FROM queue WHERE id = ANY($1) AND NOT temporary)";
        Ok(Departed(self.transaction.query_one(sql, &[&ids]).await?.try_get(0)?))
    }

    /// Call it after `grid_write`. If the samples are refused, the charts get a gap and the grid is still written.
    pub async fn history_write(
        &self,
        read: &SourceRead<'_>,
        changes: &GridChanges,
        departed: &Departed,
    ) -> Result<()> {
        self.transaction.control("SAVEPOINT history; SET LOCAL lock_timeout = '200ms'").await?;
        match self.samples_put(read, changes, departed).await {
            Ok(()) => self.transaction.control("SET LOCAL lock_timeout = DEFAULT; RELEASE history").await,
            Err(error @ (Error::Other(_) | Error::Unavailable(_))) => {
                self.transaction.control("ROLLBACK TO history").await?;
                tracing::warn!(cluster = %self.cluster, %error, "cannot store history");
                let sql = "UPDATE metric_coverage SET is_open = false WHERE source_id = $1 AND is_open AND NOT of_sweeps";
                self.transaction.execute(sql, &[&read.source.id.0]).await.map(drop)
            }
            Err(error) => Err(error),
        }
    }

    async fn samples_put(
        &self,
        read: &SourceRead<'_>,
        changes: &GridChanges,
        departed: &Departed,
    ) -> Result<()> {
        let (cluster, source) = (&self.cluster.0, &read.source.id.0);
        // Whole milliseconds, which is what a block keeps; and never backwards, whatever the clock does.
        let sql = "SELECT greatest(date_trunc('milliseconds', clock_timestamp()), (
                       SELECT last_at + interval '1 ms' FROM metric_coverage WHERE source_id = $1 AND NOT of_sweeps
                       ORDER BY first_at DESC LIMIT 1))";
        let at: DateTime<Utc> = self.transaction.query_one(sql, &[source]).await?.try_get(0)?;
        if read.kind == ScrapeKind::Sweep {
            self.span_put(read, true, at).await?;
        }
        if self.span_put(read, false, at).await? != Continuation::Extends {
            let sql =
                format!("{COPY_CELLS} (SELECT * FROM queue_snapshot WHERE source_id = $3) cell {COPIED}");
            return self.transaction.execute(&sql, &[cluster, &at, source]).await.map(drop);
        }
        if !changes.cells.is_empty() {
            let ids = Vec::from_iter(changes.cells.iter().map(|(_, queue, _)| queue.0));
            let sql = format!(
                "{COPY_CELLS} unnest($4::bigint[]) changed (id) CROSS JOIN LATERAL (
                     SELECT * FROM queue_snapshot WHERE queue_id = changed.id AND source_id = $3 OFFSET 0) cell {COPIED}"
            );
            self.transaction.execute(&sql, &[cluster, &at, source, &ids]).await?;
        }
        if !departed.0.is_empty() {
            // A name that has moved to another address has not gone.
            let sql = "
                INSERT INTO metric_sample (series, at, source_id, message_count, delivering_count, consumer_count, freshness)
                SELECT metric_series($1, name), $2, $3, 0, 0, 0, 2 FROM (
                    SELECT unnest($4::text[]) COLLATE \"C\" AS name
                    EXCEPT SELECT name FROM queue JOIN queue_snapshot ON queue_id = id
                           WHERE cluster_id = $1 AND name = ANY($4) AND source_id = $3 AND freshness <> 2
                ) gone ON CONFLICT DO NOTHING";
            self.transaction.query_afresh(sql, &[cluster, &at, source, &departed.0]).await?;
        }
        Ok(())
    }

    async fn span_put(
        &self,
        read: &SourceRead<'_>,
        of_sweeps: bool,
        at: DateTime<Utc>,
    ) -> Result<Continuation> {
        let Source { id, node_id, broker_name, .. } = read.source;
        let sql = "SELECT * FROM metric_coverage WHERE source_id = $1 AND of_sweeps = $2 ORDER BY first_at DESC LIMIT 1";
        let latest =
            self.transaction.query_opt(sql, &[&id.0, &of_sweeps]).await?.as_ref().map(span).transpose()?;
        let continuation = (latest.as_ref())
            .map_or(Continuation::Breaks, |span| span.continuation(read.run_started_at, at, read.settings));
        if let Some(latest) = latest.filter(|_| continuation != Continuation::Breaks) {
            let sql = "UPDATE metric_coverage SET last_at = $4, run_started_at = $5
                       WHERE source_id = $1 AND of_sweeps = $2 AND first_at = $3";
            let params: Params = &[&id.0, &of_sweeps, &latest.first_at, &at, &read.run_started_at];
            self.transaction.execute(sql, params).await?;
        }
        if continuation != Continuation::Extends {
            let sql = "INSERT INTO metric_coverage
                           (cluster_id, source_id, of_sweeps, first_at, last_at, run_started_at, node_id, broker_id, broker_name)
                       VALUES ($1, $2, $3, $4, $4, $5, $6, $7, $8)";
            let params: Params = &[
                &self.cluster.0,
                &id.0,
                &of_sweeps,
                &at,
                &read.run_started_at,
                node_id,
                &read.broker.0,
                broker_name,
            ];
            self.transaction.execute(sql, params).await?;
        }
        Ok(continuation)
    }

    /// An answer stands until the next is clearly late.
    pub async fn node_sample_put(&self, node_id: &str, gauges: &Gauges, settings: &Settings) -> Result<()> {
        let sql = "
            INSERT INTO node_sample AS old (cluster_id, node_id, slot, first_at, until,
                memory_used_bytes, memory_limit_bytes, disk_used_percent, disk_limit_percent)
            VALUES ($1, $2, date_bin(make_interval(secs => $3), now(), 'epoch'), now(), now() + make_interval(secs => $4),
                $5, $6, $7, $8)
            ON CONFLICT (cluster_id, slot, node_id) DO UPDATE SET
                until = excluded.until, memory_limit_bytes = $6, disk_limit_percent = $8,
                memory_used_bytes = greatest(old.memory_used_bytes, $5), disk_used_percent = greatest(old.disk_used_percent, $7)";
        let params: Params = &[
            &self.cluster.0,
            &node_id,
            &settings.busy_interval().as_secs_f64(),
            &(settings.ha_interval().as_secs_f64() * 1.5 + 1.0),
            &gauges.memory_used_bytes,
            &gauges.memory_limit_bytes,
            &gauges.disk_used_percent,
            &gauges.disk_limit_percent,
        ];
        self.transaction.execute(sql, params).await.map(drop)
    }
}
