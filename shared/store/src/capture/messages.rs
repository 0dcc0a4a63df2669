//! Captured messages. A copy that is delivered twice is stored once.

use std::ops::Range;

use brokerdeck_model::capture::{CaptureDefinition, Specimen};
use brokerdeck_model::id::CaptureId;
use brokerdeck_model::message::match_key;
use brokerdeck_model::search::Criteria;
use brokerdeck_model::text::storable;
use chrono::{DateTime, Utc};
use tokio_postgres::Row;

use crate::claim::Fenced;
use crate::connect::{Params, Reader};
use crate::error::Result;

/// About what PostgreSQL adds to each message, with its indexes.
const ROW_BYTES: i64 = 400;
/// Bounds the memory of a page or of one step of a search.
const MAX_READ_BYTES: i64 = 32 << 20;

/// The messages of a range of ids that may be hits.
pub struct CapturedWindow {
    /// Newest first.
    pub candidates: Vec<Specimen>,
    /// The lowest id that was looked at.
    pub reached: i64,
    /// Those with a cut body that the criteria may have missed.
    pub cut_count: i64,
}

impl Reader {
    /// Newest first. The flag says whether there are more.
    pub async fn captured_page(
        &self,
        capture: CaptureId,
        address: Option<&str>,
        before: i64,
        limit: usize,
    ) -> Result<(Vec<Specimen>, bool)> {
        let condition = "capture_id = $1 AND id < $3 AND ($4::text IS NULL OR address = $4)";
        self.newest(condition, &[&capture.0, &(limit as i64 + 1), &before, &address.map(storable)], limit)
            .await
    }

    /// Oldest first.
    pub async fn captured_by_ids(&self, capture: CaptureId, ids: &[i64]) -> Result<Vec<Specimen>> {
        let sql = "SELECT * FROM captured_message WHERE capture_id = $1 AND id = ANY($2) AND keep_until > now() ORDER BY id";
        self.connection().await?.query_afresh(sql, &[&capture.0, &ids]).await?.iter().map(specimen).collect()
    }

    /// Oldest first, and without their bodies.
    pub async fn captured_after(
        &self,
        capture: CaptureId,
        after: i64,
        limit: usize,
    ) -> Result<Vec<Specimen>> {
        let sql =
            "SELECT id, node_id, copy_id, copy_expiry, address, arrived_at, envelope, NULL::bytea AS body
                   FROM captured_message WHERE capture_id = $1 AND id > $2 ORDER BY id LIMIT $3";
        self.connection()
            .await?
            .query(sql, &[&capture.0, &after, &(limit as i64)])
            .await?
            .iter()
            .map(specimen)
            .collect()
    }

    /// The latest sightings of the messages with these ids.
    pub async fn captured_by_keys(
        &self,
        capture: CaptureId,
        keys: &[String],
        limit: usize,
    ) -> Result<Vec<Specimen>> {
        let params: Params = &[&capture.0, &(limit as i64), &keys];
        Ok(self.newest("capture_id = $1 AND message_key = ANY($3)", params, limit).await?.0)
    }

    pub async fn captured_search(
        &self,
        capture: CaptureId,
        criteria: &Criteria,
        ids: Range<i64>,
        limit: usize,
    ) -> Result<CapturedWindow> {
        const HEADERS: &str = "capture_id = $1 AND id >= $3 AND id < $4
            AND ($5::text IS NULL OR message_key = $5) AND ($6::text IS NULL OR correlation_key = $6)
            AND ($7::timestamptz IS NULL OR arrived_at >= $7) AND ($8::timestamptz IS NULL OR arrived_at < $8)";
        const TEXT: &str = "$9::text IS NULL OR strpos(lower(concat(envelope, correlation_key, encode(body, 'escape')) COLLATE \"C\"), $9) > 0";
        let Criteria { message_key, correlation_key, from, to, .. } = criteria;
        let (more, hint) = (limit as i64 + 1, criteria.hint());
        let params: Params =
            &[&capture.0, &more, &ids.start, &ids.end, message_key, correlation_key, from, to, &hint];
        let (candidates, has_more) = self.newest(&format!("{HEADERS} AND ({TEXT})"), params, limit).await?;
        let reached = candidates.last().filter(|_| has_more).map_or(ids.start, |last| last.id);
        let mut cut_count = 0;
        if criteria.needs_body() {
            let sql = format!(
                "SELECT count(*) FROM captured_message WHERE {HEADERS} AND id >= $2 AND is_cut AND NOT ({TEXT})"
            );
            let params = [&[params[0], &reached], &params[2..]].concat();
            cut_count = self.connection().await?.query_one(&sql, &params).await?.try_get(0)?;
        }
        Ok(CapturedWindow { candidates, reached, cut_count })
    }

    /// `$2` is the most rows to look at. It ends sooner at `MAX_READ_BYTES`.
    async fn newest(
        &self,
        condition: &str,
        params: Params<'_>,
        limit: usize,
    ) -> Result<(Vec<Specimen>, bool)> {
        let sql = format!(
            "SELECT * FROM (
                 SELECT *, count(*) OVER () AS found, coalesce(sum(octet_length(envelope) + coalesce(octet_length(body), 0))
                     OVER (ORDER BY id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0) AS bytes_before
                 FROM (SELECT * FROM captured_message WHERE {condition} AND keep_until > now() ORDER BY id DESC LIMIT $2) page
             ) sized WHERE bytes_before < {MAX_READ_BYTES} ORDER BY id DESC"
        );
        let rows = self.connection().await?.query_afresh(&sql, params).await?;
        let found: i64 = rows.first().map_or(Ok(0), |row| row.try_get("found"))?;
        let specimens = rows.iter().take(limit).map(specimen).collect::<Result<Vec<_>>>()?;
        let has_more = found > specimens.len() as i64;
        Ok((specimens, has_more))
    }
}

