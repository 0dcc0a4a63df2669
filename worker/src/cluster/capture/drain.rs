//! Drains one broker's rings into the database, over one session. A copy is acknowledged only after it is committed, so
//! whatever fails in between, it is delivered again.

use std::collections::BTreeMap;
use std::time::Duration;

use brokerdeck_core_client::{ConsumerId, Error, Limits, Mode, Received, Refusal, Session};
use brokerdeck_model::capture::{CaptureDefinition, MAX_ATTEMPTS, MAX_COPY_BYTES, Specimen, TapName};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::CaptureId;
use chrono::{DateTime, Utc};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use super::spout::Spout;
use crate::cluster::core_link::session_fault;
use crate::cluster::{OwnedBroker, OwnedCluster};

const MAX_BATCH: usize = 1000;
const MAX_BATCH_BYTES: usize = 4 << 20;
/// Bounds the commits of a trickle of copies.
const LINGER: Duration = Duration::from_millis(150);
/// A wait this long shows that nothing was backed up.
const IDLE: Duration = Duration::from_millis(20);
/// Each close puts a warning in the broker's log, so past this many in a minute the tap rests.
const MAX_CLOSES: usize = 50;
const SUSPENSION: Duration = Duration::from_secs(300);
const RETRY: Duration = Duration::from_secs(30);

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Attachment {
    Attached,
    Failed { fault: Fault, retry_at: Instant },
}

#[derive(Default)]
pub(super) struct Drain {
    spouts: watch::Sender<BTreeMap<TapName, Spout>>,
    /// A spout that has none is to be attached.
    attachments: watch::Sender<BTreeMap<TapName, Attachment>>,
    /// Copies that were stored at their last attempt, and could not be acknowledged.
    salvaged: watch::Sender<BTreeMap<TapName, i64>>,
}

/// A session, and what is known only while it lasts.
struct Link {
    session: Session,
    consumers: BTreeMap<ConsumerId, TapName>,
    closes: BTreeMap<TapName, Vec<Instant>>,
    attached_at: Instant,
    idle_at: Option<DateTime<Utc>>,
}

#[derive(Default)]
struct Batch {
    captures: BTreeMap<CaptureId, (CaptureDefinition, Vec<Specimen>)>,
    deliveries: Vec<(ConsumerId, i64)>,
    last_attempts: Vec<(ConsumerId, TapName)>,
    bytes: usize,
}

impl Drain {
    pub fn attachment(&self, name: &TapName) -> Option<Attachment> {
        self.attachments.borrow().get(name).cloned()
    }

    pub async fn attach(&self, name: &TapName, spout: Spout) -> Result<()> {
        self.attachments
            .send_modify(|all| all.retain(|other, state| other != name || *state == Attachment::Attached));
        self.spouts.send_modify(|all| drop(all.insert(name.clone(), spout)));
        let mut attachments = self.attachments.subscribe();
        match attachments.wait_for(|all| all.contains_key(name)).await.map_err(Fault::internal)?.get(name) {
            Some(Attachment::Failed { fault, .. }) => Err(fault.clone()),
            _ => Ok(()),
        }
    }

    pub fn take_salvaged(&self, name: &TapName) -> i64 {
        let mut copies = None;
        self.salvaged.send_modify(|all| copies = all.remove(name));
        copies.unwrap_or(0)
    }

    /// For one that is attached already.
    pub fn update(&self, name: &TapName, spout: &Spout) {
        self.spouts.send_if_modified(|all| {
            all.get_mut(name).is_some_and(|known| std::mem::replace(known, spout.clone()) != *spout)
        });
    }

    pub fn detach(&self, name: &TapName) {
        self.spouts.send_if_modified(|all| all.remove(name).is_some());
        self.attachments.send_modify(|all| drop(all.remove(name)));
    }

    pub fn retain(&self, is_kept: impl Fn(&Spout) -> bool) {
        let others = Vec::from_iter(
            self.spouts.borrow().iter().filter(|(_, spout)| !is_kept(spout)).map(|(name, _)| name.clone()),
        );
        others.iter().for_each(|name| self.detach(name));
    }

