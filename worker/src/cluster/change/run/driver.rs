//! Takes one run through its lanes, one step at a time. Each step is stored before the next begins.

use std::time::Duration;

use brokerdeck_jolokia::BrokerClient;
use brokerdeck_model::audit::AuditIntent;
use brokerdeck_model::fault::{self, ErrorCode, Fault};
use brokerdeck_model::id::RunId;
use brokerdeck_model::run::{HaltReason, Lane, LaneAction, Preparation, RunKind, RunRecord, Selection, Wish};
use brokerdeck_model::text::some_of;
use brokerdeck_store::{Error, Fenced, Result};
use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::batch::Sender;
use super::{announce, canary};
use crate::cluster::OwnedCluster;
use crate::cluster::change::queues;

const RETRY_AFTER: Duration = Duration::from_secs(2);
const LOOK_INTERVAL: Duration = Duration::from_millis(200);
const ANNOUNCE_INTERVAL: Duration = Duration::from_millis(500);
/// A broker that is shutting down can give any error once.
const MAX_REFUSALS: u32 = 3;
/// A batch may be sent again, so a call that hangs is given up. A broker that is only slow gets twice as long each time.
const FIRST_PATIENCE: Duration = Duration::from_secs(20);
const MAX_PATIENCE: Duration = Duration::from_secs(640);

struct Driver<'a> {
    cluster: &'a OwnedCluster,
    run: RunRecord,
    lanes: Vec<Lane>,
    /// For each lane: when it may be tried again, and how often in a row it was refused.
    setbacks: Vec<(Instant, u32)>,
    /// Of the lane at this place.
    selection: Option<(usize, Selection)>,
    announced_at: Instant,
    patience: Duration,
    /// Only the front of a paging queue is in reach, so lanes that share one take turns. This is whose it is.
    turn: usize,
    /// How many turns in a row reached nothing.
    idle_turns: usize,
}

/// Why a step was not completed.
enum Trouble {
    Broker(Fault),
    Store(Error),
}

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Self {
        Self::Broker(fault)
    }
}

impl From<Error> for Trouble {
    fn from(error: Error) -> Self {
        Self::Store(error)
    }
}

pub(super) async fn drive(cluster: &OwnedCluster, id: RunId) -> Result<()> {
    let (store, mut wakes) = (&cluster.context.store, cluster.context.wakes.subscribe());
    let Some((run, lanes)) = store.run_find(cluster.id(), id).await? else { return Ok(()) };
    let (setbacks, announced_at) = (vec![(Instant::now(), 0); lanes.len()], Instant::now());
    let mut driver = Driver {
        cluster,
        run,
        lanes,
        setbacks,
        selection: None,
        announced_at,
        patience: FIRST_PATIENCE,
        turn: 0,
        idle_turns: 0,
    };
    while let Some(wish) = store.run_wish(id).await? {
        let has_work = |lane: &Lane| if wish == Wish::Go { !lane.is_finished() } else { lane.is_open() };
        let is_due = |place: &usize| wish == Wish::Stop || driver.setbacks[*place].0 <= Instant::now();
        match (driver.turn..driver.lanes.len())
            .chain(0..driver.turn)
            .filter(is_due)
            .find(|place| has_work(&driver.lanes[*place]))
        {
            Some(place) => Box::pin(driver.step(place, wish)).await?,
            None if wish == Wish::Stop || driver.lanes.iter().all(Lane::is_finished) => {
                return driver.end().await;
            }
            None => drop(timeout(RETRY_AFTER, wakes.changed()).await),
        }
    }
    Ok(())
}

impl<'a> Driver<'a> {
    async fn step(&mut self, place: usize, wish: Wish) -> Result<()> {
        let (began_at, cursor) = (Instant::now(), self.lanes[place].cursor);
        let before = self.lanes[place].report.clone();
        match self.advance(place, wish).await {
            Ok(()) => (self.lanes[place].report.fault, self.setbacks[place].1) = (None, 0),
            Err(Trouble::Store(error)) => return Err(error),
            Err(Trouble::Broker(fault)) => self.set_back(place, fault, wish),
        }
        let lane = &self.lanes[place];
        let (is_watching, sent) = (lane.canary.is_some(), lane.cursor - cursor);
        if lane.report != before || sent > 0 {
            let changed = self.share_halt(place);
            self.save(&changed, self.cluster.fenced().await?).await?;
            self.tell(place).await?;
        }
        if sent > 0 && !self.lanes.iter().all(Lane::is_finished) {
            let per_second = f64::from(self.run.definition.per_second);
            sleep_until(began_at + Duration::from_secs_f64((sent as f64 / per_second).min(1.0))).await;
        } else if is_watching {
            sleep(LOOK_INTERVAL).await;
        }
        Ok(())
    }

