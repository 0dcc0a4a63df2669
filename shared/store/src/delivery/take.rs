//! A worker's side of the outbox. If it dies, its lease runs out and another sends the same message again.

use std::time::Duration;

use brokerdeck_model::channel::format::alertmanager::REMINDER_INTERVAL;
use brokerdeck_model::channel::{AttemptEnd, ChannelKind, ChannelRecord, Dispatch};
use tokio_postgres::types::Json;
use uuid::Uuid;

use super::IS_NEXT;
use crate::channel;
use crate::connect::{Params, Store};
use crate::error::Result;

pub struct Attempt {
    pub channel: ChannelRecord,
    pub dispatch: Dispatch,
    /// From 1.
    pub number: i32,
    /// It has been dealt with before, and is sent again so that the receiver does not forget it.
    pub is_reminder: bool,
    id: i64,
    lease: Uuid,
}

impl Store {
    /// Leases a channel that has something due, and gives its oldest such message.
    pub async fn delivery_take(&self, lease_time: Duration) -> Result<Option<Attempt>> {
        let due = format!("delivery.due_at <= now() AND {IS_NEXT}");
        let (transaction, lease) = (self.transaction().await?, Uuid::new_v4());
        let sql = format!(
            "UPDATE channel SET lease_id = $1, lease_until = now() + make_interval(secs => $2) WHERE id = (
                 SELECT id FROM channel
                 WHERE lease_until <= now() AND EXISTS (SELECT FROM delivery WHERE channel_id = channel.id AND {due})
                 ORDER BY lease_until LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
             RETURNING *"
        );
        let Some(row) = transaction.query_opt(&sql, &[&lease, &lease_time.as_secs_f64()]).await? else {
            return transaction.commit().await.map(|()| None);
        };
        let channel = channel::record(&row)?;
        // A statement of its own, so that it sees all that the lease's last holder did.
        let sql = format!(
            "UPDATE delivery taken SET attempts = attempts + (state = 'pending')::int WHERE id = (
                 SELECT id FROM delivery WHERE channel_id = $1 AND {due} ORDER BY state <> 'pending', due_at, id LIMIT 1)
             RETURNING *, state <> 'pending' AS is_reminder, (SELECT public_url FROM installation),
                 (SELECT notification FROM delivery
                  WHERE $2 AND taken.state <> 'delivered' AND state = 'delivered'
                    AND channel_id = $1 AND group_key = taken.group_key AND id < taken.id
                  ORDER BY id DESC LIMIT 1) AS previous"
        );
        let params: Params = &[&channel.id.0, &forgets(&channel)];
        let Some(row) = transaction.query_opt(&sql, params).await? else { return Ok(None) };
        transaction.commit().await?;
        let dispatch = Dispatch {
            id: row.try_get("message_id")?,
            created_at: row.try_get("created_at")?,
            notification: row.try_get::<_, Json<_>>("notification")?.0,
            firing_count: row.try_get("firing_count")?,
            resolved_count: row.try_get("resolved_count")?,
            previous: row.try_get::<_, Option<Json<_>>>("previous")?.map(|previous| previous.0),
            public_url: row.try_get("public_url")?,
            is_test: false,
        };
        let (id, number, is_reminder) =
            (row.try_get("id")?, row.try_get("attempts")?, row.try_get("is_reminder")?);
        Ok(Some(Attempt { channel, dispatch, number, is_reminder, id, lease }))
    }

    /// Gives the lease back. Nothing is recorded if another worker has taken it since.
    pub async fn delivery_finish(&self, attempt: &Attempt, end: &AttemptEnd) -> Result<()> {
        let (state, error, retry, rest) = match end {
            AttemptEnd::Delivered => ("delivered", None, None, None),
            AttemptEnd::Failed { reason } => ("failed", Some(reason), None, None),
            AttemptEnd::Retry { reason, after, rests_channel } => {
                ("pending", Some(reason), Some(*after), rests_channel.then_some(*after))
            }
        };
        let reminder = forgets(&attempt.channel).then_some(REMINDER_INTERVAL);
        let [retry, rest, reminder] = [retry, rest, reminder].map(|wait| wait.map(|wait| wait.as_secs_f64()));
        // A row that is no longer pending, being cancelled or a reminder, changes its state only by getting through.
        let sql = "
            WITH released AS (
                UPDATE channel SET lease_id = NULL, lease_until = now() + make_interval(secs => coalesce($6::float8, 0))
                WHERE id = $1 AND lease_id = $2 RETURNING id
            )
            UPDATE delivery SET last_error = $5,
                state = CASE WHEN state = 'pending' OR $4::text = 'delivered' THEN $4 ELSE state END,
                finished_at = coalesce(finished_at, CASE WHEN $4 <> 'pending' THEN now() END),
                due_at = now() + make_interval(secs => CASE WHEN state = 'pending' AND $4 = 'pending' THEN $7::float8
                                                            WHEN is_open THEN $8::float8 END)
            WHERE id = $3 AND EXISTS (SELECT FROM released)";
        let params: Params =
            &[&attempt.channel.id.0, &attempt.lease, &attempt.id, &state, &error, &rest, &retry, &reminder];
        self.connection().await?.execute(sql, params).await.map(drop)
    }
}

fn forgets(channel: &ChannelRecord) -> bool {
    channel.destination.kind == ChannelKind::Alertmanager
}
