//! Alerts as their cluster's owner last stored them, and acknowledging them.

mod preview;
mod rules;
mod silences;

use brokerdeck_model::access::{Permission, Scope};
use brokerdeck_model::alert::{
    Acknowledgement, Alert, AlertHistoryQuery, AlertPage, AlertQuery, AlertScope, AlertSelection,
};
use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::{AlertId, ClusterId};
use brokerdeck_model::page::{Page, parse_cursor, parse_limit};
use brokerdeck_model::text::{count, some_of};
use brokerdeck_model::topology::is_monitored;
use chrono::Utc;

pub(crate) use self::rules::{DeleteAlertRule, PutAlertRule};
pub(crate) use self::silences::{CreateSilence, EndSilence};
use super::context::Need;
use super::gate::{Action, Command, Permit, Planned};
use super::{OpContext, Services};

const UNWATCHED: &str = "No worker is watching the cluster.";

impl Services {
    pub async fn alert_list(&self, context: &OpContext, query: &AlertQuery) -> Result<AlertPage> {
        let mut clusters = self.readable_clusters(context, query.cluster_id).await?;
        clusters.retain(|facts| query.cluster_id.is_none_or(|id| id == facts.id));
        let (ids, now) = (Vec::from_iter(clusters.iter().map(|facts| facts.id)), Utc::now());
        let is_asked_for = |rule| query.rule_id.is_none_or(|id| id == rule);
        let (mut alerts, silences) =
            (self.store.alert_list_open(&ids).await?, self.store.silence_list(0).await?);
        alerts.retain(|alert| is_asked_for(alert.rule_id));
        let mut unwatched_clusters = Vec::new();
        for facts in &clusters {
            let is_watched = is_monitored(facts, now);
            if !is_watched && facts.retired_at().is_none() {
                unwatched_clusters.push(facts.name.clone());
            }
            for alert in alerts.iter_mut().filter(|alert| alert.cluster_id == facts.id) {
                // The owner marks them too, but only on its next round.
                alert.mark_silence(&silences, facts.environment.as_deref(), now);
                if !is_watched {
                    alert.missing_data = Some(UNWATCHED.into());
                }
            }
        }
        let mut overflows = self.store.alert_overflows().await?;
        overflows.retain(|overflow| ids.contains(&overflow.cluster_id) && is_asked_for(overflow.rule_id));
        Ok(AlertPage { overflows, unwatched_clusters, ..AlertPage::new(alerts, query)? })
    }

    pub async fn alert_history(&self, context: &OpContext, query: &AlertHistoryQuery) -> Result<Page<Alert>> {
        require_reader(context, query.cluster_id)?;
        let (limit, before) = (parse_limit(query.limit)?, parse_cursor(query.cursor.as_deref())?);
        let visible = context.principal.rights.clusters_with(Permission::Read);
        let alerts = self.store.alert_history(query, visible.as_deref(), before, limit + 1).await?;
        Ok(Page::cut(alerts, limit, |alert| (alert.resolved_at, alert.id)))
    }

    /// The caller must be able to read `named`, or else somewhere.
    async fn readable_clusters(
        &self,
        context: &OpContext,
        named: Option<ClusterId>,
    ) -> Result<Vec<ClusterFacts>> {
        require_reader(context, named)?;
        let mut clusters = self.store.facts_list().await?;
        clusters.retain(|facts| context.may_read(facts.id));
        if named.is_some_and(|id| clusters.iter().all(|facts| facts.id != id)) {
            return Err(Fault::not_found("cluster"));
        }
        Ok(clusters)
    }

    /// "on shop", for the audit trail. It fails for a cluster that does not exist.
    async fn scope_in_words(&self, context: &OpContext, scope: &AlertScope) -> Result<String> {
        Ok(match scope.access() {
            Scope::Cluster(id) => format!("on {}", self.cluster_record(context, id).await?.name),
            Scope::Environment(name) => format!("in {name}"),
            Scope::Everywhere => "on every cluster".into(),
        })
    }
}

fn require_reader(context: &OpContext, cluster: Option<ClusterId>) -> Result<()> {
    match cluster {
        Some(cluster) => context.require(Permission::Read, cluster),
        None => context.meets(Need::Somewhere(Permission::Read), Scope::Everywhere),
    }
}

/// A rule or silence is shown to whoever may read something that it reaches.
fn may_see(context: &OpContext, scope: &AlertScope, readable: &[ClusterFacts]) -> bool {
    *scope == AlertScope::default()
        || context.principal.rights.allows(Permission::Read, scope.access())
        || readable.iter().any(|facts| scope.includes(facts.id, facts.environment.as_deref()))
}

fn require_manager(context: &OpContext, scope: &AlertScope) -> Result<()> {
    context.meets(Permission::ManageAlerts.into(), scope.access())
}

/// For a rule or silence. Its scope is known only once it is read or tidied, so planning calls `require_manager`.
fn scoped_action(name: &'static str) -> Action {
    Action::new(name, Need::Somewhere(Permission::ManageAlerts))
}

pub(crate) struct AcknowledgeAlerts {
    pub cluster: ClusterId,
    pub selection: AlertSelection,
    pub is_undo: bool,
}

impl Command for AcknowledgeAlerts {
    type Plan = (Vec<AlertId>, Option<Acknowledgement>);
    type Output = Page<Alert>;

    fn action(&self) -> Action {
        let name = if self.is_undo { "alerts.unacknowledge" } else { "alerts.acknowledge" };
        Action::new(name, Permission::ManageAlerts)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        count(self.selection.ids.len() as i64, "alert")
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        services.cluster_record(context, self.cluster).await?;
        let acknowledgement = self.selection.acknowledgement(&context.principal.username, Utc::now())?;
        if self.is_undo && acknowledgement.note.is_some() {
            return Err(Fault::invalid("`note` is only for acknowledging."));
        }
        let mut alerts = services.store.alert_list_open(&[self.cluster]).await?;
        alerts.retain(|alert| self.selection.ids.contains(&alert.id));
        if alerts.is_empty() {
            return Err(Fault::not_found("open alert").advise("It may have resolved meanwhile."));
        }
        let summary = format!(
            "{} {} on {}.",
            if self.is_undo { "Takes back the acknowledgement of" } else { "Acknowledges" },
            some_of(alerts.iter().map(|alert| alert.rule_name.as_str())),
            some_of(alerts.iter().map(|alert| alert.subject.name.as_str())),
        );
        let ids = alerts.iter().map(|alert| alert.id).collect();
        Ok(Planned::new((ids, (!self.is_undo).then_some(acknowledgement)), summary))
    }

    async fn apply((ids, acknowledgement): Self::Plan, permit: &mut Permit<'_>) -> Result<Page<Alert>> {
        Ok(Page::whole(permit.change().await?.alert_acknowledge(&ids, acknowledgement.as_ref()).await?))
    }
}