    async fn advance(&mut self, place: usize, wish: Wish) -> std::result::Result<(), Trouble> {
        let client = self.client(&self.lanes[place].report.node).await?;
        if let LaneAction::SetPaused(paused) = self.lanes[place].action {
            queues::pause(client, &self.lanes[place].source.name, paused).await?;
            self.lanes[place].complete();
            return Ok(());
        }
        let selection = match self.selection.take() {
            Some((known, selection)) if known == place => selection,
            _ => self.cluster.context.store.run_selection(self.run.id, place).await?,
        };
        let advanced = self.advance_with(client, place, &selection, wish).await;
        self.selection = Some((place, selection));
        advanced
    }

    async fn advance_with(
        &mut self,
        client: &BrokerClient,
        place: usize,
        selection: &Selection,
        wish: Wish,
    ) -> std::result::Result<(), Trouble> {
        let (run, lane) = (self.run.definition.clone(), &mut self.lanes[place]);
        if lane.canary.is_some() {
            let budget = self.cluster.settings().scan_budget();
            return Ok(canary::look(client, lane, selection, &run, budget, wish == Wish::Stop).await?);
        }
        match &lane.preparation {
            Some(Preparation::Holder(browsers)) => {
                client.ensure_holder(lane.report.target.as_deref().unwrap_or_default(), browsers).await?
            }
            Some(Preparation::Queue(queue)) if client.find_queue(&queue.key.name).await?.is_none() => {
                queues::create(client, queue).await?
            }
            _ => {}
        }
        lane.preparation = None;

        let sender = Sender::survey(client, &run, lane).await?;
        let is_repeat = lane.batch.is_some();
        if !is_repeat {
            let Some(batch) = sender.open(lane) else { return Ok(()) };
            let write = self.cluster.fenced().await?;
            if !write.run_may_go(self.run.id).await? {
                return Ok(write.commit().await?);
            }
            lane.batch = Some(batch);
            self.save(&[place], write).await?;
        }
        // After two rounds of that, what is in the way is not ours to move.
        let sharing = self.sharing_source(place);
        let (may_defer, done) =
            (sharing > 1 && self.idle_turns < 2 * sharing, self.lanes[place].report.counts.done);
        let sending = sender.send(&mut self.lanes[place], selection, is_repeat, may_defer);
        let is_deferred = timeout(self.patience, sending).await.map_err(|_| self.grow_patient())??;
        if self.lanes[place].report.counts.done > done {
            self.idle_turns = 0;
        } else if is_deferred {
            self.idle_turns += 1;
        }
        if is_deferred {
            self.turn = place + 1;
            self.save(&[place], self.cluster.fenced().await?).await?;
        }
        Ok(())
    }

    /// How many unfinished lanes take from this one's queue, itself included.
    fn sharing_source(&self, place: usize) -> usize {
        let own = &self.lanes[place];
        let shares = |lane: &&Lane| lane.report.node == own.report.node && lane.source == own.source;
        self.lanes.iter().filter(shares).filter(|lane| !lane.is_finished()).count()
    }

    fn grow_patient(&mut self) -> Fault {
        let detail = format!("The broker did not finish a batch within {} s.", self.patience.as_secs());
        self.patience = MAX_PATIENCE.min(2 * self.patience);
        Fault::new(ErrorCode::BrokerTimeout, detail)
    }

