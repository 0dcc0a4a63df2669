//! Channels and the delivery log. A channel can reach any private address, so only administrators make them.

use brokerdeck_model::access::Permission;
use brokerdeck_model::audit::{AuditOutcome, AuditResult};
use brokerdeck_model::channel::{
    ChannelActivity, ChannelKind, ChannelList, ChannelName, ChannelRecord, ChannelRequest, ChannelTest,
    Delivery, DeliveryQuery, MAX_CHANNELS, SavedChannel,
};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ChannelId;
use brokerdeck_model::page::{Page, parse_cursor, parse_limit};
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::{count, some_of};
use brokerdeck_runtime::signing;

use super::gate::{Action, Command, Permit, Planned};
use super::{OpContext, Services};

impl Services {
    pub async fn channel_list(&self, context: &OpContext) -> Result<ChannelList> {
        context.require_everywhere(Permission::ManageSettings)?;
        let mut items = Vec::new();
        for channel in self.store.channel_list().await? {
            let activity = self.store.channel_activity(channel.id).await?;
            items.push(channel.shown(activity));
        }
        Ok(ChannelList { items, next_cursor: None, public_url: self.store.installation_public_url().await? })
    }

    pub async fn channel_names(&self, context: &OpContext) -> Result<Page<ChannelName>> {
        context.require_to_see_settings()?;
        Ok(Page::whole(self.store.channel_list().await?.into_iter().map(ChannelRecord::named).collect()))
    }

    pub async fn delivery_list(&self, context: &OpContext, query: &DeliveryQuery) -> Result<Page<Delivery>> {
        context.require_to_see_settings()?;
        let visible = context.principal.rights.clusters_with(Permission::Read);
        let (before, limit) = (parse_cursor(query.cursor.as_deref())?, parse_limit(query.limit)?);
        let deliveries = self.store.delivery_list(query, visible.as_deref(), before, limit + 1).await?;
        Ok(Page::cut(deliveries, limit, |delivery| delivery.id))
    }

    async fn channel(&self, id: ChannelId) -> Result<ChannelRecord> {
        self.store.channel_find(id).await?.ok_or_else(|| Fault::not_found("channel"))
    }
}

pub(crate) struct SaveChannel {
    /// With none, a new one.
    pub id: Option<ChannelId>,
    pub request: ChannelRequest,
}

pub(crate) struct Saving {
    channel: ChannelRecord,
    is_new: bool,
    signing_secret: Option<Secret>,
}

impl Command for SaveChannel {
    type Plan = Saving;
    type Output = SavedChannel;

    fn action(&self) -> Action {
        Action::new(self.id.map_or("channel.create", |_| "channel.edit"), Permission::ManageSettings)
    }

    fn target(&self) -> String {
        self.id.map(|id| id.to_string()).or(self.request.name.clone()).unwrap_or_default()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<Saving>> {
        let (id, all) = (self.id.unwrap_or_else(ChannelId::random), services.store.channel_list().await?);
        let old = all.iter().find(|channel| channel.id == id);
        if old.is_none() && self.id.is_some() {
            return Err(Fault::not_found("channel"));
        }
        if old.is_none() && all.len() >= MAX_CHANNELS {
            return Err(
                Fault::invalid(format!("There are {MAX_CHANNELS} channels.")).advise("Delete one first.")
            );
        }
        let seal = |secret: &Secret| services.key.seal_for_channel(id, secret);
        let mut channel = self.request.resolve(id, old, seal)?;
        if all.iter().any(|other| other.id != id && other.name.to_lowercase() == channel.name.to_lowercase())
        {
            return Err(Fault::new(ErrorCode::Conflict, "Another channel has this name."));
        }
        let needs_secret = channel.destination.kind == ChannelKind::Webhook && channel.secret.is_none();
        let signing_secret = needs_secret.then(signing::new_secret).transpose()?;
        channel.secret = signing_secret.as_ref().map(seal).transpose()?.or(channel.secret);

        let mut summary = format!("{} {}.", old.map_or("Adds", |_| "Saves"), described(&channel));
        if let Some(old) = old {
            if old.name != channel.name {
                summary += &format!(" It was called {}.", old.name);
            }
            if (&old.url, &old.secret) != (&channel.url, &channel.secret) {
                summary += " Its secret is replaced.";
            }
            if !channel.is_enabled {
                summary += &losses(&channel, &services.store.channel_activity(id).await?);
            }
        }
        Ok(Planned::new(Saving { channel, is_new: old.is_none(), signing_secret }, summary))
    }

    async fn apply(plan: Saving, permit: &mut Permit<'_>) -> Result<SavedChannel> {
        let (Saving { channel, is_new, signing_secret }, change) = (plan, permit.change().await?);
        if is_new {
            change.channel_create(&channel).await?;
        } else if !change.channel_update(&channel).await? {
            return Err(Fault::not_found("channel"));
        }
        let activity = change.channel_activity(channel.id).await?;
        let signing_secret = signing_secret.map(|secret| secret.expose().to_owned());
        Ok(SavedChannel { channel: channel.shown(activity), signing_secret })
    }
}

pub(crate) struct DeleteChannel(pub ChannelId);

impl Command for DeleteChannel {
    type Plan = ChannelId;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("channel.delete", Permission::ManageSettings)
    }

