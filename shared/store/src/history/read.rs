//! What charts are made from.

use std::ops::Range;

use brokerdeck_model::audit::AuditEntry;
use brokerdeck_model::history::{Axis, Change, Changes, Figures, Markers, NodePeaks, Span};
use brokerdeck_model::id::{ClusterId, SourceId};
use brokerdeck_model::queue::{Freshness, Rates};
use brokerdeck_model::text::{excerpt, storable};
use chrono::{DateTime, Utc};
use tokio_postgres::Row;

use super::span;
use crate::audit::{MAX_TARGET_CHARS, entry};
use crate::connect::{Params, Reader};
use crate::error::{Error, Result};
use crate::queue::FRESHNESS;

/// A broker that has flapped more often than this loses its oldest history first.
const MAX_SPANS: usize = 20_000;

/// Blocks, and the samples that are not packed yet in the same shape; of each, also the last before the window.
/// One statement, so that an hour which is being packed is seen once or twice, but not missed.
const CHANGES: &str = "
    WITH wanted AS MATERIALIZED (
        SELECT place::int, metric_series($1, name) AS series FROM unnest($2::text[]) WITH ORDINALITY names (name, place)
    )
    SELECT place, source.id, block.*
    FROM wanted CROSS JOIN unnest($3::int[], $4::timestamptz[]) source (id, since) CROSS JOIN LATERAL (
        (SELECT hour, millis, message_count, delivering_count, consumer_count, in_rate, out_rate, freshness
         FROM metric_block WHERE series = wanted.series AND source_id = source.id
             AND hour > since - interval '1 hour' AND hour <= $5::timestamptz - interval '1 hour'
         ORDER BY hour DESC LIMIT 1)
        UNION ALL
        SELECT hour, millis, message_count, delivering_count, consumer_count, in_rate, out_rate, freshness
        FROM metric_block WHERE series = wanted.series AND source_id = source.id
            AND hour > $5::timestamptz - interval '1 hour' AND hour < $6
        UNION ALL
        (SELECT at, '{0}', ARRAY[message_count], ARRAY[delivering_count], ARRAY[consumer_count],
                ARRAY[in_rate], ARRAY[out_rate], ARRAY[freshness]
         FROM metric_sample WHERE series = wanted.series AND source_id = source.id AND at >= since AND at < $5
         ORDER BY at DESC LIMIT 1)
        UNION ALL
        SELECT $5, array_agg(round(date_part('epoch', at - $5) * 1000)::int), array_agg(message_count),
               array_agg(delivering_count), array_agg(consumer_count), array_agg(in_rate), array_agg(out_rate),
               array_agg(freshness)
        FROM metric_sample WHERE series = wanted.series AND source_id = source.id AND at >= $5 AND at < $6
        HAVING count(*) > 0
    ) block";

impl Reader {
    /// In time order.
    pub async fn span_list(&self, cluster: ClusterId) -> Result<Vec<Span>> {
        let sql = format!(
            "SELECT * FROM metric_coverage WHERE cluster_id = $1 ORDER BY first_at DESC LIMIT {MAX_SPANS}"
        );
        self.connection().await?.query(&sql, &[&cluster.0]).await?.iter().rev().map(span).collect()
    }

    /// For each of `queues`. The window begins on a whole millisecond.
    pub async fn change_list(
        &self,
        cluster: ClusterId,
        queues: &[String],
        sources: &[(SourceId, DateTime<Utc>)],
        window: &Range<DateTime<Utc>>,
    ) -> Result<Vec<Changes>> {
        let names = Vec::from_iter(queues.iter().map(|name| storable(name)));
        let (ids, since): (Vec<_>, Vec<_>) = sources.iter().map(|(source, since)| (source.0, *since)).unzip();
        let params: Params = &[&cluster.0, &names, &ids, &since, &window.start, &window.end];
        let mut found = vec![Changes::new(); queues.len()];
        for row in self.connection().await?.query(CHANGES, params).await? {
            let queue = &mut found[row.try_get::<_, i32>(0)? as usize - 1];
            unpack(&row, queue.entry(SourceId(row.try_get(1)?)).or_default())?;
        }
        found
            .iter_mut()
            .flat_map(Changes::values_mut)
            .for_each(|changes| changes.sort_by_key(|change| change.at));
        Ok(found)
    }

