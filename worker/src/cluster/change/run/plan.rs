//! Plans a run: lists the messages that it selects on each node, and sorts them into lanes. It only reads.

use std::collections::HashMap;

use brokerdeck_model::change::hazard::{FoundQueue, Load, moving_loses, queue_drops};
use brokerdeck_model::change::{Arrival, LeftReason, NodePlan, Transfer, Way};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::message::{MessageAction, OriginNotes, Pick, Tally};
use brokerdeck_model::queue::{QueueDefinition, QueueKey, QueueOptions, RoutingType};
use brokerdeck_model::run::{
    FrozenLane, Lane, LaneAction, Preparation, RunKind, RunNodePlan, RunPlan, RunRequest, Selection, obstacle,
};
use brokerdeck_model::text::grouped;
use brokerdeck_model::topology::Site;
use brokerdeck_model::trash::{HolderRecord, TrashHolder};
use chrono::Utc;
use futures_util::future::join_all;

use crate::cluster::OwnedCluster;
use crate::cluster::change::selection::{Picked, Source};
use crate::cluster::change::{messages, retry};

const ELSEWHERE: &str = "Restore them to another queue, with `target` or --to.";

/// One node's part.
struct Planner<'a> {
    request: &'a RunRequest,
    node: &'a mut RunNodePlan,
    /// How many more messages it may select.
    room: usize,
    /// The holding queue that a park fills.
    holder: QueueKey,
}

impl OwnedCluster {
    pub async fn plan_run(&self, request: &RunRequest) -> Result<RunPlan> {
        let (sites, instance) =
            (self.sites(request.node.as_deref()).await?, self.context.store.installation_instance().await?);
        let plans = sites.iter().map(async |site| {
            let (mut node, name) =
                (RunNodePlan::new(NodePlan::new(site)), instance.holding_queue(&site.node, request.id));
            let holder = QueueKey { address: name.clone(), name, routing_type: RoutingType::Anycast };
            let mut planner =
                Planner { request, node: &mut node, room: self.settings().max_run_messages(), holder };
            if let Err(fault) = Box::pin(planner.plan(self, site)).await {
                node.refuse(fault);
            }
            node
        });
        Ok(RunPlan { nodes: join_all(plans).await })
    }
}

