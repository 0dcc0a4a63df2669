//! The flow, drawn from the owner's latest samples and the stored queues.

use brokerdeck_model::fault::Result;
use brokerdeck_model::flow::{Flow, FlowFacts, FlowQuery, FlowSample};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::queue::QueueRow;
use brokerdeck_model::sampling::{NodeSample, Sampler};
use brokerdeck_model::topology::{Coverage, Topology, serving_brokers};
use chrono::Utc;

use super::{OpContext, Services};

const MAX_QUEUES: usize = 5000;

impl Services {
    pub async fn flow(&self, context: &OpContext, cluster: ClusterId, query: &FlowQuery) -> Result<Flow> {
        let facts = self.cluster_facts(context, cluster).await?;
        query.check()?;
        self.demand.await_sample(&facts, Sampler::Flow).await?;

        let (mut stored, now) = (self.store.flow_list(cluster).await?, Utc::now());
        let topology = Topology::assemble(&facts, now);
        let samples = topology
            .sites(&serving_brokers(&facts.brokers), None)
            .unwrap_or_default()
            .into_iter()
            .map(|site| {
                let found = stored
                    .iter()
                    .position(|sample| sample.node.node == site.node)
                    .map(|index| stored.swap_remove(index));
                let FlowSample { node, clients, routes } = found.unwrap_or_default();
                match NodeSample::current(node, Some(&site), now, Sampler::Flow.fresh_for(&facts.settings)) {
                    node if node.stale => FlowSample { node, ..FlowSample::default() },
                    node => FlowSample { node, clients, routes },
                }
            });
        let mut flow = FlowFacts { samples: samples.collect(), ..FlowFacts::default() };
        let queues = self
            .store
            .queue_list_in_flow(cluster, &flow.addresses(query), &flow.queue_names(query), MAX_QUEUES)
            .await?;
        flow.has_every_queue = queues.len() < MAX_QUEUES && Coverage::of(&topology).complete;
        flow.queues = queues.into_iter().filter_map(|queue| QueueRow::new(queue, &topology)).collect();
        flow.flow(query, facts.settings.sample_interval(Sampler::Flow))
    }
}
