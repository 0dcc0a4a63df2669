//! The subscription to one broker's notifications.
//!
//! It starts when the HA poll finds the broker serving, and lasts as long as its connection does, so a
//! slow poll costs no events. Nothing is replayed, so each start and each loss is marked.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use brokerdeck_core_client::{Error, Limits, Mode, Received, Session};
use brokerdeck_model::event::{
    BrokerEvent, Interpreter, OWN_QUEUE_PREFIX, SUBSCRIPTION_LOST, SUBSCRIPTION_STARTED, Subscription,
};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::topology::serving_brokers;
use brokerdeck_runtime::backoff::Backoff;
use chrono::Utc;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, sleep_until};

use super::EventSink;
use crate::cluster::core_link::{session_fault, verify};
use crate::cluster::{OwnedBroker, OwnedCluster};

const RETRY: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(30));
/// A subscription that lasted this long was healthy, so its loss starts the back-off afresh.
const HEALTHY_RUN: Duration = Duration::from_secs(10);
const PERMISSIONS: [&str; 3] = ["consume", "createNonDurableQueue", "deleteNonDurableQueue"];
/// Cluster peers repeat each other's notifications, with a distance.
const NO_ECHOES: &str = "_AMQ_Distance IS NULL OR _AMQ_Distance = 0";
/// Protects the broker if this process freezes.
const RING_SIZE: u32 = 50_000;
const BURST: u64 = 5000;
/// Counters that are read while they move make a loss look smaller, so the last read comes after the last of a burst.
const BURST_REST: Duration = Duration::from_secs(3);
const SILENCE: Duration = Duration::from_secs(30);
/// How long a new connection waits to be recognised as Brokerdeck's own. Others queue behind it.
const RECOGNITION_WAIT: Duration = Duration::from_millis(300);
const MAX_WAITING: usize = 1000;

/// What a broker's events are tagged with.
struct Origin {
    node: Option<String>,
    broker_name: String,
}

pub(in crate::cluster) async fn subscribe(
    cluster: Arc<OwnedCluster>,
    index: usize,
    sink: EventSink,
) -> brokerdeck_store::Result<()> {
    let (broker, mut records, mut backoff) = (&cluster.brokers[index], cluster.records.subscribe(), RETRY);
    // What the last owner stored ended with it.
    store(&cluster, broker, None).await?;
    let mut last_fault = None;
    loop {
        if !serving_brokers(&records.borrow_and_update()).contains(&broker.id) {
            backoff = RETRY;
            let _ = records.changed().await;
            continue;
        }
        let origin = {
            let record = &records.borrow()[index];
            Origin { node: record.state.node_id().map(str::to_owned), broker_name: record.name() }
        };
        let fault = match open(broker).await {
            Err(fault) => fault,
            Ok((session, address, queue)) => {
                sink.insist(origin.tag(BrokerEvent::mark(SUBSCRIPTION_STARTED, Utc::now(), None))).await;
                let started = Instant::now();
                let error = follow(&cluster, broker, session, &queue, &origin, &sink).await?;
                let fault = session_fault(&error, &PERMISSIONS, &address);
                sink.insist(origin.tag(BrokerEvent::mark(
                    SUBSCRIPTION_LOST,
                    Utc::now(),
                    Some(("reason", fault.detail.as_str().into())),
                )))
                .await;
                last_fault = None;
                if started.elapsed() > HEALTHY_RUN {
                    backoff = RETRY;
                }
                fault
            }
        };
        if last_fault.as_ref() != Some(&fault) {
            last_fault = Some(fault);
            store(
                &cluster,
                broker,
                Some(Subscription {
                    since: Utc::now(),
                    fault: last_fault.clone(),
                    announces_deliveries: false,
                }),
            )
            .await?;
        }
        backoff.wait().await;
    }
}

async fn store(
    cluster: &OwnedCluster,
    broker: &OwnedBroker,
    subscription: Option<Subscription>,
) -> brokerdeck_store::Result<()> {
    let write = cluster.fenced().await?;
    write.broker_subscription_put(broker.id, subscription.as_ref()).await?;
    write.commit().await
}