    fn target(&self) -> String {
        self.0.to_string()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<ChannelId>> {
        let channel = services.channel(self.0).await?;
        let mut summary = format!("Deletes {}.", described(&channel));
        summary += &losses(&channel, &services.store.channel_activity(self.0).await?);
        let is_default = |channel: &ChannelRecord| channel.is_default && channel.is_enabled;
        let defaults = services.store.channel_list().await?.into_iter().filter(is_default).count();
        if is_default(&channel) && defaults == 1 {
            summary += " It is the only default channel, so rules that name none will notify nobody.";
        }
        Ok(Planned::new(self.0, summary))
    }

    async fn apply(id: ChannelId, permit: &mut Permit<'_>) -> Result<()> {
        Ok(permit.change().await?.channel_delete(id).await?)
    }
}

pub(crate) struct TestChannel(pub ChannelId);

impl Command for TestChannel {
    type Plan = ChannelId;
    type Output = ChannelTest;

    fn action(&self) -> Action {
        Action::new("channel.test", Permission::ManageSettings)
    }

    fn target(&self) -> String {
        self.0.to_string()
    }

    async fn plan(self, services: &Services, _: &OpContext) -> Result<Planned<ChannelId>> {
        let channel = services.channel(self.0).await?;
        Ok(Planned::new(self.0, format!("Sends a test through {}.", described(&channel))))
    }

    async fn apply(id: ChannelId, permit: &mut Permit<'_>) -> Result<ChannelTest> {
        permit.workers().test_channel(id).await
    }

    fn conclusion(test: &ChannelTest) -> Option<AuditResult> {
        test.error.as_ref().map(|error| AuditResult::new(AuditOutcome::Failed, error))
    }
}

fn described(channel: &ChannelRecord) -> String {
    let ChannelRecord { name, destination, .. } = channel;
    let recipients = destination.mail.as_ref().map(|mail| some_of(mail.to.iter().map(String::as_str)));
    format!(
        "the {}{}{} channel {name}, to {}{}",
        if channel.is_enabled { "" } else { "disabled " },
        if channel.is_default { "default " } else { "" },
        destination.kind.title(),
        recipients.map(|recipients| recipients + " through ").unwrap_or_default(),
        destination.address,
    )
}

/// What is lost when a channel stops being used.
fn losses(channel: &ChannelRecord, activity: &ChannelActivity) -> String {
    let mut text = String::new();
    if activity.pending_count > 0 {
        text += &format!(" {} will not be sent.", count(activity.pending_count, "waiting notification"));
    }
    if activity.open_count > 0 {
        text += &format!(" It will not hear the end of {}", count(activity.open_count, "firing rule"));
        text += match channel.destination.kind {
            ChannelKind::PagerDuty => ", so resolve those incidents in PagerDuty.",
            ChannelKind::Alertmanager => ", whose alerts Alertmanager drops within an hour.",
            _ => ".",
        };
    }
    text
}
