//! The grid, which is read from the database and never from a broker, and reads of one queue.

use brokerdeck_model::access::Permission;
use brokerdeck_model::depth::{DepthQuery, QueueDepth};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::page::Page;
use brokerdeck_model::queue::{
    LiveQueue, QueueDetail, QueueKey, QueuePage, QueueQuery, QueueRefresh, QueueRow,
};
use brokerdeck_model::text::{count, named};
use brokerdeck_model::topology::{Coverage, Topology};
use chrono::Utc;

use super::gate::{Action, Command, Permit, Planned};
use super::{OpContext, Services};

impl Services {
    pub async fn queue_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &QueueQuery,
    ) -> Result<QueuePage> {
        context.require(Permission::Read, cluster)?;
        let search = query.check()?;
        let read = self.grid_pages.read(&self.store, cluster, &search).await?;
        let (facts, found) = read.ok_or_else(|| Fault::not_found("cluster"))?;
        let topology = Topology::assemble(&facts, Utc::now());
        let page = Page::cut(Vec::from_iter(&found.queues), search.limit, |(place, _)| place.clone());
        Ok(QueuePage {
            items: page
                .items
                .into_iter()
                .filter_map(|(_, queue)| QueueRow::new(queue.clone(), &topology))
                .collect(),
            next_cursor: page.next_cursor,
            total: found.total,
            coverage: Coverage::of(&topology),
        })
    }

    pub async fn queue_detail(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        key: &QueueKey,
    ) -> Result<QueueDetail> {
        context.require(Permission::Read, cluster)?;
        let (facts, stored) =
            self.store.queue_find(cluster, key).await?.ok_or_else(|| Fault::not_found("cluster"))?;
        let topology = Topology::assemble(&facts, Utc::now());
        let queue = stored.and_then(|stored| QueueRow::new(stored, &topology)).ok_or_else(|| {
            Fault::not_found("queue").advise("It may have been deleted, or created since the last sweep.")
        })?;
        Ok(QueueDetail { queue, coverage: Coverage::of(&topology) })
    }

    pub async fn queue_depth(&self, context: &OpContext, query: &DepthQuery) -> Result<QueueDepth> {
        let cluster = self.cluster_resolve(context, &query.cluster).await?;
        let mut found = (self.cluster_facts(context, cluster).await?, None);
        if let Some(key) = self.store.queue_key_find(cluster, &named("queue", query.queue.clone())?).await? {
            found = self.store.queue_find(cluster, &key).await?.unwrap_or(found);
        }
        let topology = Topology::assemble(&found.0, Utc::now());
        query.answer(found.1.and_then(|stored| QueueRow::new(stored, &topology)), &Coverage::of(&topology))
    }

    /// For edges that take only a queue's name.
    pub async fn queue_key(&self, context: &OpContext, cluster: ClusterId, name: &str) -> Result<QueueKey> {
        context.require(Permission::Read, cluster)?;
        self.store
            .queue_key_find(cluster, name)
            .await?
            .ok_or_else(|| Fault::missing(&format!("queue {name}")))
    }

    pub async fn queue_live(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        key: QueueKey,
    ) -> Result<LiveQueue> {
        self.cluster_record(context, cluster).await?;
        self.workers.read_queue(cluster, key).await
    }
}

pub(crate) struct RefreshQueues {
    pub cluster: ClusterId,
    pub refresh: QueueRefresh,
}

impl Command for RefreshQueues {
    type Plan = Self;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("queues.refresh", Permission::Read)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        match &self.refresh.queues[..] {
            [] => "every queue".into(),
            [queue] => queue.name.clone(),
            queues => count(queues.len() as i64, "queue"),
        }
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self>> {
        let cluster = services.cluster_record(context, self.cluster).await?;
        let summary = format!("Reads {} of {} again now.", self.target(), cluster.name);
        Ok(Planned::new(self, summary))
    }

    async fn apply(plan: Self, permit: &mut Permit<'_>) -> Result<()> {
        permit.workers().refresh_queues(plan.cluster, plan.refresh.queues).await
    }
}
