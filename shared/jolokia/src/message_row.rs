//! The broker's previews of messages. They are cut and reshaped, so none is ever sent on.

use std::collections::BTreeMap;

use brokerdeck_model::message::{
    Content, Message, MessageState, MessageType, Properties, Value, header_time,
};
use brokerdeck_model::text::fingerprint;
use serde::Deserialize;

use crate::reply::{Figure, Text};

/// Under these the broker lists an AMQP message's own properties, and those that it added.
const AMQP_PREFIXES: [&str; 2] = ["applicationProperties.", "extraProperties."];

/// A row of a listing. `message` has no node yet.
#[derive(Debug, Clone)]
pub struct ListedMessage {
    pub id: i64,
    /// The producer's time in milliseconds, or 0.
    pub timestamp: i64,
    /// The broker keeps its body in a file.
    pub is_large: bool,
    /// What reading it would take, after inflating.
    pub read_bytes: usize,
    pub message: Message,
}

impl ListedMessage {
    /// False for a stand-in for a message that the broker fails to describe.
    pub fn has_id(&self) -> bool {
        self.id >= 0
    }

    /// What it is known by after a move, which changes its id.
    pub fn mark(&self) -> i64 {
        let Message { user_id, body, .. } = &self.message;
        let [user_id, body] = [user_id, body].map(|text| text.as_deref().unwrap_or_default());
        fingerprint(&format!("{user_id} {} {body}", self.timestamp)).cast_signed()
    }
}

type Typed<T> = Option<BTreeMap<Text, Option<T>>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BrowseRow {
    #[serde(rename = "messageID")]
    id: Figure,
    #[serde(rename = "userID")]
    user_id: Option<Text>,
    address: Option<Text>,
    protocol: Option<String>,
    #[serde(rename = "type")]
    kind: Option<i64>,
    durable: bool,
    priority: i64,
    timestamp: i64,
    expiration: i64,
    redelivered: Option<bool>,
    large_message: bool,
    persistent_size: i64,
    text: Option<Text>,
    #[serde(rename = "BodyPreview")]
    bytes: Option<Vec<i8>>,
    #[serde(rename = "PropertiesText")]
    printed: Option<Text>,
    #[serde(rename = "StringProperties")]
    strings: Typed<Text>,
    #[serde(rename = "BooleanProperties")]
    flags: Typed<bool>,
    #[serde(rename = "ByteProperties")]
    single_bytes: Typed<i8>,
    #[serde(rename = "ShortProperties")]
    shorts: Typed<i16>,
    #[serde(rename = "IntProperties")]
    ints: Typed<i32>,
    #[serde(rename = "LongProperties")]
    longs: Typed<i64>,
    #[serde(rename = "FloatProperties")]
    floats: Typed<serde_json::Value>,
    #[serde(rename = "DoubleProperties")]
    doubles: Typed<serde_json::Value>,
}

impl BrowseRow {
    /// `limit` is where the broker cuts previews.
    pub fn into_listed(mut self, limit: Option<usize>) -> ListedMessage {
        let (is_amqp, properties) = (self.protocol.as_deref() == Some("AMQP"), self.take_properties());
        let mut message = Message {
            kind: Some(kind(self.kind.unwrap_or(0))).filter(|_| !(is_amqp && self.large_message)),
            protocol: self.protocol,
            address: self.address.map(|address| address.0),
            user_id: self.user_id.map(|id| id.0).filter(|id| !id.is_empty()),
            sent_at: header_time(self.timestamp),
            expires_at: header_time(self.expiration),
            durable: self.durable,
            priority: self.priority.try_into().unwrap_or(0),
            redelivered: self.redelivered,
            size_bytes: Some(self.persistent_size),
            ..Message::bare(self.id.0, MessageState::Ready, &properties)
        };
        let is_compressed = properties.contains_key("_AMQ_LARGE_COMPRESSED");
        match (self.text, self.bytes) {
            _ if self.large_message || is_compressed => {
                message.mark_cut("The broker has no preview of a large or compressed body.")
            }
            (Some(text), _) => show_text(&mut message, text.0, is_amqp),
            (_, Some(bytes)) => show_bytes(&mut message, bytes, limit),
            (None, None) => {}
        }
        let inflated = match properties.get("_AMQ_LARGE_SIZE") {
            Some(Value::Long(bytes)) => *bytes,
            _ => 0,
        };
        let read_bytes = self.persistent_size.max(inflated).try_into().unwrap_or(0);
        ListedMessage {
            id: self.id.0,
            timestamp: self.timestamp,
            is_large: self.large_message,
            read_bytes,
            message,
        }
    }

