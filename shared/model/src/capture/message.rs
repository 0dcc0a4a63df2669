//! Captured messages: as they are stored, and as they are shown.

use std::collections::BTreeMap;

use bytes::Bytes;
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Arrival;
use crate::fault::{Fault, Result};
use crate::message::{
    Channel, Content, Message, MessageState, MessageType, NewMessage, Properties, PropertyType, parse_id,
};
use crate::text::{count, size};

/// What the divert wrote on the copy, over whatever the message had there.
const TAP_NOTES: [&str; 3] = ["_AMQ_ORIG_", "JMS_AMQP_MA_x-opt-ORIG-", "_AMQ_ROUTING_TYPE"];
const MAX_RESENT: usize = 1000;

/// A message on its way from a ring into the database, or back out of that.
#[derive(Debug, Clone, PartialEq)]
pub struct Specimen {
    /// Counts a capture's messages from 1, once it is stored.
    pub id: i64,
    pub node: String,
    /// With `copy_expiry`, this tells a redelivered copy from a new one, even on a broker that forgets its ids.
    pub copy_id: i64,
    pub copy_expiry: i64,
    pub address: String,
    pub arrived_at: DateTime<Utc>,
    pub envelope: Envelope,
    /// Text as UTF-8, and a map or stream as its JSON.
    pub body: Option<Vec<u8>>,
}

