//! Message bodies, and the text that stands for each in JSON.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};
use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Properties, PropertyType, Value};
use crate::fault::{Fault, Result};
use crate::text::excerpt;

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Text(Option<String>),
    Bytes(Bytes),
    Map(Properties),
    Stream(Vec<Value>),
    /// Java serialization, which is never deserialized.
    Object(Bytes),
    /// Of no known type, malformed, or cut short.
    Raw(Bytes),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum MessageType {
    Text,
    Bytes,
    Map,
    Stream,
    /// Java serialization, given as it is.
    Object,
    /// Of no type, or not what its type claims.
    Raw,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum BodyEncoding {
    #[default]
    Text,
    Base64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Item {
    #[serde(rename = "type")]
    kind: Option<PropertyType>,
    value: serde_json::Value,
}

impl Item {
    fn of(value: &Value) -> Self {
        Self { kind: Some(value.kind()), value: value.to_json() }
    }

    fn into_value(self, place: impl std::fmt::Display) -> Result<Value> {
        Value::from_json(&self.value, self.kind)
            .map_err(|expected| Fault::invalid(format!("In `body`, {place} is not {expected}.")))
    }
}

impl Content {
    pub fn kind(&self) -> MessageType {
        match self {
            Self::Text(_) => MessageType::Text,
            Self::Bytes(_) => MessageType::Bytes,
            Self::Map(_) => MessageType::Map,
            Self::Stream(_) => MessageType::Stream,
            Self::Object(_) => MessageType::Object,
            Self::Raw(_) => MessageType::Raw,
        }
    }

    /// At most `max_bytes` of it as a body, and whether that left any out.
    pub fn show(&self, max_bytes: usize) -> (Option<String>, BodyEncoding, bool) {
        let text = match self {
            Self::Bytes(bytes) | Self::Object(bytes) | Self::Raw(bytes) => {
                let kept = bytes.get(..max_bytes).unwrap_or(bytes);
                return (Some(STANDARD.encode(kept)), BodyEncoding::Base64, kept.len() < bytes.len());
            }
            Self::Text(text) => text.clone(),
            Self::Map(entries) => {
                let items = BTreeMap::from_iter(entries.iter().map(|(name, value)| (name, Item::of(value))));
                serde_json::to_string(&items).ok()
            }
            Self::Stream(items) => serde_json::to_string(&Vec::from_iter(items.iter().map(Item::of))).ok(),
        };
        let is_cut = text.as_ref().is_some_and(|text| text.len() > max_bytes);
        let cut = |mut text: String| {
            text.truncate(text.floor_char_boundary(max_bytes));
            text
        };
        (text.map(cut), BodyEncoding::Text, is_cut)
    }

    /// The reverse of `show`. Without a type, text is text and base64 is bytes.
    pub(super) fn parse(
        kind: Option<MessageType>,
        body: Option<&str>,
        encoding: BodyEncoding,
    ) -> Result<Self> {
        let Some(body) = body else { return Ok(Self::empty(kind.unwrap_or(MessageType::Text))) };
        let (bytes, usual) = match encoding {
            BodyEncoding::Text => (body.as_bytes().to_vec(), MessageType::Text),
            BodyEncoding::Base64 => (
                decode_base64(body).ok_or_else(|| Fault::invalid("`body` is not base64."))?,
                MessageType::Bytes,
            ),
        };
        Ok(match kind.unwrap_or(usual) {
            MessageType::Text => Self::Text(Some(String::from_utf8(bytes).map_err(|_| {
                Fault::invalid("`body` is not UTF-8, so it cannot be a text message.")
                    .advise("Send it as bytes.")
            })?)),
            MessageType::Bytes => Self::Bytes(bytes.into()),
            MessageType::Object => Self::Object(bytes.into()),
            MessageType::Raw => Self::Raw(bytes.into()),
            MessageType::Map => {
                let entry = |(name, item): (String, Item)| {
                    item.into_value(format_args!("`{}`", excerpt(&name, 100))).map(|value| (name, value))
                };
                let items: BTreeMap<_, _> = parse_items(&bytes, r#"{"name": {"type": "int", "value": 1}}"#)?;
                Self::Map(items.into_iter().map(entry).collect::<Result<_>>()?)
            }
            MessageType::Stream => {
                let items: Vec<Item> = parse_items(&bytes, r#"[{"type": "int", "value": 1}]"#)?;
                let values =
                    (1..).zip(items).map(|(number, item)| item.into_value(format_args!("item {number}")));
                Self::Stream(values.collect::<Result<_>>()?)
            }
        })
    }

    fn empty(kind: MessageType) -> Self {
        match kind {
            MessageType::Text => Self::Text(None),
            MessageType::Bytes => Self::Bytes(Bytes::new()),
            MessageType::Map => Self::Map(Properties::new()),
            MessageType::Stream => Self::Stream(Vec::new()),
            MessageType::Object => Self::Object(Bytes::new()),
            MessageType::Raw => Self::Raw(Bytes::new()),
        }
    }
}

/// The error gives only the place, since it is audited and serde's would quote the body.
fn parse_items<T: DeserializeOwned>(json: &[u8], example: &str) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| {
        Fault::invalid(format!("`body` is not typed values in JSON, at its character {}.", error.column()))
            .advise(format!("Write it like {example}."))
    })
}

/// As tools write it: wrapped or not, padded or not, in either alphabet.
pub(crate) fn decode_base64(text: &str) -> Option<Vec<u8>> {
    let signs = text.trim_end().trim_end_matches('=').bytes().filter(|sign| !sign.is_ascii_whitespace());
    let standard = signs.map(|sign| match sign {
        b'-' => b'+',
        b'_' => b'/',
        other => other,
    });
    STANDARD_NO_PAD.decode(Vec::from_iter(standard)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_shown_whole_is_parsed_back() {
        for content in [
            Content::Text(None),
            Content::Text(Some(String::new())),
            Content::Text(Some("{\"n\": 9007199254740993}\r\n注\0".into())),
            Content::Bytes(vec![0, 200, 255].into()),
            Content::Map([("n".into(), Value::Long(i64::MAX)), ("none".into(), Value::Null)].into()),
            Content::Stream(vec![Value::Short(1), Value::String("1".into())]),
            Content::Object(Bytes::new()),
            Content::Raw(vec![1].into()),
        ] {
            let (body, encoding, is_cut) = content.show(usize::MAX);
            assert!(!is_cut);
            assert_eq!(Content::parse(Some(content.kind()), body.as_deref(), encoding), Ok(content));
        }
    }

    #[test]
    fn a_cut_falls_between_characters_and_is_reported() {
        assert_eq!(Content::Text(Some("注文".into())).show(4), (Some("注".into()), BodyEncoding::Text, true));
        assert_eq!(
            Content::Bytes(vec![0; 4].into()).show(3),
            (Some("AAAA".into()), BodyEncoding::Base64, true)
        );
        assert!(!Content::Text(Some("abc".into())).show(3).2);
    }

    #[test]
    fn base64_is_taken_as_tools_write_it() {
        for text in ["+/8=", "+/\r\n8=\n", "-_8"] {
            assert_eq!(decode_base64(text), Some(vec![251, 255]), "{text}");
        }
        assert_eq!(decode_base64("not base64!"), None);
    }
}