    async fn client(&self, node: &str) -> fault::Result<&'a BrokerClient> {
        let sites = self.cluster.sites(Some(node)).await?;
        Ok(&self.cluster.changeable(sites.first().ok_or_else(|| Fault::not_found("node"))?)?.client)
    }

    /// A lane waits out a node that is away, for as long as that takes.
    fn set_back(&mut self, place: usize, fault: Fault, wish: Wish) {
        use ErrorCode::*;
        let (lane, (retry_at, refusals)) = (&mut self.lanes[place], &mut self.setbacks[place]);
        let is_refusal =
            matches!(fault.code, NotFound | Conflict | BrokerAccessDenied | BrokerError | InvalidFilter)
                && !fault.is_garbled;
        (*retry_at, *refusals) = (Instant::now() + RETRY_AFTER, if is_refusal { *refusals + 1 } else { 0 });
        if wish == Wish::Stop {
            lane.abandon();
        } else if *refusals >= MAX_REFUSALS {
            lane.abandon();
            lane.halt(HaltReason::Refused, fault.about(&lane.report.node_name).to_string());
        } else {
            lane.report.fault = Some(fault);
            lane.canary.iter_mut().for_each(|canary| canary.forgive());
        }
    }

    /// A consumer that is broken on one node is broken on all. Gives the places of the lanes that have changed.
    fn share_halt(&mut self, place: usize) -> Vec<usize> {
        let (mut changed, report) = (vec![place], self.lanes[place].report.clone());
        let Some(halt) = report.halt.filter(|halt| halt.reason == HaltReason::Bounced) else {
            return changed;
        };
        for (other, lane) in self.lanes.iter_mut().enumerate() {
            if lane.report.target == report.target && lane.report.halt.is_none() && lane.rest() > 0 {
                lane.report.halt = Some(halt.clone());
                changed.push(other);
            }
        }
        changed
    }

    async fn write(&mut self, places: &[usize], write: &Fenced) -> Result<()> {
        self.run.progress.add_up(self.lanes.iter());
        let lanes = Vec::from_iter(places.iter().map(|place| (*place, &self.lanes[*place])));
        write.run_put(self.run.id, &self.run.progress, &lanes).await?;
        for (_, Lane { report, .. }) in lanes {
            let (holder, depth) = match self.run.definition.kind {
                RunKind::Park => (report.target.as_ref(), report.target_depth),
                _ => (Some(&report.queue), report.queue_depth),
            };
            if let (Some(trash), Some(holder), Some(depth)) = (self.run.definition.trash_id, holder, depth) {
                write.trash_holder_put(trash, holder, Ok(depth)).await?;
            }
        }
        Ok(())
    }

    async fn save(&mut self, places: &[usize], write: Fenced) -> Result<()> {
        self.write(places, &write).await?;
        write.commit().await
    }

    /// Tells consoles and the grid, at a pace that they can use.
    async fn tell(&mut self, place: usize) -> Result<()> {
        let lane = &self.lanes[place];
        self.cluster.live_reads.forget();
        if self.announced_at.elapsed() < ANNOUNCE_INTERVAL && !lane.is_finished() {
            return Ok(());
        }
        if lane.is_finished() {
            let target = match &lane.action {
                LaneAction::Take { target, .. } => target.clone(),
                LaneAction::SetPaused(_) => None,
            };
            self.cluster.refresh_queues(&Vec::from_iter(target.into_iter().chain([lane.source.clone()])));
        }
        self.announced_at = Instant::now();
        announce(self.cluster).await
    }

    async fn end(mut self) -> Result<()> {
        let unfinished =
            Vec::from_iter((0..self.lanes.len()).filter(|place| !self.lanes[*place].is_finished()));
        self.run.progress.was_stopped = !unfinished.is_empty();
        self.lanes.iter_mut().for_each(|lane| lane.report.fault = None);
        let write = self.cluster.fenced().await?;
        self.write(&unfinished, &write).await?;
        write.run_end(self.run.id).await?;
        let RunRecord { id, definition, progress, .. } = &self.run;
        let target = some_of(definition.queues.iter().map(String::as_str));
        let intent = AuditIntent::of_system(&id.to_string(), "run.finish", &target);
        write.audit_record(intent, &progress.reconciliation(definition.kind)).await?;
        write.commit().await?;
        self.cluster.refresh_queues(&Vec::from_iter(self.lanes.iter().map(|lane| lane.source.clone())));
        announce(self.cluster).await
    }
}
