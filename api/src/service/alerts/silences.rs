use brokerdeck_model::alert::{NewSilence, Silence};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::{AlertId, ClusterId, SilenceId};
use brokerdeck_model::page::Page;
use brokerdeck_model::text::count;
use chrono::Utc;

use super::{may_see, require_manager, scoped_action};
use crate::service::gate::{Action, Command, Permit, Planned};
use crate::service::{OpContext, Services};

const MAX_IN_FORCE: usize = 1000;
const ENDED_SHOWN: u32 = 100;

impl Services {
    pub async fn silence_list(&self, context: &OpContext) -> Result<Page<Silence>> {
        let readable = self.readable_clusters(context, None).await?;
        let (mut silences, now) = (self.store.silence_list(ENDED_SHOWN).await?, Utc::now());
        silences.retain(|silence| may_see(context, &silence.scope, &readable));
        for silence in &mut silences {
            silence.manageable = silence.ends_at > now && require_manager(context, &silence.scope).is_ok();
        }
        Ok(Page::whole(silences))
    }

    /// Fills in what the silence names, and gives how many open alerts it covers.
    async fn silence_aim(
        &self,
        context: &OpContext,
        silence: &mut Silence,
        alert: Option<AlertId>,
    ) -> Result<usize> {
        let clusters = self.readable_clusters(context, silence.scope.cluster_id).await?;
        let alerts =
            self.store.alert_list_open(&Vec::from_iter(clusters.iter().map(|facts| facts.id))).await?;
        if let Some(id) = alert {
            let Some(cluster) =
                silence.scope.cluster_id.filter(|_| silence.rule_id.is_none() && silence.queues.is_empty())
            else {
                return Err(Fault::invalid(
                    "`alertId` needs `scope.clusterId`, and takes no `ruleId` or `queues`.",
                ));
            };
            let alert = alerts.iter().find(|alert| alert.id == id && alert.cluster_id == cluster);
            let alert = alert
                .ok_or_else(|| Fault::not_found("open alert").advise("It may have resolved meanwhile."))?;
            (silence.rule_id, silence.subject) = (Some(alert.rule_id), Some(alert.subject.clone()));
        }
        if let Some(rule) = silence.rule_id {
            silence.rule_name = Some(self.alert_rule(context, rule).await?.definition.name);
        }
        let environment = |id| clusters.iter().find(|facts| facts.id == id)?.environment.as_deref();
        Ok(alerts
            .iter()
            .filter(|alert| silence.covers(alert, environment(alert.cluster_id), silence.created_at))
            .count())
    }
}

pub(crate) struct CreateSilence(pub NewSilence);

impl Command for CreateSilence {
    type Plan = Silence;
    type Output = Silence;

    fn action(&self) -> Action {
        scoped_action("silence.create")
    }

    fn cluster(&self) -> Option<ClusterId> {
        self.0.scope.cluster_id
    }

    fn target(&self) -> String {
        self.0.reason.clone()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Silence>> {
        let alert = self.0.alert_id;
        let mut silence = self.0.check(&context.principal.username, Utc::now())?;
        require_manager(context, &silence.scope)?;
        let covered = services.silence_aim(context, &mut silence, alert).await?;
        if services.store.silence_list(0).await?.len() >= MAX_IN_FORCE {
            let detail = format!("{MAX_IN_FORCE} silences are in force, which is the most.");
            return Err(Fault::new(ErrorCode::Conflict, detail).advise("One silence can cover many queues."));
        }
        let summary = format!(
            "Silences {} {} until {}. It covers {} now.",
            silence.target(),
            services.scope_in_words(context, &silence.scope).await?,
            silence.ends_at.format("%Y-%m-%d %H:%M UTC"),
            count(covered as i64, "open alert"),
        );
        Ok(Planned::new(silence, summary))
    }

    async fn apply(silence: Silence, permit: &mut Permit<'_>) -> Result<Silence> {
        permit.change().await?.silence_put(&silence).await?;
        Ok(silence)
    }
}

pub(crate) struct EndSilence {
    id: SilenceId,
    found: Result<Silence>,
}

impl EndSilence {
    /// It reads the silence first, so that the audit row can name it and its cluster.
    pub async fn of(services: &Services, context: &OpContext, id: SilenceId) -> Self {
        let found = async {
            let readable = services.readable_clusters(context, None).await?;
            let silence = services.store.silence_find(id).await?;
            silence
                .filter(|own| may_see(context, &own.scope, &readable))
                .ok_or_else(|| Fault::not_found("silence"))
        };
        Self { id, found: found.await }
    }
}

impl Command for EndSilence {
    type Plan = Silence;
    type Output = ();

    fn action(&self) -> Action {
        scoped_action("silence.end")
    }

    fn cluster(&self) -> Option<ClusterId> {
        self.found.as_ref().ok()?.scope.cluster_id
    }

    fn target(&self) -> String {
        self.found.as_ref().map_or_else(|_| self.id.to_string(), |silence| silence.reason.clone())
    }

    async fn plan(self, _: &Services, context: &OpContext) -> Result<Planned<Silence>> {
        let (silence, now) = (self.found?, Utc::now());
        require_manager(context, &silence.scope)?;
        if silence.ends_at <= now {
            return Err(Fault::new(ErrorCode::Conflict, "The silence has already ended."));
        }
        let summary = format!("Ends the silence of {}. What still fires is notified.", silence.target());
        let ended_by = Some(context.principal.username.clone());
        Ok(Planned::new(Silence { ends_at: now, ended_by, ..silence }, summary))
    }

    async fn apply(silence: Silence, permit: &mut Permit<'_>) -> Result<()> {
        Ok(permit.change().await?.silence_put(&silence).await?)
    }
}
