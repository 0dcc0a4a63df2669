//! Sends one batch of a lane: checks that it is safe now, takes each message by its id, and reads the target back.

use std::time::Duration;

use brokerdeck_jolokia::{BrokerClient, Survey};
use brokerdeck_model::change::hazard::{FoundQueue, Load, holding_loses};
use brokerdeck_model::change::{LeftReason, Way};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::queue::QueueKey;
use brokerdeck_model::run::{
    Answers, Batch, Canary, Counters, HaltReason, Lane, LaneAction, RunDefinition, RunKind, Selection,
    obstacle,
};
use tokio::time::sleep;

/// The counters of a paging queue settle, and its next page is read in, a moment after a change.
const SETTLE: Duration = Duration::from_millis(100);
const MAX_READ_BACKS: usize = 10;
const MAX_FRUITLESS_TRIES: usize = 5;

pub(super) struct Sender<'a> {
    client: &'a BrokerClient,
    run: &'a RunDefinition,
    way: Way,
    target: Option<QueueKey>,
    before: Survey,
}

/// Fails if the broker now serves another node, on which the same ids would be other messages.
pub(super) async fn survey_node(client: &BrokerClient, node: &str, addresses: &[&str]) -> Result<Survey> {
    let survey = client.survey(addresses).await?;
    if survey.run.node_id != node {
        return Err(Fault::new(ErrorCode::BrokerNotActive, "Its broker now answers as another node."));
    }
    Ok(survey)
}

pub(super) fn counters(survey: &Survey, key: &QueueKey) -> Option<Counters> {
    Some(Counters::of(survey.queue(key)?, survey.run.started_at))
}

impl<'a> Sender<'a> {
    pub async fn survey(client: &'a BrokerClient, run: &'a RunDefinition, lane: &Lane) -> Result<Self> {
        let LaneAction::Take { way, target } = lane.action.clone() else {
            return Err(Fault::internal("this lane takes no messages"));
        };
        let before = survey_ends(client, lane, target.as_ref()).await?;
        Ok(Self { client, run, way, target, before })
    }

    /// The lane's next batch. `None` if that is not safe, which ends the lane.
    pub fn open(&self, lane: &mut Lane) -> Option<Batch> {
        let Some(source) = self.before.queue(&lane.source) else {
            lane.skip_rest(LeftReason::NotFound, format!("{} no longer exists.", lane.source.name));
            return None;
        };
        let length = lane.next_length(self.run);
        self.check_target(lane, Load::at_most(source, length as i64));
        lane.report.halt.is_none().then(|| Batch { length, before: self.counters(&self.before) })
    }

    /// With `may_defer`, what is out of reach on a paging queue is kept for later. Gives whether any was.
    pub async fn send(
        &self,
        lane: &mut Lane,
        selection: &Selection,
        is_repeat: bool,
        may_defer: bool,
    ) -> Result<bool> {
        let Some(batch) = lane.batch else { return Ok(false) };
        let places = lane.cursor..lane.cursor + batch.length;
        let ids = selection
            .ids
            .get(places.clone())
            .ok_or_else(|| Fault::internal("a batch lies past its selection"))?;
        let mut answers = match self.before.queue(&lane.source) {
            None => Answers { missed: ids.len() as i64, ..Answers::default() },
            // The target may have changed since the batch was opened, and each of it is still on one queue or the other.
            Some(source) if is_repeat && self.hazard(Load::at_most(source, ids.len() as i64)).is_some() => {
                lane.abandon();
                self.check_target(lane, Load::at_most(source, ids.len() as i64));
                return Ok(false);
            }
            Some(source) => self.take(source, ids, if may_defer { 1 } else { MAX_FRUITLESS_TRIES }).await?,
        };

        let arrived = |after: &Survey| Some(self.counters(after)?.since(batch.before?)?.added);
        let mut after = survey_ends(self.client, lane, self.target.as_ref()).await?;
        for _ in 1..MAX_READ_BACKS {
            if arrived(&after).is_none_or(|arrived| arrived >= answers.taken) {
                break;
            }
            sleep(SETTLE).await;
            after = survey_ends(self.client, lane, self.target.as_ref()).await?;
        }
        let is_deferred = may_defer && lane.defer(&mut answers, arrived(&after), is_repeat) > 0;
        let done = lane.settle(&answers, arrived(&after), is_repeat);
        let depth = |key: &QueueKey| Some(after.queue(key)?.properties.reading.message_count);
        (lane.report.queue_depth, lane.report.target_depth) =
            (depth(&lane.source), self.target.as_ref().and_then(depth));
        if self.run.kind == RunKind::Replay && done > 0 {
            lane.canary =
                Some(Canary::new(places.start..lane.cursor, done, batch.before, Some(self.before.run.time)));
        }
        Ok(is_deferred)
    }

    fn counters(&self, survey: &Survey) -> Option<Counters> {
        counters(survey, self.target.as_ref()?)
    }

    fn hazard(&self, load: Load) -> Option<String> {
        let key = self.target.as_ref()?;
        match self.before.queue(key) {
            Some(target) => holding_loses(target, self.before.address(&key.address), &self.before.room, load),
            None => Some(format!("There is no queue {} any more.", key.name)),
        }
    }

    fn check_target(&self, lane: &mut Lane, load: Load) {
        let node = lane.report.node_name.clone();
        if let Some(why) = self.hazard(load) {
            lane.halt(HaltReason::UnsafeTarget, format!("{node}: {why}"));
        } else if let Some(target) = self.target.as_ref().and_then(|key| self.before.queue(key))
            && self.run.kind == RunKind::Replay
        {
            lane.report.halt =
                obstacle(&target.key.name, &node, &target.properties.reading, self.run.max_backlog);
        }
    }

    /// Before 2.53 the broker finds by id only what is in its memory, and it reads more in as that empties.
    async fn take(&self, source: &FoundQueue, ids: &[i64], tries: usize) -> Result<Answers> {
        let is_paging = self.before.address(&source.key.address).paging;
        let (mut answers, mut pending, mut fruitless) =
            (Answers { is_paging, ..Answers::default() }, ids.to_vec(), 0);
        loop {
            let (taken_before, mut missed) = (answers.taken, Vec::new());
            for (id, answer) in
                pending.iter().zip(self.client.take_each(&source.key, &self.way, &pending).await?)
            {
                match answer {
                    Ok(true) => answers.taken += 1,
                    Ok(false) => missed.push(*id),
                    Err(fault) => _ = answers.fault.get_or_insert(fault),
                }
            }
            fruitless = if answers.taken > taken_before { 0 } else { fruitless + 1 };
            if missed.is_empty() || !is_paging || answers.fault.is_some() || fruitless >= tries {
                let missed_at_end =
                    ids.iter().rev().zip(missed.iter().rev()).take_while(|(id, missed)| id == missed).count()
                        as i64;
                return Ok(Answers { missed: missed.len() as i64, missed_at_end, ..answers });
            }
            pending = missed;
            sleep(SETTLE).await;
        }
    }
}

async fn survey_ends(client: &BrokerClient, lane: &Lane, target: Option<&QueueKey>) -> Result<Survey> {
    let addresses = Vec::from_iter(target.into_iter().chain([&lane.source]).map(|key| key.address.as_str()));
    survey_node(client, &lane.report.node, &addresses).await
}
