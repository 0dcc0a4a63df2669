//! A cluster's broker events, numbered without gaps.

use std::ops::Range;

use brokerdeck_model::event::{BrokerEvent, EventLog, EventQuery, SUBSCRIPTION_STARTED};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::settings::Settings;
use brokerdeck_model::text::storable;
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use crate::claim::Fenced;
use crate::connect::{Params, Reader};
use crate::error::Result;

/// Keeps each transaction short.
const MAX_REMOVED: i64 = 20_000;

impl Reader {
    /// With the id of the oldest event that is kept, which is past the last if none is.
    pub async fn event_log(&self, cluster: ClusterId) -> Result<(EventLog, i64)> {
        let sql = "SELECT last_id, dropped_count, outage_count,
                          coalesce((SELECT min(id) FROM broker_event WHERE cluster_id = $1), last_id + 1)
                   FROM event_log WHERE cluster_id = $1";
        let Some(row) = self.connection().await?.query_opt(sql, &[&cluster.0]).await? else {
            return Ok((EventLog::default(), 1));
        };
        Ok((
            EventLog {
                last_id: row.try_get(0)?,
                dropped_count: row.try_get(1)?,
                outage_count: row.try_get(2)?,
            },
            row.try_get(3)?,
        ))
    }

    /// Oldest first.
    pub async fn event_range(&self, cluster: ClusterId, ids: Range<i64>) -> Result<Vec<BrokerEvent>> {
        let sql =
            "SELECT id, event FROM broker_event WHERE cluster_id = $1 AND id >= $2 AND id < $3 ORDER BY id";
        self.connection()
            .await?
            .query(sql, &[&cluster.0, &ids.start, &ids.end])
            .await?
            .iter()
            .map(event)
            .collect()
    }

    /// Newest first: up to `each` for each of the connections, among the latest `among`.
    pub async fn event_list_by_connection(
        &self,
        cluster: ClusterId,
        connections: &[&str],
        each: i64,
        among: i64,
    ) -> Result<Vec<BrokerEvent>> {
        let sql = "SELECT id, event FROM (
                       SELECT id, event, row_number() OVER (PARTITION BY event ->> 'connectionId' ORDER BY id DESC) AS number
                       FROM broker_event
                       WHERE cluster_id = $1 AND id > (SELECT last_id FROM event_log WHERE cluster_id = $1) - $4
                         AND event ->> 'connectionId' = ANY($2)
                   ) found WHERE number <= $3 ORDER BY id DESC";
        self.connection()
            .await?
            .query(sql, &[&cluster.0, &connections, &each, &among])
            .await?
            .iter()
            .map(event)
            .collect()
    }

    /// Newest first. The query's `node` must be an id.
    pub async fn event_search(
        &self,
        cluster: ClusterId,
        query: &EventQuery,
        ids: Range<i64>,
        limit: usize,
    ) -> Result<Vec<BrokerEvent>> {
        let sql = "
            SELECT id, event FROM broker_event
            WHERE cluster_id = $1 AND id >= $2 AND id < $3
              AND (cardinality($4::text[]) = 0 OR event ->> 'type' = ANY($4) OR split_part(event ->> 'type', '_', 1) = ANY($4))
              AND ($5::text IS NULL OR event ->> 'node' = $5)
              AND ($6::text IS NULL OR event ->> 'address' = $6)
              AND ($7::text IS NULL OR event ->> 'queue' = $7)
              AND ($8::text IS NULL OR strpos(lower(concat_ws(E'\\n',
                       event ->> 'address', event ->> 'queue', event ->> 'name', event ->> 'sessionId', event ->> 'connectionId',
                       event ->> 'clientId', event ->> 'user', event ->> 'remoteAddress')), lower(trim($8))) > 0)
              AND ($9::timestamptz IS NULL OR (event ->> 'at')::timestamptz >= $9)
              AND ($10::timestamptz IS NULL OR (event ->> 'at')::timestamptz < $10)
            ORDER BY id DESC LIMIT $11";
        let [node, address, queue, text] = [&query.node, &query.address, &query.queue, &query.q]
            .map(|typed| typed.as_deref().filter(|text| !text.is_empty()).map(storable));
        let params: Params = &[
            &cluster.0,
            &ids.start,
            &ids.end,
            &query.kinds(),
            &node,
            &address,
            &queue,
            &text,
            &query.from,
            &query.to,
            &(limit as i64),
        ];
        self.connection().await?.query(sql, params).await?.iter().map(event).collect()
    }
}

impl Fenced {
    pub async fn event_append(&self, events: &[BrokerEvent], dropped: i64) -> Result<()> {
        let sql = "
            WITH log AS (
                INSERT INTO event_log AS log VALUES (
                    $1, cardinality($2::jsonb[]), $3,
                    (SELECT count(*) - count(DISTINCT node) FROM unnest($4::text[]) AS node),
                    array(SELECT DISTINCT unnest($4))
                )
                ON CONFLICT (cluster_id) DO UPDATE SET
                    last_id = log.last_id + excluded.last_id,
                    dropped_count = log.dropped_count + excluded.dropped_count,
                    outage_count = log.outage_count + excluded.outage_count
                        + (SELECT count(*) FROM unnest(excluded.nodes) AS node WHERE node = ANY(log.nodes)),
                    nodes = array(SELECT DISTINCT unnest(log.nodes || excluded.nodes))
                RETURNING last_id
            )
            INSERT INTO broker_event (cluster_id, id, event)
            SELECT $1, last_id - cardinality($2) + number, event FROM log, unnest($2) WITH ORDINALITY AS batch (event, number)";
        let started = Vec::from_iter(
            events
                .iter()
                .filter(|event| event.kind == SUBSCRIPTION_STARTED)
                .filter_map(|event| event.node.as_ref()),
        );
        self.transaction
            .execute(sql, &[&self.cluster.0, &Vec::from_iter(events.iter().map(Json)), &dropped, &started])
            .await
            .map(drop)
    }

    /// Removes a batch of the oldest that are past their time or number. Returns whether more may be.
    pub async fn event_expire(&self, settings: &Settings) -> Result<bool> {
        let sql = "DELETE FROM broker_event
                   WHERE cluster_id = $1 AND id < (SELECT min(id) FROM broker_event WHERE cluster_id = $1) + $2
                     AND (stored_at < now() - make_interval(hours => $3)
                          OR id <= (SELECT last_id FROM event_log WHERE cluster_id = $1) - $4)";
        let params: Params = &[
            &self.cluster.0,
            &MAX_REMOVED,
            &settings.event_retention_hours().cast_signed(),
            &settings.max_events(),
        ];
        Ok(self.transaction.execute(sql, params).await? == MAX_REMOVED.unsigned_abs())
    }
}

pub(crate) fn event(row: &Row) -> Result<BrokerEvent> {
    Ok(BrokerEvent { id: row.try_get(0)?, ..row.try_get::<_, Json<_>>(1)?.0 })
}
