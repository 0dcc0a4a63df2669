//! Messages to send.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{BodyEncoding, Content, MessageType, Properties, PropertyType, Value};
use crate::fault::{Fault, Result};
use crate::text::excerpt;

const NORMAL_PRIORITY: u8 = 4;

/// What brokers and clients note about one delivery. On a copy, these would make the broker drop it
/// as a duplicate, route it elsewhere, hold it back or misread its body.
const DELIVERY_NOTES: [&str; 9] = [
    "_AMQ_DUPL_ID",
    "_AMQ_BRIDGE_DUP",
    "_AMQ_ROUT",
    "_AMQ_SCALEDOWN_TO",
    "_AMQ_SCHED_DELIVERY",
    "_AMQ_LARGE_",
    "_AMQ_VALIDATED_USER",
    "_AMQ_INGRESS_TIMESTAMP",
    "__AMQ_CID",
];

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SendMessage {
    pub queue: String,
    /// Left out, a node on which the queue has a consumer, or else the first that has the queue.
    pub node: Option<String>,
    pub message: NewMessage,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct MessageImport {
    pub queue: String,
    /// Left out, a node on which the queue has a consumer, or else the first that has the queue.
    pub node: Option<String>,
    /// Check everything and return a preview, but send nothing.
    pub dry_run: Option<bool>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewMessage {
    /// Left out, text is sent as text and base64 as bytes.
    #[serde(rename = "type")]
    pub kind: Option<MessageType>,
    #[serde(deserialize_with = "unquoted")]
    #[schema(required)]
    pub body: Option<String>,
    #[serde(default)]
    pub body_encoding: BodyEncoding,
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, Value>)]
    pub properties: BTreeMap<String, serde_json::Value>,
    /// A property that is not named here is a string, boolean, int, long or double, as its value suggests.
    #[serde(default)]
    pub property_types: BTreeMap<String, PropertyType>,
    /// True by default.
    pub durable: Option<bool>,
    /// From 0 to 9; 4 by default.
    pub priority: Option<u8>,
    pub time_to_live_seconds: Option<u32>,
    /// Holds the message back until then.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub deliver_at: Option<DateTime<Utc>>,
}

/// A message that has been checked.
#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub content: Content,
    pub properties: Properties,
    /// The names of the delivery notes that were taken off.
    pub dropped: Vec<String>,
    pub durable: bool,
    pub priority: u8,
    pub time_to_live_seconds: Option<u32>,
    pub deliver_at: Option<DateTime<Utc>>,
}

impl NewMessage {
    pub fn check(&self) -> Result<Draft> {
        let priority = self.priority.unwrap_or(NORMAL_PRIORITY);
        if priority > 9 {
            return Err(Fault::invalid(format!("`priority` is {priority}, but must be from 0 to 9.")));
        }
        if let Some(stray) = self.property_types.keys().find(|name| !self.properties.contains_key(*name)) {
            let stray = excerpt(stray, 100);
            return Err(Fault::invalid(format!(
                "`propertyTypes` names `{stray}`, which is not in `properties`."
            )));
        }
        let (mut properties, mut dropped) = (Properties::new(), Vec::new());
        for (name, json) in &self.properties {
            if name.trim().is_empty() {
                return Err(Fault::invalid("A property has no name."));
            }
            let value =
                Value::from_json(json, self.property_types.get(name).copied()).map_err(|expected| {
                    Fault::invalid(format!("The property `{}` is not {expected}.", excerpt(name, 100)))
                })?;
            if DELIVERY_NOTES.iter().any(|note| name.starts_with(note)) {
                dropped.push(name.clone());
            } else {
                properties.insert(name.clone(), value);
            }
        }
        Ok(Draft {
            content: Content::parse(self.kind, self.body.as_deref(), self.body_encoding)?,
            properties,
            dropped,
            durable: self.durable.unwrap_or(true),
            priority,
            time_to_live_seconds: self.time_to_live_seconds.filter(|seconds| *seconds > 0),
            deliver_at: self.deliver_at,
        })
    }

    /// Roughly what the broker will store, in which text takes two bytes a character.
    pub fn stored_bytes(&self) -> usize {
        let properties = self.properties.iter().map(|(name, value)| name.len() + value.to_string().len());
        2 * (self.body.as_ref().map_or(0, String::len) + properties.sum::<usize>())
    }
}

impl Draft {
    /// Whether Jolokia, which knows only text, bytes and string properties, can send it unchanged.
    pub fn is_plain(&self) -> bool {
        let has_plain_body = match &self.content {
            // Jolokia turns these two into null and the empty string.
            Content::Text(Some(text)) => !["[null]", "\"\""].contains(&text.as_str()),
            Content::Bytes(_) => true,
            _ => false,
        };
        has_plain_body
            && self.properties.values().all(|value| value.kind() == PropertyType::String)
            && (self.priority, self.time_to_live_seconds, self.deliver_at) == (NORMAL_PRIORITY, None, None)
    }
}

/// Serde's own type error would quote the body, and refusals are audited.
fn unquoted<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    Option::deserialize(deserializer)
        .map_err(|_| serde::de::Error::custom("expected a string; a JSON body goes inside one"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn check(json: serde_json::Value) -> Result<Draft> {
        serde_json::from_value::<NewMessage>(json).unwrap().check()
    }

    #[test]
    fn notes_about_an_earlier_delivery_are_taken_off_but_the_origin_is_kept() {
        let properties =
            json!({"_AMQ_DUPL_ID": "a", "_AMQ_ROUTING_TYPE": 1, "_AMQ_ORIG_QUEUE": "q", "n": "1"});
        let draft =
            check(json!({"body": "x", "properties": properties, "propertyTypes": {"n": "long"}})).unwrap();
        assert_eq!(draft.dropped, ["_AMQ_DUPL_ID", "_AMQ_ROUTING_TYPE"]);
        assert_eq!(
            draft.properties,
            [("_AMQ_ORIG_QUEUE".into(), Value::String("q".into())), ("n".into(), Value::Long(1))].into()
        );
    }

    #[test]
    fn errors_name_the_field_and_never_quote_a_value() {
        for (message, named) in [
            (json!({"body": "secret!", "bodyEncoding": "base64"}), "`body`"),
            (json!({"body": "{\"a\": \"secret\"}", "type": "map"}), "`body`"),
            (json!({"body": "", "properties": {"n": "secret"}, "propertyTypes": {"n": "int"}}), "`n`"),
            (json!({"body": "", "propertyTypes": {"m": "int"}}), "`m`"),
            (json!({"body": "", "priority": 10}), "`priority`"),
        ] {
            let detail = check(message).unwrap_err().detail;
            assert!(detail.contains(named) && !detail.contains("secret"), "{detail}");
        }
    }
}
