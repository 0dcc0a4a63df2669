use brokerdeck_model::alert::{AlertRule, RuleDefinition};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::{AlertRuleId, ClusterId};
use brokerdeck_model::page::Page;

use super::{may_see, require_manager, scoped_action};
use crate::service::gate::{Action, Command, Permit, Planned};
use crate::service::{OpContext, Services};

/// Every owner reads them all, every few seconds.
const MAX_RULES: usize = 500;

impl Services {
    pub async fn alert_rule_list(&self, context: &OpContext) -> Result<Page<AlertRule>> {
        let readable = self.readable_clusters(context, None).await?;
        let (mut rules, channels) = (self.store.alert_rule_list().await?, self.store.channel_names().await?);
        rules.retain(|rule| may_see(context, &rule.definition.scope, &readable));
        for rule in &mut rules {
            rule.manageable = require_manager(context, &rule.definition.scope).is_ok();
            rule.definition.channel_ids.retain(|id| channels.contains_key(id));
        }
        Ok(Page::whole(rules))
    }

    pub(super) async fn alert_rule(&self, context: &OpContext, id: AlertRuleId) -> Result<AlertRule> {
        let rules = self.alert_rule_list(context).await?.items;
        rules.into_iter().find(|rule| rule.id == id).ok_or_else(|| Fault::not_found("rule"))
    }
}

/// With no id, it creates one.
pub(crate) struct PutAlertRule {
    pub id: Option<AlertRuleId>,
    pub definition: RuleDefinition,
}

impl Command for PutAlertRule {
    type Plan = (Self, String);
    type Output = AlertRule;

    fn action(&self) -> Action {
        scoped_action(if self.id.is_some() { "alert_rule.edit" } else { "alert_rule.create" })
    }

    fn cluster(&self) -> Option<ClusterId> {
        self.definition.scope.cluster_id
    }

    fn target(&self) -> String {
        self.definition.name.clone()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let definition = self.definition.check()?;
        require_manager(context, &definition.scope)?;
        if let Some(id) = self.id {
            require_manager(context, &services.alert_rule(context, id).await?.definition.scope)?;
        } else if services.store.alert_rule_list().await?.len() >= MAX_RULES {
            let detail = format!("There are {MAX_RULES} rules, which is the most.");
            return Err(Fault::new(ErrorCode::Conflict, detail)
                .advise("One rule can cover many queues and clusters."));
        }
        let channels = services.store.channel_names().await?;
        if let Some(id) = definition.channel_ids.iter().find(|id| !channels.contains_key(id)) {
            return Err(Fault::invalid(format!("`channelIds` has {id}, which is no channel.")));
        }
        let RuleDefinition { name, condition, queues, duration_seconds, enabled, .. } = &definition;
        let lasting =
            if *duration_seconds == 0 { String::new() } else { format!(" for {duration_seconds} s") };
        let summary = format!(
            "{} the rule {name}: {}{lasting}{} {}. It is {}.",
            if self.id.is_some() { "Changes" } else { "Creates" },
            condition.in_words(),
            if queues.is_empty() { String::new() } else { format!(", for {queues}") },
            services.scope_in_words(context, &definition.scope).await?,
            if *enabled { "on" } else { "off" },
        );
        Ok(Planned::new((Self { id: self.id, definition }, context.principal.username.clone()), summary))
    }

    async fn apply((Self { id, definition }, by): Self::Plan, permit: &mut Permit<'_>) -> Result<AlertRule> {
        permit
            .change()
            .await?
            .alert_rule_put(id, &definition, &by)
            .await?
            .ok_or_else(|| Fault::not_found("rule"))
    }
}

pub(crate) struct DeleteAlertRule {
    id: AlertRuleId,
    found: Result<RuleDefinition>,
}

impl DeleteAlertRule {
    /// It reads the rule first, so that the audit row can name it and its cluster.
    pub async fn of(services: &Services, context: &OpContext, id: AlertRuleId) -> Self {
        Self { id, found: services.alert_rule(context, id).await.map(|rule| rule.definition) }
    }
}

impl Command for DeleteAlertRule {
    type Plan = AlertRuleId;
    type Output = ();

    fn action(&self) -> Action {
        scoped_action("alert_rule.delete")
    }

    fn cluster(&self) -> Option<ClusterId> {
        self.found.as_ref().ok()?.scope.cluster_id
    }

    fn target(&self) -> String {
        self.found.as_ref().map_or_else(|_| self.id.to_string(), |rule| rule.name.clone())
    }

    async fn plan(self, _: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let rule = self.found?;
        require_manager(context, &rule.scope)?;
        Ok(Planned::new(self.id, format!("Deletes the rule {}, and ends its alerts.", rule.name)))
    }

    async fn apply(id: Self::Plan, permit: &mut Permit<'_>) -> Result<()> {
        Ok(permit.change().await?.alert_rule_delete(id).await?)
    }
}
