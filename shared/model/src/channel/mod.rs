//! Where notifications go. A [`Destination`] holds nothing secret, so it may be shown, logged and audited.

mod address;
mod delivery;
pub mod format;
mod request;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::address::{public_url, without_secrets};
pub use self::delivery::{
    AttemptEnd, Delivery, DeliveryFailure, DeliveryHeading, DeliveryQuery, DeliveryState, Dispatch,
};
pub use self::request::ChannelRequest;
use crate::id::ChannelId;
use crate::secret::Sealed;

/// A worker sends to this many at once, so no channel ever waits for another.
pub const MAX_CHANNELS: usize = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ChannelKind {
    Webhook,
    Slack,
    Teams,
    PagerDuty,
    Email,
    Alertmanager,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum MailSecurity {
    /// Required, and not merely tried.
    #[default]
    StartTls,
    Tls,
    None,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct MailSettings {
    pub host: String,
    pub port: u16,
    pub security: MailSecurity,
    pub from: String,
    pub to: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Destination {
    pub kind: ChannelKind,
    /// The URL, with `…` for any part that is secret. For email, the server and port.
    pub address: String,
    pub username: Option<String>,
    pub ca_certificate: Option<String>,
    pub mail: Option<MailSettings>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChannelRecord {
    pub id: ChannelId,
    pub name: String,
    pub is_enabled: bool,
    pub is_default: bool,
    pub destination: Destination,
    /// The whole URL, if the destination's address leaves part of it out.
    pub url: Option<Sealed>,
    /// The signing secret, routing key or password.
    pub secret: Option<Sealed>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = AlertChannel)]
pub struct Channel {
    pub id: ChannelId,
    pub name: String,
    pub enabled: bool,
    /// Rules that name no channel use it.
    pub default: bool,
    #[serde(flatten)]
    pub destination: Destination,
    pub url_is_secret: bool,
    #[serde(flatten)]
    pub activity: ChannelActivity,
}

#[derive(Debug, Clone, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChannelActivity {
    pub pending_count: i64,
    /// Groups that it was last told are firing.
    pub open_count: i64,
    pub last_delivered_at: Option<DateTime<Utc>>,
    /// Of the latest notification that was tried, if that did not get through.
    pub last_error: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChannelList {
    pub items: Vec<Channel>,
    /// Always null: there are 100 channels at most.
    pub next_cursor: Option<String>,
    /// What links in notifications begin with. Without one, they have no links.
    pub public_url: Option<String>,
}

/// Enough to pick a channel for a rule.
#[derive(Debug, Serialize, ToSchema)]
pub struct ChannelName {
    pub id: ChannelId,
    pub name: String,
    pub kind: ChannelKind,
    pub enabled: bool,
    pub default: bool,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SavedChannel {
    #[serde(flatten)]
    pub channel: Channel,
    /// A webhook's new secret. It is never shown again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signing_secret: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChannelTest {
    /// The receiver accepted it.
    pub delivered: bool,
    pub error: Option<String>,
    pub took_ms: u64,
}

impl ChannelKind {
    pub fn title(self) -> &'static str {
        match self {
            Self::Webhook => "webhook",
            Self::Slack => "Slack",
            Self::Teams => "Teams",
            Self::PagerDuty => "PagerDuty",
            Self::Email => "email",
            Self::Alertmanager => "Alertmanager",
        }
    }
}

impl ChannelRecord {
    pub fn shown(self, activity: ChannelActivity) -> Channel {
        Channel {
            id: self.id,
            name: self.name,
            enabled: self.is_enabled,
            default: self.is_default,
            destination: self.destination,
            url_is_secret: self.url.is_some(),
            activity,
        }
    }

    pub fn named(self) -> ChannelName {
        let Self { id, name, is_enabled: enabled, is_default: default, destination, .. } = self;
        ChannelName { id, name, kind: destination.kind, enabled, default }
    }
}
