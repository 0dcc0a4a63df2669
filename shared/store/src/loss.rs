//! The ledger of lost messages.

use brokerdeck_model::diagnosis::{Loss, LossKind, RECENT_LOSS};
use brokerdeck_model::id::ClusterId;
use tokio_postgres::types::Json;

use crate::claim::Fenced;
use crate::connect::{Params, Reader};
use crate::error::Result;

/// Bounds the findings that losses make.
const MAX_RECENT: i64 = 500;

impl Reader {
    /// Newest first.
    pub async fn loss_list(
        &self,
        cluster: ClusterId,
        kind: Option<LossKind>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<Vec<(i64, Loss)>> {
        let sql = "SELECT loss, id FROM lost_message
                   WHERE cluster_id = $1 AND id < $2 AND ($3::jsonb IS NULL OR loss -> 'kind' = $3) ORDER BY id DESC LIMIT $4";
        let params: Params = &[&cluster.0, &before.unwrap_or(i64::MAX), &kind.map(Json), &(limit as i64)];
        let rows = self.connection().await?.query(sql, params).await?;
        rows.iter().map(|row| Ok((row.try_get(1)?, row.try_get::<_, Json<_>>(0)?.0))).collect()
    }

    /// An entry grows for `RECENT_LOSS` after it is opened, and is recent for as long again.
    pub async fn loss_list_recent(&self, cluster: ClusterId) -> Result<Vec<Loss>> {
        let sql = "SELECT loss FROM lost_message WHERE cluster_id = $1 AND opened_at > now() - make_interval(secs => $2)
                   ORDER BY id DESC LIMIT $3";
        self.losses(sql, &[&cluster.0, &(RECENT_LOSS * 2).as_seconds_f64(), &MAX_RECENT]).await
    }

    /// The latest entry for each of the brokers' counters.
    pub async fn loss_list_counted(&self, cluster: ClusterId) -> Result<Vec<Loss>> {
        let sql = "SELECT DISTINCT ON (subject) loss FROM lost_message WHERE cluster_id = $1 AND loss ->> 'counter' IS NOT NULL
                   ORDER BY subject, id DESC";
        self.losses(sql, &[&cluster.0]).await
    }

    async fn losses(&self, sql: &str, params: Params<'_>) -> Result<Vec<Loss>> {
        let rows = self.connection().await?.query(sql, params).await?;
        rows.iter().map(|row| Ok(row.try_get::<_, Json<_>>(0)?.0)).collect()
    }
}

impl Fenced {
    /// A loss joins its subject's latest entry if that began lately, so that a steady leak is a line an hour.
    pub async fn loss_append(&self, losses: &[Loss]) -> Result<()> {
        let sql = "
            WITH given AS (
                SELECT loss, hashtextextended(concat_ws(' ', loss -> 'kind', loss -> 'nodeId', loss -> 'address', loss -> 'queue'), 0) AS subject
                FROM unnest($2::jsonb[]) AS loss
            ), paired AS (
                SELECT given.*, latest.id FROM given LEFT JOIN LATERAL (
                    SELECT id, loss FROM lost_message WHERE cluster_id = $1 AND subject = given.subject ORDER BY id DESC LIMIT 1
                ) latest ON given.loss ->> 'counter' IS NOT NULL
                    AND (latest.loss ->> 'from')::timestamptz > (given.loss ->> 'to')::timestamptz - make_interval(secs => $3)
            ), grown AS (
                UPDATE lost_message old SET counted_at = now(), loss = paired.loss || jsonb_build_object(
                    'from', old.loss -> 'from',
                    'count', (old.loss -> 'count')::bigint + (paired.loss -> 'count')::bigint,
                    'estimated', (old.loss -> 'estimated')::bool OR (paired.loss -> 'estimated')::bool)
                FROM paired WHERE old.id = paired.id
            )
            INSERT INTO lost_message (cluster_id, subject, loss) SELECT $1, subject, loss FROM paired WHERE id IS NULL";
        if !losses.is_empty() {
            let params: Params =
                &[&self.cluster.0, &Vec::from_iter(losses.iter().map(Json)), &RECENT_LOSS.as_seconds_f64()];
            self.transaction.execute(sql, params).await?;
        }
        Ok(())
    }
}