    /// What the broker has refused is not asked again at once. What merely did not get through is.
    pub fn fail(&self, name: &TapName, fault: &Fault) {
        use ErrorCode::*;
        let is_refusal = matches!(
            fault.code,
            BrokerAccessDenied | BrokerError | InvalidFilter | FeatureOff | UnsafeChange
        );
        self.fail_for(if is_refusal { RETRY } else { Duration::ZERO }, name, fault.clone());
    }

    /// Lets every tap that failed be tried again.
    pub fn forgive(&self) {
        self.attachments.send_modify(|all| {
            for state in all.values_mut() {
                if let Attachment::Failed { retry_at, .. } = state {
                    *retry_at = Instant::now();
                }
            }
        });
    }

    fn fail_for(&self, pause: Duration, name: &TapName, fault: Fault) {
        self.attachments.send_modify(|all| {
            drop(all.insert(name.clone(), Attachment::Failed { fault, retry_at: Instant::now() + pause }))
        });
    }

    pub async fn run(&self, cluster: &OwnedCluster, broker: &OwnedBroker) -> brokerdeck_store::Result<()> {
        let mut spouts = self.spouts.subscribe();
        loop {
            spouts.mark_unchanged();
            if self.unattached().is_empty() {
                let _ = spouts.changed().await;
                continue;
            }
            let limits =
                Limits { max_body_bytes: 8 * MAX_COPY_BYTES, window_bytes: 256 << 10, ..Limits::default() };
            let fault = match broker.core.open(&broker.client, Mode::AutoCommit, limits).await {
                Err(fault) => fault,
                Ok(session) => match self.serve(cluster, session).await? {
                    Ok(()) => continue,
                    Err(error) => session_fault(&error, &["drain"], ""),
                },
            };
            let names = Vec::from_iter(self.spouts.borrow().keys().cloned());
            names.iter().for_each(|name| self.fail(name, &fault));
        }
    }

    fn unattached(&self) -> Vec<TapName> {
        let attachments = self.attachments.borrow();
        self.spouts.borrow().keys().filter(|name| !attachments.contains_key(name)).cloned().collect()
    }

    /// Runs until the session fails, or has nothing to drain.
    async fn serve(
        &self,
        cluster: &OwnedCluster,
        session: Session,
    ) -> brokerdeck_store::Result<Result<(), Error>> {
        let mut link = Link {
            session,
            consumers: BTreeMap::new(),
            closes: BTreeMap::new(),
            attached_at: Instant::now(),
            idle_at: None,
        };
        let mut spouts = self.spouts.subscribe();
        loop {
            spouts.mark_unchanged();
            if let Err(error) = self.sync(&mut link).await {
                return Ok(Err(error));
            }
            if link.consumers.is_empty() {
                // It holds nothing, so a failure to end it politely loses nothing.
                let _ = link.session.close().await;
                return Ok(Ok(()));
            }
            let mut batch = Batch::default();
            let gathered = self.gather(&mut link, &mut batch, &mut spouts).await;
            if !batch.captures.is_empty() {
                let write = cluster.fenced().await?;
                for (capture, (definition, specimens)) in &batch.captures {
                    write.captured_append(*capture, definition, specimens).await?;
                }
                write.commit().await?;
            }
            for (_, name) in
                batch.last_attempts.drain(..).filter(|(consumer, _)| !link.consumers.contains_key(consumer))
            {
                self.salvaged.send_modify(|all| *all.entry(name).or_default() += 1);
            }
            // A consumer that the broker has closed holds nothing any more.
            batch.deliveries.retain(|(consumer, _)| link.consumers.contains_key(consumer));
            match gathered.and(link.session.acknowledge_all(&batch.deliveries).await) {
                Err(error) if error.refusal().is_none() => return Ok(Err(error)),
                _ => {}
            }
        }
    }

