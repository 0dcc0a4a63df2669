//! Empties the outbox. Every worker does, whichever clusters it owns.

mod http;
mod metrics;
mod send;
mod smtp;

use std::sync::Arc;
use std::time::Duration;

use brokerdeck_model::channel::{AttemptEnd, ChannelTest, Dispatch, MAX_CHANNELS};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::ChannelId;
use brokerdeck_store::Attempt;
use chrono::Utc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use self::metrics::Tally;
use self::send::{SEND_TIMEOUT, send};
use crate::context::Context;

const POLL_INTERVAL: Duration = Duration::from_secs(1);
const LEASE: Duration = SEND_TIMEOUT.saturating_mul(2);

/// Runs until `shutdown`, and lets what is being sent finish.
pub(crate) async fn run(context: &Arc<Context>, shutdown: &CancellationToken) {
    let (tally, mut sending) = (Tally::default(), JoinSet::new());
    let _figures = tally.export();
    let taking = async {
        loop {
            while sending.len() < MAX_CHANNELS {
                // From before the lease begins, so that a worker that froze does not send once it has run out.
                let began_at = Instant::now();
                match context.store.delivery_take(LEASE).await {
                    Ok(Some(attempt)) => {
                        sending.spawn(deliver(context.clone(), tally.clone(), attempt, began_at))
                    }
                    Ok(None) => break,
                    Err(error) => {
                        tracing::debug!(%error, "cannot read the outbox");
                        break;
                    }
                };
            }
            tokio::select! {
                () = sleep(POLL_INTERVAL) => {}
                Some(_) = sending.join_next() => {}
            }
        }
    };
    shutdown.run_until_cancelled(async { tokio::join!(taking, tally.watch_backlog(&context.store)) }).await;
    while sending.join_next().await.is_some() {}
}

async fn deliver(context: Arc<Context>, tally: Tally, attempt: Attempt, began_at: Instant) {
    let Attempt { channel, dispatch, number, is_reminder, .. } = &attempt;
    let end = match send(&context, channel, dispatch, began_at).await {
        Ok(()) => AttemptEnd::Delivered,
        Err(failure) => {
            tracing::warn!(
                channel = channel.name,
                attempt = number,
                reason = failure.reason,
                "a notification did not get through"
            );
            failure.end(*number, (Utc::now() - dispatch.created_at).to_std().unwrap_or_default())
        }
    };
    if !is_reminder {
        tally.count(&end);
    }
    if let Err(error) = context.store.delivery_finish(&attempt, &end).await {
        tracing::warn!(%error, channel = channel.name, "cannot record a delivery, so it will be sent again");
    }
}

/// One attempt, past the outbox.
pub(crate) async fn test(context: &Context, id: ChannelId) -> Result<ChannelTest> {
    let channel = context.store.channel_find(id).await?.ok_or_else(|| Fault::not_found("channel"))?;
    let dispatch = Dispatch::test(Uuid::new_v4(), context.store.installation_public_url().await?, Utc::now());
    let began_at = Instant::now();
    let error = send(context, &channel, &dispatch, began_at).await.err().map(|failure| failure.reason);
    Ok(ChannelTest { delivered: error.is_none(), error, took_ms: began_at.elapsed().as_millis() as u64 })
}