/// With the notification address, and our queue on it.
async fn open(OwnedBroker { client, core, .. }: &OwnedBroker) -> Result<(Session, String, String), Fault> {
    core.check(client).await?;
    // A temporary queue on a wrong name would create that address.
    let address = client.notification_address().await?;
    let mut session =
        core.open(client, Mode::PreAcknowledge, Limits { silence: SILENCE, ..Limits::default() }).await?;
    verify(client, &session).await?;
    let queue = format!("{OWN_QUEUE_PREFIX}{}", uuid::Uuid::new_v4());
    let subscribed = async {
        session.create_temporary_queue(&address, &queue, Some(NO_ECHOES), RING_SIZE).await?;
        session.consume(&queue, None).await
    };
    match subscribed.await {
        Ok(_) => Ok((session, address, queue)),
        Err(error) => {
            // Cutting the connection instead would put a warning in the broker's log for each attempt.
            let _ = session.close().await;
            Err(session_fault(&error, &PERMISSIONS, &address))
        }
    }
}

/// Runs until the subscription fails, and keeps what is known of it stored.
async fn follow(
    cluster: &OwnedCluster,
    broker: &OwnedBroker,
    session: Session,
    queue: &str,
    origin: &Origin,
    sink: &EventSink,
) -> brokerdeck_store::Result<Error> {
    let (since, delivered, burst) = (Utc::now(), Notify::new(), Notify::new());
    let known = |announces_deliveries| Subscription { since, fault: None, announces_deliveries };
    let storing = async {
        store(cluster, broker, Some(known(false))).await?;
        delivered.notified().await;
        store(cluster, broker, Some(known(true))).await?;
        std::future::pending().await
    };
    tokio::select! {
        error = listen(session, origin, sink, &delivered, &burst) => Ok(error),
        never = count_discarded(broker, queue, sink, &burst) => match never {},
        failed = storing => failed,
    }
}

/// A ring that has overflowed is still full, so the broker need be asked only after a burst.
async fn count_discarded(broker: &OwnedBroker, queue: &str, sink: &EventSink, burst: &Notify) -> Infallible {
    let mut counted = 0;
    loop {
        burst.notified().await;
        sleep(BURST_REST).await;
        if let Ok(Some(discarded)) = broker.client.ring_discards(queue).await
            && discarded > counted
        {
            sink.count_dropped(discarded - std::mem::replace(&mut counted, discarded));
        }
    }
}

async fn listen(
    mut session: Session,
    origin: &Origin,
    sink: &EventSink,
    delivered: &Notify,
    burst: &Notify,
) -> Error {
    let mut heard = 0_u64;
    let (mut interpreter, mut waiting) = (Interpreter::default(), VecDeque::<(Instant, BrokerEvent)>::new());
    loop {
        let due = waiting.front().map(|(due, _)| *due);
        let failure = tokio::select! {
            received = session.receive() => match received {
                Ok(Received::Message(_, delivery)) => {
                    heard += 1;
                    if heard.is_multiple_of(BURST) {
                        burst.notify_one();
                    }
                    waiting.extend(interpreter.event(&delivery.message.properties, Utc::now()).map(|event| {
                        let wait = if event.kind == "CONNECTION_CREATED" { RECOGNITION_WAIT } else { Duration::ZERO };
                        (Instant::now() + wait, event)
                    }));
                    None
                }
                Ok(Received::Closed(_)) => Some(Error::Closed),
                Err(error) => Some(error),
            },
            () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => None,
        };
        if std::mem::take(&mut interpreter.has_heard_delivery) {
            delivered.notify_one();
        }
        let must_flush = failure.is_some() || waiting.len() > MAX_WAITING;
        while let Some((_, event)) = waiting.pop_front_if(|(due, _)| must_flush || *due <= Instant::now()) {
            if !interpreter.is_own(&event) {
                sink.offer(origin.tag(event));
            }
        }
        if let Some(error) = failure {
            return error;
        }
    }
}

impl Origin {
    fn tag(&self, event: BrokerEvent) -> BrokerEvent {
        BrokerEvent { node: self.node.clone(), broker_name: Some(self.broker_name.clone()), ..event }
    }
}