    /// At most one for each node and step.
    pub async fn node_peak_list(
        &self,
        cluster: ClusterId,
        axis: &Axis,
        now: DateTime<Utc>,
    ) -> Result<Vec<NodePeaks>> {
        // A slot is at most an hour long, and its last answer stands for under ten minutes.
        let sql = "
            SELECT node_id, min(first_at), least(max(until), $5), max(memory_used_bytes)::float8, max(memory_limit_bytes)::float8,
                   round(max(disk_used_percent)::numeric, 2)::float8, round(max(disk_limit_percent)::numeric, 2)::float8
            FROM node_sample
            WHERE cluster_id = $1 AND slot > to_timestamp($2) - interval '70 minutes' AND slot < to_timestamp($3)
              AND until > to_timestamp($2)
            GROUP BY node_id, floor(date_part('epoch', first_at) / $4)";
        // PostgreSQL's times do not reach as far as an axis can.
        let [from, to] = [axis.from, axis.to].map(|time| time.timestamp().max(0) as f64);
        let params: Params = &[&cluster.0, &from, &to, &(axis.step_seconds as f64), &now];
        let peaks = |row: &Row| {
            Ok(NodePeaks {
                node: row.try_get(0)?,
                from: row.try_get(1)?,
                until: row.try_get(2)?,
                values: [row.try_get(3)?, row.try_get(4)?, row.try_get(5)?, row.try_get(6)?],
            })
        };
        self.connection().await?.query(sql, params).await?.iter().map(peaks).collect()
    }

    /// What was, or may have been, done to a cluster or to one of its queues. Newest first, and one over the limit.
    pub async fn audit_actions(
        &self,
        cluster: ClusterId,
        queue: Option<&str>,
        axis: &Axis,
    ) -> Result<Vec<AuditEntry>> {
        // `MessageSelection::describe` writes a target as `queue[ to queue][, which messages][, on node]`.
        let sql = "
            SELECT *, to_json(outcome) AS outcome_json, to_json(error_code) AS error_code_json FROM audit
            WHERE cluster_id = $1 AND started_at >= $2 AND started_at < $3
              AND NOT dry_run AND outcome IN ('succeeded', 'partial', 'unknown')
              AND action <> 'queues.refresh' AND split_part(action, '.', 1) NOT IN ('alert_rule', 'alerts', 'silence', 'finding')
              AND ($4::text IS NULL
                   OR split_part(action, '.', 1) IN ('queue', 'messages', 'run') AND target = $4
                   OR action IN ('messages.move', 'messages.retry', 'messages.replay', 'messages.delete', 'messages.expire',
                                 'messages.purge', 'messages.park')
                      AND starts_with(target, $4 || ', ')
                   OR action = 'messages.move'
                      AND (starts_with(target, $4 || ' to ') OR strpos(target || ', ', ' to ' || $4 || ', ') > 0))
            ORDER BY started_at DESC LIMIT $5";
        let (from, queue) =
            (axis.from.max(DateTime::UNIX_EPOCH), queue.map(|name| excerpt(name, MAX_TARGET_CHARS)));
        let params: Params = &[&cluster.0, &from, &axis.to, &queue, &(Markers::LIMIT as i64 + 1)];
        self.connection().await?.query(sql, params).await?.iter().map(entry).collect()
    }
}

fn unpack(row: &Row, changes: &mut Vec<Change>) -> Result<()> {
    let start = row.try_get::<_, DateTime<Utc>>(2)?.timestamp_millis();
    let (millis, depths): (Vec<i32>, Vec<i64>) = (row.try_get(3)?, row.try_get(4)?);
    let (delivering, consumers): (Vec<i32>, Vec<i32>) = (row.try_get(5)?, row.try_get(6)?);
    let (incoming, outgoing): (Vec<Option<f32>>, Vec<Option<f32>>) = (row.try_get(7)?, row.try_get(8)?);
    let freshness: Vec<i16> = row.try_get(9)?;
    let lengths =
        [depths.len(), delivering.len(), consumers.len(), incoming.len(), outgoing.len(), freshness.len()];
    if lengths != [millis.len(); 6] {
        return Err(Error::Other("a block of history has arrays of different lengths".into()));
    }
    changes.extend((0..millis.len()).map(|index| Change {
        at: start + i64::from(millis[index]),
        figures: Figures {
            message_count: depths[index],
            delivering_count: delivering[index].into(),
            consumer_count: consumers[index].into(),
            rates:
                incoming[index].zip(outgoing[index]).map(|(incoming, outgoing)| Rates { incoming, outgoing }),
        },
        freshness: FRESHNESS.get(freshness[index] as usize).copied().unwrap_or(Freshness::Missing),
    }));
    Ok(())
}