impl Planner<'_> {
    async fn plan(&mut self, cluster: &OwnedCluster, site: &Site) -> Result<()> {
        let run = &self.request.definition;
        let names = match (&self.request.trash, self.parked_here()) {
            (None, _) => Vec::from_iter(run.queues.iter().map(String::as_str)),
            (Some(_), Some(record)) => vec![record.holder.queue.as_str()],
            (Some(_), None) => {
                self.node.plan.skip("Nothing is parked on it.");
                return Ok(());
            }
        };
        let client = &cluster.changeable(site)?.client;
        let queues = client.find_queues(&names).await?;
        if queues.is_empty() {
            self.node.plan.skip("It has no such queue.");
            return Ok(());
        }
        let target = match &run.target {
            Some(name) => client.find_queue(name).await?,
            None => None,
        };
        let addresses = Vec::from_iter(queues.iter().chain(&target).map(|queue| queue.key.address.as_str()));
        let survey = client.survey(&addresses).await?;
        if survey.run.node_id != site.node {
            return Err(Fault::unsafe_change("A run cannot work on one side of a split brain.")
                .advise("Stop one of them."));
        }
        for queue in &queues {
            self.node.found.push(queue.key.name.clone());
            let source =
                Source { cluster, node: &site.node, client, queue, survey: &survey, budget: self.room };
            if run.kind.is_of_queues() {
                self.add_pause(queue, run.kind == RunKind::Pause);
            } else {
                self.add_queue(&source, target.as_ref()).await?;
            }
        }
        if run.kind == RunKind::Park && !self.node.lanes.is_empty() {
            self.add_holder(&queues, client.browsers_of(&addresses).await?);
        }
        Ok(())
    }

    fn parked_here(&self) -> Option<&'_ HolderRecord> {
        self.request
            .trash
            .as_ref()?
            .holders
            .iter()
            .find(|record| record.holder.node == self.node.plan.result.node)
    }

    fn add_pause(&mut self, queue: &FoundQueue, paused: bool) {
        self.add_lane(&queue.key, LaneAction::SetPaused(paused), 1, Selection::default());
        self.count(Tally::of(&queue.properties.reading).ready);
    }

    async fn add_queue(&mut self, source: &Source<'_>, target: Option<&FoundQueue>) -> Result<()> {
        let (run, key) = (&self.request.definition, &source.queue.key);
        let sorts =
            run.target.is_none() && matches!(run.kind, RunKind::Retry | RunKind::Replay | RunKind::Restore);
        let only_counts = self.request.is_preview && !sorts && self.request.pick == Pick::All;
        let mut picked = if only_counts { Vec::new() } else { self.select(source).await? };
        let selected = if only_counts { self.count_all(source) } else { picked.len() };
        self.room = self.room.saturating_sub(selected);
        if selected == 0 {
            return Ok(());
        }
        let keeps_them = !matches!(run.kind, RunKind::Delete | RunKind::Purge);
        if keeps_them {
            source.recall_origins(&mut picked).await?;
        }
        self.node.origins.extend(match run.kind {
            RunKind::Move => source.dead_letter_origins(&picked).await?,
            RunKind::Park => OriginNotes::new(
                source.node,
                &key.name,
                picked.iter().filter_map(|one| Some((one.id, one.past.home()?))),
            ),
            RunKind::Restore => OriginNotes::new(
                source.node,
                &key.name,
                picked.iter().filter_map(|one| Some((one.id, one.past.recorded.as_ref()?))),
            ),
            _ => None,
        });
        if sorts {
            return self.add_by_origin(source, picked).await;
        }

        let (way, arrival) = match (&run.target, run.kind) {
            (Some(name), _) => {
                let target = messages::check_target(
                    source,
                    name,
                    target,
                    Load::at_most(source.queue, selected as i64),
                )?;
                messages::warn_of_target(target, &mut self.node.plan);
                (Way::MoveTo(name.clone()), Some(target.key.clone()))
            }
            (None, RunKind::Park) => {
                self.warn_of_way_back(source);
                (Way::MoveTo(self.holder.name.clone()), Some(self.holder.clone()))
            }
            _ => (Way::Delete, None),
        };
        let selection = Selection { ids: picked.iter().map(|one| one.id).collect(), marks: Vec::new() };
        self.add_lane(key, LaneAction::Take { way, target: arrival }, selected, selection);
        self.count(selected as i64);
        Ok(())
    }

    fn deletes(&self) -> bool {
        matches!(self.request.definition.kind, RunKind::Delete | RunKind::Purge)
    }

    /// In delivery order. What cannot be reached by id goes to the plan's leftovers.
    async fn select(&mut self, source: &Source<'_>) -> Result<Vec<Picked>> {
        let pick = &self.request.pick;
        if let Pick::Ids(ids) = pick {
            let action = if self.deletes() { MessageAction::Delete } else { MessageAction::Retry };
            return source.find(ids, action, &mut self.node.plan).await;
        }
        let (tally, selector) = (source.tally(), pick.selector());
        let scan = source
            .matches(selector)
            .scan(self.room, usize::MAX, |_, row| row.has_id().then(|| Picked::from(row)))
            .await?;
        let mut picked = scan.found;
        // A consumer or an expiry shifts the pages, so that one may be listed twice.
        let mut seen = std::collections::HashSet::new();
        picked.retain(|one| seen.insert(one.id));
        source.leave_in_flight(selector, &mut self.node.plan).await?;
        if selector.is_none() && self.reaches_scheduled(tally, picked.len()) {
            picked.extend(source.client.scheduled(&source.queue.key).await?.into_iter().map(Picked::from));
        } else if selector.is_none() {
            self.leave_scheduled(tally.scheduled);
        } else if tally.scheduled > 0 {
            self.node
                .plan
                .warn(format!("A run does not reach the scheduled messages of {}.", source.queue.key.name));
        }
        if scan.has_more {
            self.leave_excess(if selector.is_none() {
                (tally.ready - picked.len() as i64).max(1)
            } else {
                1
            });
        }
        Ok(picked)
    }

    /// What `select` would give for every message, from the queue's counters.
    fn count_all(&mut self, source: &Source<'_>) -> usize {
        let tally = source.tally();
        let ready = (tally.ready as usize).min(self.room);
        source.leave_all_in_flight(&mut self.node.plan);
        self.leave_excess(tally.ready - ready as i64);
        if self.reaches_scheduled(tally, ready) {
            return ready + tally.scheduled as usize;
        }
        self.leave_scheduled(tally.scheduled);
        ready
    }

    fn reaches_scheduled(&self, tally: Tally, ready: usize) -> bool {
        self.deletes() && tally.scheduled > 0 && ready + tally.scheduled as usize <= self.room
    }

    fn leave_scheduled(&mut self, count: i64) {
        let detail = "A run cannot move a message before it is due. A permanent purge, or a move without a run, takes them.";
        self.node.plan.result.leave(count, LeftReason::Scheduled, detail);
    }

    fn leave_excess(&mut self, count: i64) {
        let detail = "At least these are past `safety.max-run-messages`. Start another run for them.";
        self.node.plan.result.leave(count, LeftReason::TooMany, detail);
    }

    async fn add_by_origin(&mut self, source: &Source<'_>, mut picked: Vec<Picked>) -> Result<()> {
        let (run, key) = (&self.request.definition, &source.queue.key);
        if run.kind == RunKind::Restore {
            // They go back to where they were parked from, which for a dead letter is not its origin.
            picked.iter_mut().for_each(|one| one.past.recorded = None);
            self.add_recreated(source, &mut picked).await?;
        }
        let is_replay = run.kind == RunKind::Replay;
        let marks =
            HashMap::<i64, i64>::from_iter(picked.iter().filter(|_| is_replay).map(|one| (one.id, one.mark)));
        let mut sorted = NodePlan { transfers: Vec::new(), ..self.node.plan.clone() };
        let targets = retry::route(source, picked, None, is_replay, &mut sorted).await?;
        for left in sorted.result.left.iter_mut().filter(|_| run.kind == RunKind::Restore) {
            match left.reason {
                LeftReason::QueueGone => left.detail = format!("Their queue no longer exists. {ELSEWHERE}"),
                LeftReason::UnsafeTarget => left.detail += &format!(" {ELSEWHERE}"),
                _ => {}
            }
        }
        self.node.plan.warnings = sorted.warnings;
        self.node.plan.result.left = sorted.result.left;
        for transfer in sorted.transfers {
            let Transfer { way, pick: Pick::Ids(ids), arrival: Some(Arrival::Queue(target)) } = transfer
            else {
                continue;
            };
            let reading = targets
                .iter()
                .find(|found| is_replay && found.key == target)
                .map(|found| &found.properties.reading);
            let node_name = &self.node.plan.result.node_name;
            if let Some(halt) =
                reading.and_then(|reading| obstacle(&target.name, node_name, reading, run.max_backlog))
            {
                self.node.plan.warn(format!(
                    "It would halt before {}: {}",
                    grouped(ids.len() as i64),
                    halt.detail
                ));
            }
            self.count(ids.len() as i64);
            let selection =
                Selection { marks: ids.iter().filter_map(|id| marks.get(id).copied()).collect(), ids };
            self.add_lane(
                key,
                LaneAction::Take { way, target: Some(target) },
                selection.ids.len(),
                selection,
            );
        }
        Ok(())
    }

    /// Takes out those whose queue is gone and can be made again.
    async fn add_recreated(&mut self, source: &Source<'_>, picked: &mut Vec<Picked>) -> Result<()> {
        let mut gone = self.parked_here().map(|record| record.sources.clone()).unwrap_or_default();
        let found =
            source.client.find_queues(&Vec::from_iter(gone.iter().map(|queue| &*queue.key.name))).await?;
        gone.retain(|queue| found.iter().all(|found| found.key.name != queue.key.name));
        for queue in gone {
            let is_its = |one: &mut Picked| {
                one.past.origin.as_ref().is_some_and(|origin| origin.queue == queue.key.name)
            };
            let ids = Vec::from_iter(picked.extract_if(.., is_its).map(|one| one.id));
            if ids.is_empty() {
                continue;
            }
            let QueueKey { name, .. } = &queue.key;
            self.node.plan.warn(format!(
                "{name} no longer exists on {}, so it is created again.",
                self.node.plan.result.node_name
            ));
            self.count(ids.len() as i64);
            let action = LaneAction::Take { way: Way::MoveTo(name.clone()), target: Some(queue.key.clone()) };
            let selected = ids.len();
            self.add_lane(&source.queue.key, action, selected, Selection { ids, marks: Vec::new() })
                .preparation = Some(Preparation::Queue(queue));
        }
        Ok(())
    }

    fn warn_of_way_back(&mut self, source: &Source<'_>) {
        let reading = &source.queue.properties.reading;
        let obstacle = moving_loses(source.queue, source.address(), &source.survey.room, Load::default())
            .or_else(|| reading.temporary.then(|| format!("{} is temporary.", source.queue.key.name)));
        if let Some(why) = obstacle {
            let how = if source.queue.last_value { "can only" } else { "may have to" };
            self.node.plan.warn(format!("They {how} be restored to another queue: {why}"));
        }
    }

    fn add_holder(&mut self, queues: &[FoundQueue], browsers: Vec<String>) {
        for frozen in &mut self.node.lanes {
            frozen.lane.preparation = Some(Preparation::Holder(browsers.clone()));
        }
        let result = &self.node.plan.result;
        let holder = TrashHolder {
            node: result.node.clone(),
            node_name: result.node_name.clone(),
            queue: self.holder.name.clone(),
            message_count: 0,
            counted_at: Utc::now(),
            fault: None,
        };
        self.node.holder = Some(HolderRecord { holder, sources: queues.iter().filter_map(remade).collect() });
    }

    fn add_lane(
        &mut self,
        source: &QueueKey,
        action: LaneAction,
        selected: usize,
        selection: Selection,
    ) -> &mut Lane {
        let result = &self.node.plan.result;
        let lane = Lane::new(&result.node, &result.node_name, source.clone(), action, selected as i64);
        let selection = if self.request.is_preview { Selection::default() } else { selection };
        &mut self.node.lanes.push_mut(FrozenLane { lane, selection }).lane
    }

    fn count(&mut self, messages: i64) {
        *self.node.plan.result.affected_count.get_or_insert(0) += messages;
    }
}

/// `None` for a subscription, which made again would fill with nobody to read it, and for a queue that sheds messages.
fn remade(queue: &FoundQueue) -> Option<QueueDefinition> {
    let properties = &queue.properties;
    let is_plain = queue.key.routing_type == RoutingType::Anycast
        && properties.reading.durable
        && !queue.last_value
        && properties.ring_size.is_none()
        && queue_drops(queue).is_none();
    let options = QueueOptions {
        filter: properties.filter.clone(),
        exclusive: properties.exclusive,
        max_consumers: properties.max_consumers.and_then(|limit| limit.try_into().ok()),
        ..QueueOptions::default()
    };
    is_plain.then(|| QueueDefinition { key: queue.key.clone(), durable: true, last_value_key: None, options })
}
