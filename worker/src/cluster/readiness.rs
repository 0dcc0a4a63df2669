//! Asks the brokers, now, whether one of them may be stopped. Stored polls are seconds old, and a backup may just have died.

use brokerdeck_model::fault::Result;
use brokerdeck_model::readiness::{CheckKind, Readiness};
use brokerdeck_model::topology::{BrokerCondition, Node, Topology};
use chrono::Utc;
use futures_util::future::join_all;

use super::OwnedCluster;

impl OwnedCluster {
    pub async fn check_node(&self, question: (CheckKind, String)) -> Result<Readiness> {
        self.live_reads.checks.get(&question, self.judge_node(question.0, &question.1)).await
    }

    async fn judge_node(&self, check: CheckKind, wanted: &str) -> Result<Readiness> {
        let asked_at = Utc::now();
        let topology = self.poll_topology().await?;
        let subject = topology.broker_named(wanted)?;
        let read = async |node: &Node| {
            let active = node.brokers.iter().find(|broker| broker.state == BrokerCondition::Active);
            let client = &self.broker(active.ok_or_else(|| node.silence())?.id)?.client;
            client.holdings(node.id == subject.0.id).await
        };
        let needed =
            topology.queue_nodes().filter(|node| node.id == subject.0.id || check == CheckKind::ScaleDown);
        let holdings = join_all(needed.map(async |node| (node.id.clone(), read(node).await))).await;
        Ok(Readiness::judge(check, &topology, subject, &holdings.into_iter().collect(), asked_at))
    }

    async fn poll_topology(&self) -> Result<Topology> {
        let mut facts = self.stored_facts().await?;
        let polls = facts.brokers.iter().map(async |record| self.broker(record.id)?.client.probe().await);
        let (polls, now) = (join_all(polls).await, Utc::now());
        let cycle = facts.brokers.iter().filter_map(|record| Some(record.state.active?.last_cycle)).max();
        for (record, poll) in facts.brokers.iter_mut().zip(polls) {
            record.state.record(cycle.unwrap_or(0) + 1, now, poll);
        }
        Ok(Topology::assemble(&facts, now))
    }
}
