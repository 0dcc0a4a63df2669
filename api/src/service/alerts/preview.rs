//! What a rule would match now, from what the owners have stored.

use brokerdeck_model::alert::{AlertCondition, Observed, RulePreview, RulePreviewQuery};
use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::{AlertRuleId, QueueId};
use brokerdeck_model::queue::Grid;
use brokerdeck_model::topology::{Topology, is_monitored};
use chrono::Utc;

use super::{UNWATCHED, require_reader};
use crate::service::{OpContext, Services};

impl Services {
    pub async fn alert_rule_preview(
        &self,
        context: &OpContext,
        query: &RulePreviewQuery,
    ) -> Result<RulePreview> {
        require_reader(context, None)?;
        let rule = match query.parse_definition()? {
            Some(definition) => definition,
            None => {
                self.alert_rule(context, query.rule_id.unwrap_or_else(AlertRuleId::random)).await?.definition
            }
        };
        let mut readable = self.readable_clusters(context, rule.scope.cluster_id).await?;
        readable.retain(|facts| {
            rule.scope.includes(facts.id, facts.environment.as_deref()) && facts.retired_at().is_none()
        });
        readable.sort_by(|a, b| a.name.cmp(&b.name));
        let mut clusters = Vec::new();
        for facts in &readable {
            let (mut grid, mut findings) = (Grid::new(Default::default(), Vec::new(), QueueId(0)), None);
            let mut traces = Vec::new();
            match rule.condition {
                _ if rule.condition.is_of_calls() => {
                    traces = self.store.trace_recent_list(facts.id, Utc::now()).await?
                }
                AlertCondition::Threshold { metric, .. } if metric.is_of_nodes() => {}
                AlertCondition::Threshold { .. } => grid = self.stored_grid(facts).await?,
                _ => findings = Some(self.findings(facts).await?),
            }
            let (now, findings) = (Utc::now(), findings.as_deref());
            let topology = &Topology::assemble(facts, now);
            let mut found =
                Observed { facts, topology, grid: &grid, findings, traces: &traces, watched_since: None }
                    .preview(&rule);
            if !is_monitored(facts, now) {
                (found.match_count, found.matches, found.missing_data) =
                    (0, Vec::new(), Some(UNWATCHED.into()));
            }
            clusters.push(found);
        }
        Ok(RulePreview { clusters })
    }

    async fn stored_grid(&self, facts: &ClusterFacts) -> Result<Grid> {
        let stored = self.store.grid_load(facts.id).await?;
        let node_ids = stored.sources.into_iter().map(|source| (source.id, source.node_id)).collect();
        let mut grid = Grid::new(node_ids, stored.queues, stored.last_id);
        grid.remove_sources(&stored.dismissed);
        Ok(grid)
    }
}
