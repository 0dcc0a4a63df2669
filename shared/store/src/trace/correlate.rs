//! What the correlator reads and writes. Its place in the copies and the events commits with the flows that came of them.

use std::ops::Range;

use brokerdeck_model::event::BrokerEvent;
use brokerdeck_model::id::{CaptureId, ClusterId};
use brokerdeck_model::trace::{BodySample, HINT_KINDS, TraceProgress, TracedFlow, Wanted};
use chrono::{DateTime, TimeDelta, Utc};
use tokio_postgres::types::Json;

use super::flow;
use crate::claim::Fenced;
use crate::connect::{Params, Reader};
use crate::error::Result;

/// Many open requests may share one correlation id.
const MAX_CANDIDATES: i64 = 20_000;
const MAX_REMOVED: i64 = 20_000;

impl Reader {
    /// Oldest first.
    pub async fn trace_events(&self, cluster: ClusterId, ids: Range<i64>) -> Result<Vec<BrokerEvent>> {
        let sql = "SELECT id, event FROM broker_event
                   WHERE cluster_id = $1 AND id >= $2 AND id < $3 AND event ->> 'type' = ANY($4) ORDER BY id";
        let params: Params = &[&cluster.0, &ids.start, &ids.end, &&HINT_KINDS[..]];
        self.connection().await?.query(sql, params).await?.iter().map(crate::event::event).collect()
    }

    pub async fn trace_flow_candidates(&self, id: CaptureId, wanted: &Wanted) -> Result<Vec<TracedFlow>> {
        let sql = "
            (SELECT flow FROM trace_flow WHERE capture_id = $1 AND latency_millis IS NULL
                 AND (message_key = ANY($2) OR correlation_key = ANY($2) OR temporary_queue = ANY($3))
             ORDER BY due_at IS NULL, started_at LIMIT $6)
            UNION ALL
            (SELECT flow FROM trace_flow WHERE capture_id = $1 AND started_at >= $5 AND broker_id = ANY($4) LIMIT $6)";
        let params: Params =
            &[&id.0, &wanted.keys, &wanted.queues, &wanted.broker_ids, &wanted.since, &MAX_CANDIDATES];
        self.connection().await?.query_afresh(sql, params).await?.iter().map(flow).collect()
    }

    pub async fn trace_flow_due(
        &self,
        id: CaptureId,
        horizon: DateTime<Utc>,
        limit: usize,
    ) -> Result<Vec<TracedFlow>> {
        let sql =
            "SELECT flow FROM trace_flow WHERE capture_id = $1 AND due_at <= $2 ORDER BY due_at LIMIT $3";
        self.connection()
            .await?
            .query(sql, &[&id.0, &horizon, &(limit as i64)])
            .await?
            .iter()
            .map(flow)
            .collect()
    }
}

impl Fenced {
    /// False if the expectation has been deleted.
    pub async fn trace_progress_put(&self, id: CaptureId, progress: &TraceProgress) -> Result<bool> {
        let sql = "UPDATE expectation SET progress = $2 WHERE id = $1";
        Ok(self.transaction.execute(sql, &[&id.0, &Json(progress)]).await? == 1)
    }

    pub async fn trace_flow_put(&self, id: CaptureId, flows: &[TracedFlow], grace: TimeDelta) -> Result<()> {
        let sql = "
            INSERT INTO trace_flow
            SELECT $1, * FROM unnest($2::bigint[], $3::timestamptz[], $4::timestamptz[], $5::bigint[], $6::bigint[], $7::boolean[],
                                     $8::boolean[], $9::text[], $10::text[], $11::text[], $12::text[], $13::jsonb[])
            ON CONFLICT (capture_id, id) DO UPDATE SET
                (started_at, due_at, latency_millis, broker_id, is_late, is_ambiguous, state, message_key, correlation_key,
                 temporary_queue, flow) =
                (excluded.started_at, excluded.due_at, excluded.latency_millis, excluded.broker_id, excluded.is_late, excluded.is_ambiguous,
                 excluded.state, excluded.message_key, excluded.correlation_key, excluded.temporary_queue, excluded.flow)";
        fn column<'a, T>(flows: &'a [TracedFlow], read: impl Fn(&'a TracedFlow) -> T) -> Vec<T> {
            flows.iter().map(read).collect()
        }
        let params: Params = &[
            &id.0,
            &column(flows, |flow| flow.id),
            &column(flows, |flow| flow.started_at),
            &column(flows, |flow| flow.due_at(grace)),
            &column(flows, |flow| flow.latency_millis),
            &column(flows, TracedFlow::request_broker_id),
            &column(flows, |flow| flow.late),
            &column(flows, |flow| flow.ambiguous),
            &column(flows, |flow| flow.is_shown().then(|| flow.state.name())),
            &column(flows, TracedFlow::message_key),
            &column(flows, TracedFlow::correlation_key),
            &column(flows, TracedFlow::temporary_queue),
            &column(flows, Json),
        ];
        self.transaction.execute(sql, params).await.map(drop)
    }

    /// Each has a flow's request and reply. Only the latest `kept` in each state stay.
    pub async fn trace_sample_put(
        &self,
        id: CaptureId,
        samples: &[(&TracedFlow, [Option<BodySample>; 2])],
        kept: usize,
    ) -> Result<()> {
        let sql = "INSERT INTO trace_sample AS known SELECT $1, * FROM unnest($2::bigint[], $3::text[], $4::text[], $5::text[])
                   ON CONFLICT (capture_id, flow_id) DO UPDATE SET state = excluded.state,
                       request = coalesce(excluded.request, known.request), reply = coalesce(excluded.reply, known.reply)";
        let side = |index: usize| {
            let bodies = samples
                .iter()
                .map(|(_, bodies)| bodies[index].as_ref().map(serde_json::to_string).transpose());
            bodies.collect::<serde_json::Result<Vec<_>>>()
        };
        let (ids, states): (Vec<_>, Vec<_>) =
            samples.iter().map(|(flow, _)| (flow.id, flow.state.name())).unzip();
        self.transaction.execute(sql, &[&id.0, &ids, &states, &side(0)?, &side(1)?]).await?;
        let sql = "DELETE FROM trace_sample WHERE capture_id = $1 AND flow_id IN (
                       SELECT flow_id FROM (SELECT flow_id, row_number() OVER (PARTITION BY state ORDER BY flow_id DESC) AS number
                                            FROM trace_sample WHERE capture_id = $1) ranked WHERE number > $2)";
        self.transaction.execute(sql, &[&id.0, &(kept as i64)]).await.map(drop)
    }

    /// Removes a batch of the flows up to this id.
    pub async fn trace_flow_trim(&self, id: CaptureId, last_removed: i64) -> Result<()> {
        let sql = "DELETE FROM trace_flow WHERE capture_id = $1 AND id <= $2
                       AND id < (SELECT min(id) FROM trace_flow WHERE capture_id = $1) + $3";
        self.transaction.execute(sql, &[&id.0, &last_removed, &MAX_REMOVED]).await.map(drop)
    }
}
