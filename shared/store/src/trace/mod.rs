//! Expectations, and what is shown of their flows.

mod correlate;

use std::ops::Range;

use brokerdeck_model::history::Axis;
use brokerdeck_model::id::{CaptureId, ClusterId};
use brokerdeck_model::message::match_key;
use brokerdeck_model::text::given;
use brokerdeck_model::trace::{
    ExpectationRecord, FlowDetail, FlowListQuery, OutcomeCounts, Percentiles, StepFigures, TraceFigures,
    TraceState, TraceSummary, TracedFlow,
};
use chrono::{DateTime, TimeDelta, Utc};
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::audit::Change;
use crate::connect::{Params, Reader};
use crate::error::Result;

impl Reader {
    /// Oldest first.
    pub async fn expectation_list(&self, cluster: ClusterId) -> Result<Vec<ExpectationRecord>> {
        let sql = "SELECT * FROM expectation WHERE cluster_id = $1 ORDER BY created_at";
        let record = |row: &Row| {
            Ok(ExpectationRecord {
                id: CaptureId(row.try_get("id")?),
                definition: row.try_get::<_, Json<_>>("definition")?.0,
                created_at: row.try_get("created_at")?,
                created_by: row.try_get("created_by")?,
                progress: row.try_get::<_, Json<_>>("progress")?.0,
            })
        };
        self.connection().await?.query(sql, &[&cluster.0]).await?.iter().map(record).collect()
    }

    pub async fn trace_recent(
        &self,
        expectation: &ExpectationRecord,
        now: DateTime<Utc>,
    ) -> Result<TraceFigures> {
        let (id, definition) = (expectation.id, expectation.definition.clone());
        let since = TraceFigures::start(&definition, now);
        let (figures, _) =
            self.trace_figures(id, since..now + TimeDelta::minutes(1), i64::from(i32::MAX)).await?;
        Ok(TraceFigures { id, definition, since, figures })
    }

    /// Of each of the cluster's expectations that has taps.
    pub async fn trace_recent_list(
        &self,
        cluster: ClusterId,
        now: DateTime<Utc>,
    ) -> Result<Vec<TraceFigures>> {
        let mut all = Vec::new();
        for expectation in self.expectation_list(cluster).await?.iter().filter(|one| one.definition.taps) {
            all.push(self.trace_recent(expectation, now).await?);
        }
        Ok(all)
    }

    pub async fn trace_summary(&self, id: CaptureId, axis: Axis) -> Result<TraceSummary> {
        // PostgreSQL's times do not reach as far back as an axis can. A step begins at the epoch, so whole ones are skipped.
        let from = axis.from.max(DateTime::UNIX_EPOCH);
        let skipped = ((from - axis.from).num_seconds() / axis.step_seconds) as usize;
        let (total, found) = self.trace_figures(id, from..axis.to, axis.step_seconds).await?;
        let mut steps = vec![StepFigures::default(); axis.points];
        for (index, figures) in found {
            if let Some(step) = steps.get_mut(skipped + index) {
                *step = figures;
            }
        }
        let sql = "SELECT min(started_at) FROM trace_flow WHERE capture_id = $1";
        let kept_since = self.connection().await?.query_one(sql, &[&id.0]).await?.try_get(0)?;
        Ok(TraceSummary { axis, total, steps, kept_since })
    }

    /// Newest first.
    pub async fn trace_flow_list(
        &self,
        id: CaptureId,
        query: &FlowListQuery,
        before: Option<(DateTime<Utc>, i64)>,
        limit: usize,
    ) -> Result<Vec<TracedFlow>> {
        let sql = "SELECT flow FROM trace_flow
                   WHERE capture_id = $1 AND state IS NOT NULL AND ($2::text IS NULL OR state = $2)
                     AND ($3::text IS NULL OR $3 IN (message_key, correlation_key)) AND ($4::bigint IS NULL OR latency_millis >= $4)
                     AND ($5::timestamptz IS NULL OR started_at >= $5) AND ($6::timestamptz IS NULL OR started_at < $6)
                     AND ($7::timestamptz IS NULL OR (started_at, id) < ($7, $8))
                     AND (NOT $10 OR state IN ('TIMED_OUT', 'RESPONDER_DROPPED') OR is_late)
                   ORDER BY started_at DESC, id DESC LIMIT $9";
        let (before_start, before_id) = before.unzip();
        let params: Params = &[
            &id.0,
            &query.state.map(TraceState::name),
            &given(&query.q).map(match_key),
            &query.min_latency_millis.map(i64::from),
            &query.from,
            &query.to,
            &before_start,
            &before_id,
            &(limit as i64),
            &query.missed_deadline,
        ];
        self.connection().await?.query_afresh(sql, params).await?.iter().map(flow).collect()
    }

