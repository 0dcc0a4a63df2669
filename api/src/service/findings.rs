//! Findings and the ledger of lost messages, both read from what the owner stored.

use brokerdeck_model::access::Permission;
use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::diagnosis::{
    Acceptance, Category, Finding, FindingPage, FindingQuery, LossEntry, LossQuery, Severity, current,
};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::page::{Page, parse_cursor, parse_limit};
use brokerdeck_model::text::{label_up_to, storable};
use brokerdeck_model::topology::{Coverage, Topology};
use chrono::Utc;

use super::gate::{Action, Command, Permit, Planned};
use super::{OpContext, Services};

const MAX_REASON_CHARS: usize = 500;

impl Services {
    pub async fn finding_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &FindingQuery,
    ) -> Result<FindingPage> {
        let facts = self.cluster_facts(context, cluster).await?;
        let coverage = Coverage::of(&Topology::assemble(&facts, Utc::now()));
        query.page(self.findings(&facts).await?, self.store.diagnosis_state(cluster).await?, coverage)
    }

    pub async fn loss_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &LossQuery,
    ) -> Result<Page<LossEntry>> {
        self.cluster_record(context, cluster).await?;
        let (limit, before) = (parse_limit(query.limit)?, parse_cursor(query.cursor.as_deref())?);
        let losses = self.store.loss_list(cluster, query.kind, before, limit + 1).await?;
        Ok(Page::cut(losses.into_iter().map(|(id, loss)| loss.entry(id)).collect(), limit, |entry| entry.id))
    }

    /// Worst first.
    pub(super) async fn findings(&self, facts: &ClusterFacts) -> Result<Vec<Finding>> {
        let (mut findings, mut acceptances) =
            (self.store.finding_list(facts.id).await?, self.store.acceptance_list(facts.id).await?);
        findings.iter_mut().for_each(|finding| finding.accepted = acceptances.remove(&finding.id));
        Ok(current(findings, facts, Utc::now()))
    }
}

/// With no reason, it withdraws the acceptance.
pub(crate) struct Accept {
    pub cluster: ClusterId,
    pub finding: String,
    pub reason: Option<String>,
}

impl Command for Accept {
    type Plan = (ClusterId, Finding);
    type Output = Finding;

    fn action(&self) -> Action {
        Action::new(
            if self.reason.is_some() { "finding.accept" } else { "finding.reopen" },
            Permission::ManageAlerts,
        )
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        storable(&self.finding)
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let findings = services.findings(&services.cluster_facts(context, self.cluster).await?).await?;
        let found = findings.into_iter().find(|finding| finding.id == self.finding);
        let finding = found.ok_or_else(|| Fault::not_found("finding").advise("It may have ended."))?;
        let Some(reason) = self.reason else {
            let summary = format!("Stops accepting this: {}", finding.summary);
            return Ok(Planned::new((self.cluster, Finding { accepted: None, ..finding }), summary));
        };
        let reason =
            label_up_to(MAX_REASON_CHARS, "reason", &Vec::from_iter(reason.split_whitespace()).join(" "))?;
        if finding.severity == Severity::Critical
            || matches!(finding.category, Category::Cluster | Category::Producers)
        {
            return Err(Fault::new(
                ErrorCode::Conflict,
                "Only a risk, a loss or a queue's finding can be accepted, since that lasts for good.",
            )
            .advise("Silence its alert for a time instead."));
        }
        let summary = format!("Accepts this, for the reason \"{reason}\": {}", finding.summary);
        let accepted = Some(Acceptance { reason, by: context.principal.username.clone(), at: Utc::now() });
        Ok(Planned::new((self.cluster, Finding { accepted, ..finding }), summary))
    }

    async fn apply((cluster, finding): Self::Plan, permit: &mut Permit<'_>) -> Result<Finding> {
        let change = permit.change().await?;
        match &finding.accepted {
            Some(acceptance) => change.acceptance_put(cluster, &finding.id, acceptance).await?,
            None => change.acceptance_delete(cluster, &finding.id).await?,
        }
        Ok(finding)
    }
}
