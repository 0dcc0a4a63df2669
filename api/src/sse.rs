//! The event stream.

use std::sync::LazyLock;
use std::time::Duration;

use actix_web::{HttpRequest, Responder, get};
use actix_web_lab::sse::{Data, Event, Sse};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::signal::{Signal, Topic};
use brokerdeck_runtime::telemetry::counter;
use futures_util::stream;
use opentelemetry::metrics::Counter;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::{mpsc, watch};
use tokio::time::{Interval, MissedTickBehavior, interval};
use utoipa::IntoParams;

use crate::rest::{Call, Reply};
use crate::service::{EventTail, Tailed};

const PING_INTERVAL: Duration = Duration::from_secs(20);

static SENT: LazyLock<Counter<u64>> =
    LazyLock::new(|| counter("brokerdeck.stream.events", "Events sent on streams, with pings"));

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StreamQuery {
    /// Left out, every cluster. The topic `events` needs it.
    cluster_id: Option<ClusterId>,
    /// Any of `topology`, `health`, `queues`, `consumers`, `sessions`, `connections`, `events`, `findings`,
    /// `alerts` and `runs`, separated by commas. Left out, the first three.
    topics: Option<String>,
    /// For a first request, on which a browser cannot set the `Last-Event-ID` header.
    last_event_id: Option<i64>,
}

struct Feed {
    call: Call<StreamQuery>,
    signals: mpsc::Receiver<Signal>,
    access_changes: watch::Receiver<()>,
    pings: Interval,
    tail: Option<EventTail>,
}

/// Stream changes
///
/// Server-sent events named after their topic, each meaning "read it again", at most once a second
/// for a topic and cluster. Those of `events` carry a `BrokerEvent` and its id instead.
/// A `ping` event comes at once and then every 20 seconds, and `access` when the caller's rights change.
#[utoipa::path(tag = "stream", params(StreamQuery), responses((status = OK, body = Signal, content_type = "text/event-stream")))]
#[get("/stream")]
pub(crate) async fn stream_signals(call: Call<StreamQuery>, request: HttpRequest) -> Reply<impl Responder> {
    let names =
        call.query.topics.as_deref().unwrap_or_default().split(',').filter(|name| !name.trim().is_empty());
    let topics = names.map(str::parse).collect::<Result<Vec<Topic>>>()?;
    let wants_events = topics.contains(&Topic::Events);
    // Subscribing comes first, so that no event falls between it and the tail's start.
    let signals = call.services.signals_subscribe(&call.context, call.query.cluster_id, topics).await?;
    let tail = match (wants_events, call.query.cluster_id) {
        (false, _) => None,
        (true, None) => {
            return Err(Fault::invalid(
                "The topic `events` needs `clusterId`, since each cluster numbers its own.",
            )
            .into());
        }
        (true, Some(cluster)) => {
            let last_id = last_event_id(&request)?.or(call.query.last_event_id);
            Some(call.services.event_tail(&call.context, cluster, last_id).await?)
        }
    };
    let mut pings = interval(PING_INTERVAL);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let events = stream::unfold(
        Feed { access_changes: call.services.access_watch(), call, signals, pings, tail },
        async |mut feed| {
            let data = feed.next().await?;
            SENT.add(1, &[]);
            Some((Event::Data(data), feed))
        },
    );
    Ok(Sse::from_infallible_stream(events).customize().insert_header(("X-Accel-Buffering", "no")))
}

fn last_event_id(request: &HttpRequest) -> Result<Option<i64>> {
    let header = request.headers().get("last-event-id").filter(|value| !value.is_empty());
    let id = header.map(|value| value.to_str().ok().and_then(|text| text.trim().parse().ok()));
    id.map(|id| id.ok_or_else(|| Fault::invalid("`Last-Event-ID` is not the id of an event."))).transpose()
}

impl Feed {
    /// `None` ends the stream. The client then reconnects, and resumes from its last id.
    async fn next(&mut self) -> Option<Data> {
        loop {
            let is_behind =
                self.tail.as_ref().is_some_and(|tail| tail.may_have_more || tail.place().is_none());
            tokio::select! {
                biased;
                _ = self.access_changes.changed() => {
                    if self.reauthorize().await? {
                        return Some(Data::new("{}").event("access"));
                    }
                }
                _ = self.pings.tick() => return self.ping().await,
                signal = self.signals.recv() => match (signal?, &mut self.tail) {
                    (signal, _) if !self.call.context.may_read(signal.cluster_id) => {}
                    (Signal { topic: Topic::Events, .. }, Some(tail)) => tail.may_have_more = true,
                    (signal, _) => return Some(Data::new_json(signal).ok()?.event(signal.topic.name())),
                },
                () = async {}, if is_behind => match self.tail.as_mut()?.next(&self.call.services).await.ok()? {
                    Some(Tailed::Event(event)) => return Some(Data::new_json(&event).ok()?.event(Topic::Events.name()).id(event.id.to_string())),
                    Some(Tailed::Missed { count, last_id }) => return Some(Data::new_json(json!({"count": count})).ok()?.event("missed").id(last_id.to_string())),
                    None => {}
                },
            }
        }
    }

    /// Gives whether the caller's rights have changed, or `None` if they no longer allow this stream.
    async fn reauthorize(&mut self) -> Option<bool> {
        let context = match self.call.services.auth.refreshed(&self.call.context).await {
            Ok(context) => context,
            // A database outage is no reason to end a stream, and nothing is sent during one.
            Err(fault) => return (fault.code != ErrorCode::Unauthenticated).then_some(false),
        };
        let has_changed = context.principal() != self.call.context.principal();
        self.call.context = context;
        self.call
            .query
            .cluster_id
            .is_none_or(|cluster| self.call.context.may_read(cluster))
            .then_some(has_changed)
    }

    /// The first comes at once, and so catches a change that raced with opening the stream.
    async fn ping(&mut self) -> Option<Data> {
        self.reauthorize().await?;
        let mut ping = Data::new("{}").event("ping");
        if let Some(tail) = &mut self.tail {
            // Looking again repairs a lost signal. The id lets a client resume before it has seen any event.
            tail.may_have_more = true;
            tail.place().into_iter().for_each(|id| ping.set_id(id.to_string()));
        }
        Some(ping)
    }
}
