//! The ids by which applications know a message, whichever protocol brought it and however it was read.

use std::fmt::Write;

use super::{Message, PropertyType, decode_base64};
use crate::routing::address_part;
use crate::text::excerpt;

const MESSAGE_ID: [&str; 3] = ["NATIVE_MESSAGE_ID", "__HDR_MESSAGE_ID", "properties.messageId"];
const CORRELATION_ID: [&str; 3] = ["JMSCorrelationID", "properties.correlationId", "mqtt.correlation.data"];
const REPLY_TO: [&str; 3] = ["JMSReplyTo", "properties.replyTo", "mqtt.response.topic"];
/// Clients and conversions add these, so the same id is written in several ways.
const ID_PREFIXES: [&str; 6] =
    ["ID:", "AMQP_UUID:", "AMQP_ULONG:", "AMQP_BINARY:", "AMQP_STRING:", "AMQP_NO_PREFIX:"];
const MAX_KEY_CHARS: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReplyTo {
    pub name: String,
    /// Some AMQP clients do not say so.
    pub is_marked_temporary: bool,
}

/// What is left of an id to compare it by.
pub fn match_key(id: &str) -> String {
    let mut key = id.trim();
    while let Some(rest) = ID_PREFIXES.iter().find_map(|prefix| key.strip_prefix(prefix)) {
        key = rest;
    }
    excerpt(key, MAX_KEY_CHARS)
}

impl Message {
    /// The producer's own id for it.
    pub fn message_id(&self) -> Option<String> {
        let as_text = |name: &&str| self.property_types.get(*name) != Some(&PropertyType::Bytes);
        MESSAGE_ID.into_iter().filter(as_text).find_map(|name| self.header(name)).or(self.user_id.clone())
    }

    pub fn correlation_id(&self) -> Option<String> {
        CORRELATION_ID.into_iter().find_map(|name| self.header(name))
    }

    pub fn reply_to(&self) -> Option<ReplyTo> {
        let written = REPLY_TO.into_iter().find_map(|name| self.header(name))?;
        let (scheme, name) = written.split_once("://").unwrap_or(("", &written));
        Some(ReplyTo {
            name: excerpt(address_part(name), MAX_KEY_CHARS),
            is_marked_temporary: scheme.starts_with("temp-"),
        })
    }

    /// Bytes are given in hex, as AMQP's JMS mapping writes them.
    fn header(&self, name: &str) -> Option<String> {
        let text = match self.properties.get(name)? {
            serde_json::Value::Null => return None,
            serde_json::Value::String(text)
                if self.property_types.get(name) == Some(&PropertyType::Bytes) =>
            {
                decode_base64(text)?.iter().fold(String::new(), |mut hex, byte| {
                    let _ = write!(hex, "{byte:02X}");
                    hex
                })
            }
            serde_json::Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        Some(text).filter(|text| !text.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::{MessageState, Value};

    #[test]
    fn an_id_is_the_same_however_it_is_written() {
        for written in ["7", " ID:7", "ID:AMQP_ULONG:7", "ID:AMQP_NO_PREFIX:ID:7"] {
            assert_eq!(match_key(written), "7");
        }
        let properties = [
            ("JMSCorrelationID".into(), Value::Bytes(vec![10, 255])),
            ("JMSReplyTo".into(), Value::String("temp-queue://a::b".into())),
        ];
        let message = Message::bare(1, MessageState::Ready, &properties.into());
        assert_eq!(message.correlation_id(), Some(match_key("ID:AMQP_BINARY:0AFF")));
        assert_eq!(message.reply_to(), Some(ReplyTo { name: "a".into(), is_marked_temporary: true }));
    }
}