/// All but the body. It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Envelope {
    pub node_name: String,
    /// The id that the message itself had on its node.
    pub source_id: Option<i64>,
    pub is_timed_exactly: bool,
    pub kind: Option<MessageType>,
    pub user_id: Option<String>,
    pub sent_at: Option<DateTime<Utc>>,
    pub expires_at: Option<DateTime<Utc>>,
    pub durable: bool,
    pub priority: u8,
    /// Of the whole body.
    pub body_bytes: usize,
    pub properties: BTreeMap<String, (PropertyType, serde_json::Value)>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CapturedMessage {
    /// Counts the capture's messages from 1.
    pub id: String,
    /// When it reached its broker, corrected for that broker's clock.
    pub arrived_at: DateTime<Utc>,
    /// It has an expiry of its own, so `arrivedAt` is from the sender's clock or from when it was drained.
    pub arrival_estimated: bool,
    /// Its `id` is the one that it had on its node.
    pub message: Message,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CapturedPage {
    /// Newest first.
    pub items: Vec<CapturedMessage>,
    #[schema(required)]
    pub next_cursor: Option<String>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct CapturedQuery {
    /// Only what was sent to exactly this address.
    pub address: Option<String>,
    /// Cuts longer bodies, for a light listing. Left out, bodies are as they are stored.
    pub max_body_bytes: Option<u32>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

/// Sends captured messages again, as new messages with the same bodies and properties.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Resend {
    /// Of captured messages: at most 1,000.
    #[schema(value_type = Vec<String>)]
    pub ids: Vec<serde_json::Value>,
    pub queue: String,
    /// Left out, a node on which the queue has a consumer, or else the first that has the queue.
    pub node: Option<String>,
}

impl Envelope {
    /// Takes the copy's properties, and leaves out what the tap added to them.
    pub fn new(node_name: &str, properties: &Properties, arrival: &Arrival) -> Self {
        let own = properties.iter().filter(|(name, _)| !TAP_NOTES.iter().any(|note| name.starts_with(note)));
        let source_id =
            properties.get("_AMQ_ORIG_MESSAGE_ID").and_then(|id| id.to_json().as_str()?.parse().ok());
        Self {
            node_name: node_name.to_owned(),
            source_id,
            is_timed_exactly: arrival.is_exact,
            expires_at: arrival.expires_at,
            properties: own.map(|(name, value)| (name.clone(), (value.kind(), value.to_json()))).collect(),
            ..Self::default()
        }
    }

    /// Gives the body to store.
    pub fn take_body(&mut self, content: &Content, max_bytes: usize) -> Option<Vec<u8>> {
        self.kind = Some(content.kind());
        let (whole, body) = match content {
            Content::Bytes(bytes) | Content::Object(bytes) | Content::Raw(bytes) => {
                (bytes.len(), bytes.get(..max_bytes).unwrap_or(bytes).to_vec())
            }
            _ => {
                let text = content.show(usize::MAX).0?;
                (text.len(), text[..text.floor_char_boundary(max_bytes)].into())
            }
        };
        self.body_bytes = whole;
        Some(body)
    }
}

impl Specimen {
    /// Without its body, for reading its headers.
    pub fn head(&self) -> Message {
        let envelope = &self.envelope;
        let properties = || envelope.properties.iter().map(|(name, typed)| (name.clone(), typed));
        Message {
            node: self.node.clone(),
            node_name: envelope.node_name.clone(),
            channel: Channel::Core,
            kind: envelope.kind,
            address: Some(self.address.clone()),
            user_id: envelope.user_id.clone(),
            sent_at: envelope.sent_at,
            expires_at: envelope.expires_at,
            durable: envelope.durable,
            priority: envelope.priority,
            size_bytes: Some(envelope.body_bytes as i64),
            properties: properties().map(|(name, (_, value))| (name, value.clone())).collect(),
            property_types: properties().map(|(name, (kind, _))| (name, *kind)).collect(),
            ..Message::bare(
                envelope.source_id.unwrap_or(self.copy_id),
                MessageState::Ready,
                &Properties::new(),
            )
        }
    }

    pub fn view(self, max_body_bytes: usize) -> CapturedMessage {
        let (mut message, stored) = (self.head(), self.body.as_ref().map_or(0, Vec::len));
        let content = match (self.envelope.kind, self.body) {
            (Some(MessageType::Bytes | MessageType::Object | MessageType::Raw), Some(body)) => {
                Content::Bytes(Bytes::from(body))
            }
            (_, body) => Content::Text(body.map(|body| String::from_utf8_lossy(&body).into_owned())),
        };
        message.set_body(&content, max_body_bytes);
        if stored < self.envelope.body_bytes {
            let [kept, whole] = [stored, self.envelope.body_bytes].map(|bytes| size(bytes as i64));
            message.mark_cut(format!("Only {kept} of its {whole} were stored."));
        }
        let arrival_estimated = !self.envelope.is_timed_exactly;
        CapturedMessage { id: self.id.to_string(), arrived_at: self.arrived_at, arrival_estimated, message }
    }
}

impl Resend {
    pub fn ids(&self) -> Result<Vec<i64>> {
        if !(1..=MAX_RESENT).contains(&self.ids.len()) {
            return Err(Fault::invalid("`ids` must hold from 1 to 1,000 ids."));
        }
        let ids = self.ids.iter().map(|id| parse_id(id.to_string().trim_matches('"')));
        Ok(Vec::from_iter(ids.collect::<Result<std::collections::BTreeSet<_>>>()?))
    }

    /// In the order in which they were captured. It is all of them or none.
    pub fn messages(wanted: usize, found: Vec<Specimen>) -> Result<Vec<NewMessage>> {
        if found.len() < wanted {
            let missing = count((wanted - found.len()) as i64, "message");
            return Err(Fault::not_found("captured message").advise(format!(
                "{missing} of those asked for may have passed the retention or the quota."
            )));
        }
        let draft = |specimen: Specimen| {
            let CapturedMessage { id, message, .. } = specimen.view(usize::MAX);
            if let Some(why) = message.body_note.filter(|_| message.body_truncated) {
                return Err(Fault::unsafe_change(format!(
                    "Message {id} is cut, so it cannot be sent as if it were whole. {why}"
                )));
            }
            Ok(NewMessage {
                kind: message.kind,
                body: message.body,
                body_encoding: message.body_encoding,
                properties: message.properties,
                property_types: message.property_types,
                durable: Some(message.durable),
                priority: Some(message.priority.min(9)),
                time_to_live_seconds: None,
                deliver_at: None,
            })
        };
        found.into_iter().map(draft).collect()
    }
}
