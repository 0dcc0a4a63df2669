//! Plans a run: lists the messages that it selects on each node, and sorts them into lanes. It only reads.

mod origins;
mod selecting;
mod trash;

use brokerdeck_model::change::hazard::{FoundQueue, Load};
use brokerdeck_model::change::{NodePlan, Way};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::message::{OriginNotes, Pick, Tally};
use brokerdeck_model::queue::{QueueKey, RoutingType};
use brokerdeck_model::run::{
    FrozenLane, Lane, LaneAction, RunKind, RunNodePlan, RunPlan, RunRequest, Selection,
};
use brokerdeck_model::topology::Site;
use futures_util::future::join_all;

use crate::cluster::OwnedCluster;
use crate::cluster::change::messages;
use crate::cluster::change::selection::Source;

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
        if !self.deletes() {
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