    fn take_properties(&mut self) -> Properties {
        fn each<T>(typed: &mut Typed<T>, wrap: fn(T) -> Value) -> impl Iterator<Item = (String, Value)> {
            typed
                .take()
                .into_iter()
                .flatten()
                .map(move |(name, value)| (name.0, value.map_or(Value::Null, wrap)))
        }
        let is_amqp = self.protocol.as_deref() == Some("AMQP");
        let plain = |name: String| {
            let short = AMQP_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)).filter(|_| is_amqp);
            short.map(str::to_owned).unwrap_or(name)
        };
        // A typed value replaces the printed one, so those that have no type here come first.
        let printed = self
            .printed
            .take()
            .filter(|_| is_amqp)
            .map(|text| printed_properties(&text.0))
            .unwrap_or_default();
        (printed.into_iter())
            .chain(each(&mut self.strings, |text| Value::String(text.0)))
            .chain(each(&mut self.flags, Value::Bool))
            .chain(each(&mut self.single_bytes, Value::Byte))
            .chain(each(&mut self.shorts, Value::Short))
            .chain(each(&mut self.ints, Value::Int))
            .chain(each(&mut self.longs, Value::Long))
            .chain(each(&mut self.floats, |json| {
                json.as_f64().map_or(Value::Null, |number| Value::Float(number as f32))
            }))
            .chain(each(&mut self.doubles, |json| json.as_f64().map_or(Value::Null, Value::Double)))
            .map(|(name, value)| (plain(name), value))
            .collect()
    }
}

/// An AMQP message's uuids, from Java's print of its properties, which is cut like a body.
fn printed_properties(text: &str) -> Vec<(String, Value)> {
    let is_uuid =
        |value: &str| value.len() == 36 && value.bytes().all(|sign| sign.is_ascii_hexdigit() || sign == b'-');
    let entries = text.trim_matches(['{', '}']).split(", ").filter_map(|entry| entry.split_once('='));
    let uuids = entries.filter(|(name, value)| name.starts_with(AMQP_PREFIXES[0]) && is_uuid(value));
    uuids.map(|(name, value)| (name.to_owned(), Value::String(value.to_owned()))).collect()
}

fn kind(number: i64) -> MessageType {
    match number {
        2 => MessageType::Object,
        3 => MessageType::Text,
        4 => MessageType::Bytes,
        5 => MessageType::Map,
        6 => MessageType::Stream,
        _ => MessageType::Raw,
    }
}

fn show_text(message: &mut Message, text: String, is_amqp: bool) {
    let start = text
        .strip_suffix(" more")
        .and_then(|text| text.rsplit_once(", + "))
        .filter(|(_, more)| more.parse::<u32>().is_ok());
    message.body = Some(start.map_or(text.as_str(), |(start, _)| start).to_owned());
    // Any other AMQP body is given as Java prints it.
    if is_amqp && (message.kind != Some(MessageType::Text) || text.starts_with("Data{")) {
        message.mark_cut("This is the broker's description of the body.");
    } else if start.is_some() {
        message.mark_cut("The broker cut its preview.");
    }
}

fn show_bytes(message: &mut Message, bytes: Vec<i8>, limit: Option<usize>) {
    let may_be_cut = limit.is_some_and(|limit| bytes.len() >= limit);
    message.set_body(&Content::Raw(bytes.into_iter().map(i8::cast_unsigned).collect()), usize::MAX);
    if !matches!(message.kind, Some(MessageType::Bytes | MessageType::Raw)) {
        message.mark_cut("This is the start of the body as the broker encodes it.");
    } else if may_be_cut {
        message.mark_cut("The broker cut its preview.");
    }
}

#[cfg(test)]
mod tests {
    use brokerdeck_model::message::Origin;
    use serde_json::json;

    use super::*;

    fn listed(fields: serde_json::Value) -> Message {
        let mut row = json!({
            "messageID": "7", "protocol": "CORE", "type": 3, "durable": true, "priority": 4, "timestamp": 0,
            "expiration": i64::MAX, "largeMessage": false, "persistentSize": 10,
        });
        row.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        serde_json::from_str::<BrowseRow>(&row.to_string()).unwrap().into_listed(Some(4)).message
    }

    #[test]
    fn a_preview_that_may_be_cut_says_so() {
        for (fields, body, is_cut) in [
            (json!({"text": "abcd"}), Some("abcd"), false),
            (json!({"text": "abcd, + 96 more"}), Some("abcd"), true),
            (json!({"text": "[large message]", "largeMessage": true}), None, true),
            (
                json!({"text": "[compressed]", "BooleanProperties": {"_AMQ_LARGE_COMPRESSED": true}}),
                None,
                true,
            ),
            (json!({"type": 4, "BodyPreview": [-1, 0, 1]}), Some("/wAB"), false),
            (json!({"type": 4, "BodyPreview": [0, 0, 0, 0]}), Some("AAAAAA=="), true),
            (json!({"type": 4, "protocol": "AMQP", "text": "Data{a}"}), Some("Data{a}"), true),
        ] {
            let message = listed(fields.clone());
            assert_eq!((message.body.as_deref(), message.body_truncated), (body, is_cut), "{fields}");
        }
    }

    #[test]
    fn an_amqp_dead_letter_shows_its_origin_and_exact_longs() {
        let message = listed(json!({
            "protocol": "AMQP",
            "StringProperties": {"extraProperties._AMQ_ORIG_QUEUE": "q", "extraProperties._AMQ_ORIG_ADDRESS": "a"},
            "LongProperties": {"applicationProperties.big": 9_007_199_254_740_993_i64},
        }));
        assert_eq!(message.origin, Some(Origin { address: "a".into(), queue: "q".into() }));
        assert_eq!(message.properties["big"], "9007199254740993");
        assert_eq!((message.sent_at, message.expires_at), (None, None));
    }
}