impl Fenced {
    /// Then removes the oldest that are over the quota. A deleted capture takes nothing.
    pub async fn captured_append(
        &self,
        capture: CaptureId,
        definition: &CaptureDefinition,
        batch: &[Specimen],
    ) -> Result<()> {
        let lock = "SELECT FROM capture WHERE id = $1 AND NOT is_deleted FOR NO KEY UPDATE";
        if self.transaction.query_opt(lock, &[&capture.0]).await?.is_none() {
            return Ok(());
        }
        let sql = "
            WITH fresh AS (
                SELECT DISTINCT ON (copy_id, copy_expiry, node_id) *, octet_length(envelope) + coalesce(octet_length(body), 0) + $3::bigint AS bytes
                FROM unnest($4::bigint[], $5::bigint[], $6::timestamptz[], $7::boolean[], $8::text[], $9::text[], $10::text[],
                            $11::text[], $12::text[], $13::bytea[]) WITH ORDINALITY
                    AS batch (copy_id, copy_expiry, arrived_at, is_cut, node_id, address, message_key, correlation_key, envelope, body, number)
                WHERE (SELECT true FROM captured_message known WHERE capture_id = $1 AND known.copy_id = batch.copy_id
                           AND known.copy_expiry = batch.copy_expiry AND known.node_id = batch.node_id) IS NULL
            ), stored AS (
                INSERT INTO captured_message
                SELECT $1, last_id + row_number() OVER arrival, total_bytes + sum(bytes) OVER arrival - bytes, copy_id, copy_expiry,
                       arrived_at, now() + make_interval(hours => $2), is_cut, node_id, address, message_key, correlation_key, envelope, body
                FROM fresh, capture WHERE capture.id = $1 WINDOW arrival AS (ORDER BY number)
            )
            UPDATE capture SET last_id = last_id + (SELECT count(*) FROM fresh),
                               total_bytes = total_bytes + (SELECT coalesce(sum(bytes), 0) FROM fresh)
            WHERE id = $1 RETURNING total_bytes";
        fn column<'a, T>(batch: &'a [Specimen], read: impl Fn(&'a Specimen) -> T) -> Vec<T> {
            batch.iter().map(read).collect()
        }
        let key = |id: Option<String>| id.as_deref().map(match_key);
        let (message_keys, correlation_keys): (Vec<_>, Vec<_>) = batch
            .iter()
            .map(Specimen::head)
            .map(|head| (key(head.message_id()), key(head.correlation_id())))
            .unzip();
        let envelopes = batch
            .iter()
            .map(|one| serde_json::to_string(&one.envelope))
            .collect::<serde_json::Result<Vec<_>>>()?;
        let params: Params = &[
            &capture.0,
            &definition.retention_hours.cast_signed(),
            &ROW_BYTES,
            &column(batch, |one| one.copy_id),
            &column(batch, |one| one.copy_expiry),
            &column(batch, |one| one.arrived_at),
            &column(batch, |one| one.body.as_ref().map_or(0, Vec::len) < one.envelope.body_bytes),
            &column(batch, |one| &one.node),
            &column(batch, |one| &one.address),
            &message_keys,
            &correlation_keys,
            &envelopes,
            &column(batch, |one| one.body.as_deref()),
        ];
        let total_bytes: i64 = self.transaction.query_one(sql, params).await?.try_get(0)?;
        match total_bytes - (i64::from(definition.quota_megabytes) << 20) {
            excess @ 1.. => {
                self.remove_until(capture, "start_offset >= $2", &[&capture.0, &excess], true).await
            }
            _ => Ok(()),
        }
    }

    /// Removes what an expectation has read, once no verdict can want its bodies for the sample.
    pub async fn captured_release(
        &self,
        capture: CaptureId,
        last_read: i64,
        before: DateTime<Utc>,
    ) -> Result<()> {
        self.remove_until(capture, "(id > $2 OR arrived_at >= $3)", &[&capture.0, &last_read, &before], false)
            .await
    }

    /// Removes the messages before the first that meets the condition.
    async fn remove_until(
        &self,
        capture: CaptureId,
        condition: &str,
        params: Params<'_>,
        is_eviction: bool,
    ) -> Result<()> {
        self.transaction
            .execute("SELECT FROM capture WHERE id = $1 FOR NO KEY UPDATE", &[&capture.0])
            .await?;
        let sql = format!(
            "WITH cut AS (
                 SELECT first_id, coalesce((SELECT id FROM captured_message WHERE capture_id = $1 AND id >= first_id AND {condition}
                                            ORDER BY id LIMIT 1), last_id + 1) AS kept_id
                 FROM capture WHERE id = $1
             ), removed AS (
                 DELETE FROM captured_message
                 WHERE capture_id = $1 AND id >= (SELECT first_id FROM cut) AND id < (SELECT kept_id FROM cut) RETURNING keep_until
             )
             UPDATE capture SET first_id = (SELECT kept_id FROM cut),
                 evicted_count = evicted_count + (SELECT count(*) FROM removed WHERE {is_eviction} AND keep_until > now())
             WHERE id = $1"
        );
        self.transaction.execute(&sql, params).await.map(drop)
    }
}

fn specimen(row: &Row) -> Result<Specimen> {
    Ok(Specimen {
        id: row.try_get("id")?,
        node: row.try_get("node_id")?,
        copy_id: row.try_get("copy_id")?,
        copy_expiry: row.try_get("copy_expiry")?,
        address: row.try_get("address")?,
        arrived_at: row.try_get("arrived_at")?,
        envelope: serde_json::from_str(row.try_get("envelope")?)?,
        body: row.try_get("body")?,
    })
}