    pub async fn trace_flow_find(&self, id: CaptureId, flow_id: i64) -> Result<Option<FlowDetail>> {
        let sql = "SELECT flow, request, reply FROM trace_flow
                   LEFT JOIN trace_sample ON (trace_sample.capture_id, flow_id) = (trace_flow.capture_id, id)
                   WHERE trace_flow.capture_id = $1 AND id = $2 AND trace_flow.state IS NOT NULL";
        let Some(row) = self.connection().await?.query_opt(sql, &[&id.0, &flow_id]).await? else {
            return Ok(None);
        };
        let sample = |column: usize| -> Result<_> {
            Ok(row.try_get::<_, Option<&str>>(column)?.map(serde_json::from_str).transpose()?)
        };
        Ok(Some(FlowDetail::new(flow(&row)?, [sample(1)?, sample(2)?])))
    }

    /// The total, and the steps that have any flows.
    async fn trace_figures(
        &self,
        id: CaptureId,
        range: Range<DateTime<Utc>>,
        step_seconds: i64,
    ) -> Result<(StepFigures, Vec<(usize, StepFigures)>)> {
        let sql = "
            SELECT step, percentile_disc(ARRAY[0.5, 0.95, 0.99, 1]) WITHIN GROUP (ORDER BY latency_millis) FILTER (WHERE NOT is_ambiguous),
                   ARRAY[count(*) FILTER (WHERE state = 'AWAITING_REPLY'), count(*) FILTER (WHERE state = 'COMPLETED'),
                         count(*) FILTER (WHERE is_late), count(*) FILTER (WHERE state = 'TIMED_OUT'),
                         count(*) FILTER (WHERE state = 'ORPHANED'), count(*) FILTER (WHERE state = 'RESPONDER_DROPPED'),
                         count(*) FILTER (WHERE state = 'ORPHANED_REPLY'), count(*) FILTER (WHERE state = 'UNKNOWN')]
            FROM (SELECT state, is_late, is_ambiguous, latency_millis, floor(date_part('epoch', started_at - $2) / $4::bigint)::int AS step
                  FROM trace_flow WHERE capture_id = $1 AND started_at >= $2 AND started_at < $3) flows
            GROUP BY ROLLUP (step)";
        let (mut total, mut steps) = (StepFigures::default(), Vec::new());
        for row in self
            .connection()
            .await?
            .query_afresh(sql, &[&id.0, &range.start, &range.end, &step_seconds])
            .await?
        {
            let latency = row.try_get::<_, Option<Vec<i64>>>(1)?.and_then(|values| values.try_into().ok());
            let [
                awaiting_reply,
                completed,
                late,
                timed_out,
                orphaned,
                responder_dropped,
                orphaned_reply,
                unknown,
            ] = row.try_get::<_, Vec<i64>>(2)?.try_into().unwrap_or_default();
            let figures = StepFigures::new(
                OutcomeCounts {
                    awaiting_reply,
                    completed,
                    late,
                    timed_out,
                    orphaned,
                    responder_dropped,
                    orphaned_reply,
                    unknown,
                },
                latency.map(|[p50, p95, p99, max]: [i64; 4]| Percentiles { p50, p95, p99, max }),
            );
            match row.try_get::<_, Option<i32>>(0)? {
                Some(step) => steps.push((step as usize, figures)),
                None => total = figures,
            }
        }
        Ok((total, steps))
    }
}

impl Change {
    pub async fn expectation_insert(
        &self,
        cluster: ClusterId,
        expectation: &ExpectationRecord,
    ) -> Result<()> {
        let ExpectationRecord { id, definition, created_at, created_by, progress } = expectation;
        let params: Params = &[&id.0, &cluster.0, created_at, created_by, &Json(definition), &Json(progress)];
        self.transaction
            .execute("INSERT INTO expectation VALUES ($1, $2, $3, $4, $5, $6)", params)
            .await
            .map(drop)
    }

    /// Its flows go with its capture.
    pub async fn expectation_delete(&self, id: CaptureId, at: DateTime<Utc>) -> Result<()> {
        self.transaction.execute("DELETE FROM expectation WHERE id = $1", &[&id.0]).await?;
        self.capture_end(id, at, true).await
    }
}

fn flow(row: &Row) -> Result<TracedFlow> {
    Ok(row.try_get::<_, Json<_>>(0)?.0)
}