    /// Gives each spout a consumer, and closes the others.
    async fn sync(&self, link: &mut Link) -> Result<(), Error> {
        let spent =
            Vec::from_iter(link.consumers.extract_if(.., |_, name| !self.spouts.borrow().contains_key(name)));
        for (consumer, name) in spent {
            link.closes.remove(&name);
            link.session
                .close_consumer(consumer)
                .await
                .or_else(|error| if error.refusal().is_some() { Ok(()) } else { Err(error) })?;
        }
        for name in self.unattached() {
            if !link.consumers.values().any(|known| *known == name) {
                match link.session.consume(name.as_str(), None).await {
                    Ok(consumer) => drop(link.consumers.insert(consumer, name.clone())),
                    Err(error) => {
                        self.fail(&name, &refusal(&error).ok_or(error)?);
                        continue;
                    }
                }
                (link.attached_at, link.idle_at) = (Instant::now(), None);
            }
            self.attachments.send_modify(|all| drop(all.insert(name, Attachment::Attached)));
        }
        Ok(())
    }

    async fn gather(
        &self,
        link: &mut Link,
        batch: &mut Batch,
        spouts: &mut watch::Receiver<BTreeMap<TapName, Spout>>,
    ) -> Result<(), Error> {
        let mut due = None;
        while batch.deliveries.len() < MAX_BATCH && batch.bytes < MAX_BATCH_BYTES {
            let asked_at = Instant::now();
            let received = tokio::select! {
                biased;
                () = sleep_until(due.unwrap_or(asked_at)), if due.is_some() => break,
                _ = spouts.changed() => break,
                received = link.session.receive() => received?,
            };
            if asked_at.elapsed() >= IDLE && link.attached_at.elapsed() >= Duration::from_secs(1) {
                link.idle_at = Some(Utc::now());
            }
            let (consumer, copy) = match received {
                Received::Message(consumer, delivery) => {
                    let name =
                        link.consumers.get(&consumer).filter(|_| delivery.delivery_count >= MAX_ATTEMPTS);
                    batch.last_attempts.extend(name.map(|name| (consumer, name.clone())));
                    (consumer, delivery.message)
                }
                Received::Closed(consumer) => {
                    self.note_close(link, consumer);
                    break;
                }
            };
            let Some(spout) =
                link.consumers.get(&consumer).and_then(|name| spouts.borrow().get(name).cloned())
            else {
                break;
            };
            due.get_or_insert(Instant::now() + LINGER);
            batch.deliveries.push((consumer, copy.id));
            if let Some(specimen) = spout.specimen(&copy, link.idle_at) {
                batch.bytes += copy.body.len() + 100 * copy.properties.len();
                batch
                    .captures
                    .entry(spout.capture)
                    .or_insert((spout.definition, Vec::new()))
                    .1
                    .push(specimen);
            }
        }
        Ok(())
    }

    /// The broker closes a consumer when its ring is deleted, and at each try of a copy that it cannot convert.
    fn note_close(&self, link: &mut Link, consumer: ConsumerId) {
        let Some(name) = link.consumers.remove(&consumer) else { return };
        let closes = link.closes.entry(name.clone()).or_default();
        closes.retain(|at| at.elapsed() < Duration::from_secs(60));
        closes.push(Instant::now());
        if closes.len() < MAX_CLOSES {
            return self.attachments.send_modify(|all| drop(all.remove(&name)));
        }
        let fault = Fault::new(
            ErrorCode::BrokerError,
            "The tap is resting for five minutes: it keeps getting AMQP messages that Core cannot express.",
        )
        .advise("Capture with a filter that leaves them out.");
        self.fail_for(SUSPENSION, &name, fault);
    }
}

/// `None` if it is the session that has failed.
fn refusal(error: &Error) -> Option<Fault> {
    Some(match error.refusal()? {
        Refusal::Security => {
            Fault::new(ErrorCode::BrokerAccessDenied, "Brokerdeck's broker user may not read the tap.")
                .advise("Set capture.broker-role to a role that this user has on the broker.")
        }
        _ => session_fault(error, &["drain"], ""),
    })
}
