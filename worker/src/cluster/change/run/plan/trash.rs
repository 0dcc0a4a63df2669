//! What a park records, so that a restore can make its queues again.

use brokerdeck_model::change::Way;
use brokerdeck_model::change::hazard::{FoundQueue, Load, moving_loses, queue_drops};
use brokerdeck_model::fault::Result;
use brokerdeck_model::queue::{QueueDefinition, QueueKey, QueueOptions, RoutingType};
use brokerdeck_model::run::{LaneAction, Preparation, Selection};
use brokerdeck_model::trash::{HolderRecord, TrashHolder};
use chrono::Utc;

use super::Planner;
use crate::cluster::change::selection::{Picked, Source};

impl Planner<'_> {
    pub(super) fn parked_here(&self) -> Option<&'_ HolderRecord> {
        self.request
            .trash
            .as_ref()?
            .holders
            .iter()
            .find(|record| record.holder.node == self.node.plan.result.node)
    }

    /// Takes out those whose queue is gone and can be made again.
    pub(super) async fn add_recreated(
        &mut self,
        source: &Source<'_>,
        picked: &mut Vec<Picked>,
    ) -> Result<()> {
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

    pub(super) fn warn_of_way_back(&mut self, source: &Source<'_>) {
        let reading = &source.queue.properties.reading;
        let obstacle = moving_loses(source.queue, source.address(), &source.survey.room, Load::default())
            .or_else(|| reading.temporary.then(|| format!("{} is temporary.", source.queue.key.name)));
        if let Some(why) = obstacle {
            let how = if source.queue.last_value { "can only" } else { "may have to" };
            self.node.plan.warn(format!("They {how} be restored to another queue: {why}"));
        }
    }

    pub(super) fn add_holder(&mut self, queues: &[FoundQueue], browsers: Vec<String>) {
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
