//! The event stream.

use std::time::Duration;

use actix_web::{Responder, get};
use actix_web_lab::sse::{Data, Event, Sse};
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::signal::{Signal, Topic};
use futures_util::stream;
use serde::Deserialize;
use tokio::time::{MissedTickBehavior, interval};
use utoipa::IntoParams;

use crate::rest::{Call, Reply};

const PING_INTERVAL: Duration = Duration::from_secs(20);

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StreamQuery {
    /// Left out, every cluster.
    cluster_id: Option<ClusterId>,
    /// Any of `topology`, `health` and `queues`, separated by commas. Left out, all three.
    topics: Option<String>,
}

/// Stream changes
///
/// Server-sent events named after their topic, each meaning "read it again", at most once a second
/// for a topic and cluster. A `ping` event comes at once and then every 20 seconds.
#[utoipa::path(tag = "stream", params(StreamQuery), responses((status = OK, body = Signal, content_type = "text/event-stream")))]
#[get("/stream")]
pub(crate) async fn stream_signals(call: Call<StreamQuery>) -> Reply<impl Responder> {
    let names =
        call.query.topics.as_deref().unwrap_or_default().split(',').filter(|name| !name.trim().is_empty());
    let topics = names.map(str::parse).collect::<Result<Vec<Topic>>>()?;
    let signals = call.services.signals_subscribe(&call.context, call.query.cluster_id, topics).await?;

    let mut pings = interval(PING_INTERVAL);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let events = stream::unfold((call, signals, pings), async |(call, mut signals, mut pings)| {
        let data = tokio::select! {
            biased;
            _ = pings.tick() => call.services.auth.is_still_valid(&call.context).await.then(|| Data::new("{}").event("ping")),
            signal = signals.recv() => signal.and_then(|signal| Some(Data::new_json(signal).ok()?.event(signal.topic.name()))),
        };
        Some((Event::Data(data?), (call, signals, pings)))
    });
    Ok(Sse::from_infallible_stream(events).customize().insert_header(("X-Accel-Buffering", "no")))
}
