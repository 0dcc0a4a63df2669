use brokerdeck_model::id::ChannelId;
use brokerdeck_model::notification::Notification;
use tokio_postgres::types::Json;

use crate::claim::Fenced;
use crate::connect::Params;
use crate::error::Result;

impl Fenced {
    /// With no `channels`, to each that is marked default. A channel that was told of firing alerts also hears the
    /// rest of their story, even if it is no longer chosen. Disabled and deleted channels are left out.
    /// Returns how many will be told.
    pub async fn delivery_enqueue(&self, channels: &[ChannelId], notification: &Notification) -> Result<u64> {
        // Channels before deliveries, as in an edit, which therefore sees these rows or is seen here.
        self.transaction.execute("SELECT FROM channel FOR KEY SHARE", &[]).await?;
        let sql = "
            WITH overtaken AS (
                UPDATE delivery SET is_open = false, due_at = CASE WHEN state = 'pending' THEN due_at END
                WHERE is_open AND group_key = $3 AND cluster_id = $2 RETURNING channel_id
            )
            INSERT INTO delivery (channel_id, channel_name, cluster_id, group_key, firing_count, resolved_count,
                                  is_open, notification, heading)
            SELECT id, name, $2, $3, $4, $5, $4 > 0, $6, $6::jsonb - 'firing' - 'resolved' FROM channel
            WHERE is_enabled
              AND (id = ANY($1) OR (is_default AND cardinality($1) = 0) OR id IN (SELECT channel_id FROM overtaken))";
        let params: Params = &[
            &Vec::from_iter(channels.iter().map(|id| id.0)),
            &self.cluster.0,
            &notification.group_key,
            &(notification.firing.len() as i32),
            &(notification.resolved.len() as i32),
            &Json(notification.bounded()),
        ];
        self.transaction.execute(sql, params).await
    }
}
