//! Messages: how they are listed, written, selected and changed.

mod action;
mod browse;
mod content;
mod dead_letters;
mod draft;
mod identity;
mod lines;
mod origin;
mod selector;
mod value;

use std::collections::BTreeMap;

use chrono::{DateTime, Datelike, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(crate) use self::action::parse_id;
pub use self::action::{MessageAction, MessageChange, MessageSelection, Pick};
pub use self::browse::{
    Browse, BrowsePlace, Holder, MessageExport, MessageLookup, MessagePage, MessageQuery, NodeMessages,
    Tally, oldest_first,
};
pub(crate) use self::content::decode_base64;
pub use self::content::{BodyEncoding, Content, MessageType};
pub use self::dead_letters::{
    DeadLetter, DeadLetterGroup, DeadLetterNode, DeadLetterQuery, DeadLetterQueue, DeadLetters,
    NodeDeadLetters,
};
pub use self::draft::{Draft, MessageImport, NewMessage, SendMessage};
pub use self::identity::{ReplyTo, match_key};
pub use self::lines::parse_lines;
pub use self::origin::OriginNotes;
pub use self::selector::Selector;
pub use self::value::{Properties, PropertyType, Value};
use crate::fault::{ErrorCode, Fault, Result};

/// How a message, or a page of them, was read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Channel {
    /// Whole bodies and exact properties.
    Core,
    /// The broker's previews, which are never resent.
    Jolokia,
    /// Of a page only: some of its nodes were read over each.
    Mixed,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum MessageState {
    #[default]
    Ready,
    /// Delivered to a consumer that has not acknowledged it.
    InFlight,
    Scheduled,
}

/// Where a message was before the broker last dead-lettered, expired or moved it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub struct Origin {
    pub address: String,
    pub queue: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    /// Local to its node. A move, retry or expiry gives the message a new one.
    pub id: String,
    /// Pass it as `node` together with `id`.
    pub node: String,
    pub node_name: String,
    pub state: MessageState,
    pub channel: Channel,
    /// Null for messages in flight or scheduled.
    #[serde(rename = "type")]
    pub kind: Option<MessageType>,
    /// How the broker stores it: `CORE` or `AMQP`. OpenWire, STOMP and MQTT messages are stored as Core.
    pub protocol: Option<String>,
    pub address: Option<String>,
    /// The producer's own id, such as the JMS message id.
    pub user_id: Option<String>,
    /// By the producer's clock. Null if it set no time.
    pub sent_at: Option<DateTime<Utc>>,
    pub expires_at: Option<DateTime<Utc>>,
    pub scheduled_at: Option<DateTime<Utc>>,
    pub durable: bool,
    pub priority: u8,
    pub redelivered: Option<bool>,
    /// As the broker stores it, with its headers.
    pub size_bytes: Option<i64>,
    pub origin: Option<Origin>,
    /// Where it was before Brokerdeck moved or parked it, and so where a retry returns it. Null if `origin` says that.
    #[serde(default)]
    pub recorded_origin: Option<Origin>,
    /// The `id` of the holder that it is in flight to.
    pub held_by: Option<String>,
    /// Null if there is none, or none could be read. A map or stream is JSON text, in which each value is `{type, value}`.
    pub body: Option<String>,
    pub body_encoding: BodyEncoding,
    /// `body` is not the whole body.
    pub body_truncated: bool,
    /// Why the body is cut, or only a preview.
    pub body_note: Option<String>,
    /// A long is a string of digits, and bytes are base64.
    #[schema(value_type = BTreeMap<String, Value>)]
    pub properties: BTreeMap<String, serde_json::Value>,
    pub property_types: BTreeMap<String, PropertyType>,
}

impl Message {
    /// A message of which nothing but these is known yet.
    pub fn bare(id: i64, state: MessageState, properties: &Properties) -> Self {
        let text = |name| match properties.get(name) {
            Some(Value::String(text)) => Some(text.clone()),
            _ => None,
        };
        let origin = text("_AMQ_ORIG_QUEUE")
            .map(|queue| Origin { address: text("_AMQ_ORIG_ADDRESS").unwrap_or_default(), queue });
        let mut message = Self {
            id: id.to_string(),
            node: String::new(),
            node_name: String::new(),
            state,
            channel: Channel::Jolokia,
            kind: None,
            protocol: None,
            address: None,
            user_id: None,
            sent_at: None,
            expires_at: None,
            scheduled_at: None,
            durable: false,
            priority: 0,
            redelivered: None,
            size_bytes: None,
            origin,
            recorded_origin: None,
            held_by: None,
            body: None,
            body_encoding: BodyEncoding::Text,
            body_truncated: false,
            body_note: None,
            properties: BTreeMap::new(),
            property_types: BTreeMap::new(),
        };
        message.set_properties(properties);
        message
    }

    pub fn set_properties(&mut self, properties: &Properties) {
        self.properties = properties.iter().map(|(name, value)| (name.clone(), value.to_json())).collect();
        self.property_types = properties.iter().map(|(name, value)| (name.clone(), value.kind())).collect();
    }

    /// Shows at most `max_bytes` of the content.
    pub fn set_body(&mut self, content: &Content, max_bytes: usize) {
        (self.body, self.body_encoding, self.body_truncated) = content.show(max_bytes);
        self.body_note = self.body_truncated.then(|| "Only the start was asked for.".into());
    }

    /// The whole body, with text as UTF-8.
    pub fn body_bytes(self) -> Result<Vec<u8>> {
        if self.body_truncated {
            let why = self.body_note.unwrap_or_default();
            return Err(Fault::new(
                ErrorCode::CoreUnavailable,
                format!("The whole body cannot be read. {why}"),
            ));
        }
        let body = self.body.unwrap_or_default();
        match self.body_encoding {
            BodyEncoding::Text => Ok(body.into_bytes()),
            BodyEncoding::Base64 => {
                content::decode_base64(&body).ok_or_else(|| Fault::internal("a body is not base64"))
            }
        }
    }

    pub fn mark_cut(&mut self, why: impl Into<String>) {
        (self.body_truncated, self.body_note) = (true, Some(why.into()));
    }
}

/// A time in a header. The broker gives 0 for none, and a producer may have written anything.
pub fn header_time(millis: i64) -> Option<DateTime<Utc>> {
    DateTime::from_timestamp_millis(millis).filter(|time| millis > 0 && time.year() <= 9999)
}
