use brokerdeck_model::channel::{Delivery, DeliveryQuery};
use brokerdeck_model::id::{ChannelId, ClusterId};
use tokio_postgres::Row;
use tokio_postgres::types::Json;

use super::IS_NEXT;
use crate::connect::{Params, Reader};
use crate::error::Result;

#[derive(Debug, Clone, Copy)]
pub struct Backlog {
    pub pending: i64,
    /// 0 with none.
    pub oldest_seconds: f64,
}

impl Reader {
    /// Newest first. With `visible`, only those of these clusters.
    pub async fn delivery_list(
        &self,
        query: &DeliveryQuery,
        visible: Option<&[ClusterId]>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<Vec<Delivery>> {
        let sql = format!(
            "SELECT delivery.id, channel_id, coalesce(channel.name, channel_name) AS channel_name, heading, firing_count,
                    resolved_count, to_json(state) AS state, attempts, last_error, delivery.created_at, finished_at,
                    CASE WHEN state = 'pending' AND {IS_NEXT}
                         THEN greatest(due_at, CASE WHEN lease_id IS NULL THEN lease_until END) END AS next_attempt_at
             FROM delivery LEFT JOIN channel ON channel.id = channel_id
             WHERE delivery.id < $1
               AND ($2::uuid IS NULL OR channel_id = $2)
               AND ($3::uuid IS NULL OR cluster_id = $3)
               AND ($4::json IS NULL OR state = $4 #>> '{{}}')
               AND ($5::uuid[] IS NULL OR cluster_id = ANY($5))
             ORDER BY delivery.id DESC LIMIT $6"
        );
        let params: Params = &[
            &before.unwrap_or(i64::MAX),
            &query.channel_id.map(|id| id.0),
            &query.cluster_id.map(|id| id.0),
            &query.state.map(Json),
            &visible.map(|ids| Vec::from_iter(ids.iter().map(|id| id.0))),
            &(limit as i64),
        ];
        self.connection().await?.query_afresh(&sql, params).await?.iter().map(delivery).collect()
    }

    pub async fn delivery_backlog(&self) -> Result<Backlog> {
        let sql = "SELECT count(*), coalesce(extract(epoch FROM now() - min(created_at)), 0)::float8
                   FROM delivery WHERE state = 'pending'";
        let row = self.connection().await?.query_one(sql, &[]).await?;
        Ok(Backlog { pending: row.try_get(0)?, oldest_seconds: row.try_get(1)? })
    }
}

fn delivery(row: &Row) -> Result<Delivery> {
    Ok(Delivery {
        id: row.try_get("id")?,
        channel_id: row.try_get::<_, Option<_>>("channel_id")?.map(ChannelId),
        channel_name: row.try_get("channel_name")?,
        heading: row.try_get::<_, Json<_>>("heading")?.0,
        firing_count: row.try_get("firing_count")?,
        resolved_count: row.try_get("resolved_count")?,
        state: row.try_get::<_, Json<_>>("state")?.0,
        attempts: row.try_get("attempts")?,
        last_error: row.try_get("last_error")?,
        created_at: row.try_get("created_at")?,
        next_attempt_at: row.try_get("next_attempt_at")?,
        finished_at: row.try_get("finished_at")?,
    })
}
