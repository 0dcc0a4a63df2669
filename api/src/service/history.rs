//! Charts, which are read from the database and never from a broker.

use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::Result;
use brokerdeck_model::history::{
    Axis, Markers, NodeHistory, NodeSeries, QueueChart, QueueHistory, QueueHistoryQuery, RangeQuery, Spans,
    Sparkline, SparklineQuery, Sparklines,
};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::text::named;
use brokerdeck_model::topology::Topology;
use chrono::{DateTime, Utc};

use super::{OpContext, Services};

/// How many queues' samples are in memory at once.
const QUEUES_AT_ONCE: usize = 25;

/// A cluster that the caller may read, as of `now`.
struct Past<'a> {
    services: &'a Services,
    context: &'a OpContext,
    cluster: ClusterId,
    topology: Topology,
    spans: Spans,
    now: DateTime<Utc>,
}

impl Services {
    pub async fn queue_history(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &QueueHistoryQuery,
    ) -> Result<QueueHistory> {
        let past = self.past(context, cluster).await?;
        let (axis, queue) = (query.axis(past.now)?, [named("queue", query.queue.clone())?]);
        let mut chart = [QueueChart::new(axis, query.by_node == Some(true))];
        past.draw(&axis, &queue, &mut chart).await?;
        let [mut chart] = chart;
        let nodes = chart.take_nodes(&past.spans, &past.topology);
        Ok(QueueHistory {
            axis,
            nodes,
            total: chart.total,
            markers: past.markers(&axis, Some(&query.queue)).await?,
        })
    }

    pub async fn node_history(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &RangeQuery,
    ) -> Result<NodeHistory> {
        let past = self.past(context, cluster).await?;
        let axis = query.axis(past.now)?;
        let peaks = self.store.node_peak_list(cluster, &axis, past.now).await?;
        let nodes =
            past.topology.queue_nodes().map(|node| NodeSeries::new(&node.id, &node.name, &axis, &peaks));
        Ok(NodeHistory { axis, nodes: nodes.collect(), markers: past.markers(&axis, None).await? })
    }

    pub async fn sparklines(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &SparklineQuery,
    ) -> Result<Sparklines> {
        let past = self.past(context, cluster).await?;
        let (axis, mut items) = (SparklineQuery::axis(past.now)?, Vec::new());
        for queues in query.queue.chunks(QUEUES_AT_ONCE) {
            let mut charts = Vec::from_iter(queues.iter().map(|_| QueueChart::new(axis, false)));
            past.draw(&axis, queues, &mut charts).await?;
            items.extend(queues.iter().zip(charts).map(|(queue, QueueChart { total, .. })| Sparkline {
                queue: queue.clone(),
                message_count: total.message_count.max,
                partial: total.partial,
            }));
        }
        Ok(Sparklines { axis, items })
    }

    async fn past<'a>(&'a self, context: &'a OpContext, cluster: ClusterId) -> Result<Past<'a>> {
        let facts = self.cluster_facts(context, cluster).await?;
        let now = Utc::now();
        let topology = Topology::assemble(&facts, now);
        let spans = Spans::new(self.store.span_list(cluster).await?, &topology, &facts.settings, now);
        Ok(Past { services: self, context, cluster, topology, spans, now })
    }
}

impl Past<'_> {
    async fn draw(&self, axis: &Axis, queues: &[String], charts: &mut [QueueChart]) -> Result<()> {
        for window in self.spans.windows(axis) {
            let sources = self.spans.sources(&window);
            let found = self.services.store.change_list(self.cluster, queues, &sources, &window).await?;
            charts
                .iter_mut()
                .zip(found)
                .for_each(|(chart, changes)| chart.add(&self.spans, &window, &changes));
        }
        Ok(())
    }

    async fn markers(&self, axis: &Axis, queue: Option<&str>) -> Result<Markers> {
        let actions = match self.context.require(Permission::ReadAudit, self.cluster) {
            Ok(()) => self.services.store.audit_actions(self.cluster, queue, axis).await?,
            Err(_) => Vec::new(),
        };
        Ok(Markers::new(&self.spans, actions, axis))
    }
}
