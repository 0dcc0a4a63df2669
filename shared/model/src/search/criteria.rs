//! What a message must have to be a hit. Whatever a broker or the database filters first, this has the last word.

use std::borrow::Cow;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{SearchQuery, json_path};
use crate::fault::{Fault, Result};
use crate::message::{BodyEncoding, Message, MessageType, Selector, decode_base64, match_key};
use crate::text::{excerpt, label_up_to};

const CONTEXT_CHARS: usize = 60;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Criteria {
    /// In lower case.
    text: Option<String>,
    pub message_key: Option<String>,
    pub correlation_key: Option<String>,
    /// A selector cannot compare bytes.
    has_binary_id: bool,
    property: Option<Field>,
    json_field: Option<Field>,
    pub from: Option<DateTime<Utc>>,
    pub to: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Field {
    name: String,
    value: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = SearchMatch)]
pub struct Found {
    /// Such as `body`, or `property orderId`.
    pub place: String,
    /// The match, with what is around it.
    pub excerpt: String,
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Hit(Option<Found>),
    Miss,
    /// It may be in the part of the body that is missing.
    Unsure,
}

impl SearchQuery {
    pub fn criteria(&self) -> Result<Criteria> {
        let typed = |field, text: &Option<String>| {
            let text = text.as_deref().map(str::trim).filter(|text| !text.is_empty());
            text.map(|text| label_up_to(1000, field, text)).transpose()
        };
        let (message_id, correlation_id) =
            (typed("messageId", &self.message_id)?, typed("correlationId", &self.correlation_id)?);
        let criteria = Criteria {
            text: typed("text", &self.text)?.map(|text| text.to_lowercase()),
            has_binary_id: message_id
                .iter()
                .chain(&correlation_id)
                .any(|id| id.contains("AMQP_BINARY:") || id.contains("AMQP_ULONG:")),
            message_key: message_id.as_deref().map(match_key),
            correlation_key: correlation_id.as_deref().map(match_key),
            property: typed("property", &self.property)?
                .map(|typed| Field::parse("property", &typed))
                .transpose()?,
            json_field: typed("jsonField", &self.json_field)?
                .map(|typed| Field::parse("jsonField", &typed))
                .transpose()?,
            from: self.from,
            to: self.to,
        };
        if criteria == Criteria::default() {
            return Err(Fault::invalid("There is nothing to search for.")
                .advise("Give `text`, `messageId`, `correlationId`, `property`, `jsonField` or a time."));
        }
        if criteria.from.zip(criteria.to).is_some_and(|(from, to)| from >= to) {
            return Err(Fault::invalid("`from` must be before `to`."));
        }
        Ok(criteria)
    }
}

impl Field {
    fn parse(parameter: &str, typed: &str) -> Result<Self> {
        let unquoted = |text: &str| {
            let inner =
                ['"', '\''].iter().find_map(|quote| text.trim().strip_prefix(*quote)?.strip_suffix(*quote));
            inner.unwrap_or(text.trim()).to_owned()
        };
        let (name, value) = typed.split_once('=').map_or((typed, None), |(name, value)| (name, Some(value)));
        let field = Self { name: unquoted(name), value: value.map(unquoted) };
        if field.name.is_empty() {
            return Err(
                Fault::invalid(format!("`{parameter}` has no name.")).advise("Write it as name=value.")
            );
        }
        Ok(field)
    }

    /// The value may be stored as text, as a number or as a boolean.
    fn condition(&self) -> Option<String> {
        // A conversion makes these up, so the stored message does not have them.
        if self.name.contains(['"', '\\'])
            || ["JMS", "AMQ", "NATIVE_", "_AMQ"].iter().any(|own| self.name.starts_with(own))
        {
            return None;
        }
        let name = format!("\"{}\"", self.name);
        let Some(value) = &self.value else { return Some(format!("{name} IS NOT NULL")) };
        let mut forms = vec![Selector::literal(value)];
        match value.parse::<i64>() {
            Ok(number) if number != i64::MIN => forms.push(number.to_string()),
            // The broker would widen a float, and then find it unequal. It does not compare a uuid with text either.
            _ if value.parse::<f64>().is_ok() || value.parse::<uuid::Uuid>().is_ok() => return None,
            _ => forms.extend(value.to_lowercase().parse::<bool>().map(|flag| flag.to_string())),
        }
        Some(Vec::from_iter(forms.iter().map(|form| format!("{name} = {form}"))).join(" OR "))
    }
}

impl Criteria {
    pub fn needs_body(&self) -> bool {
        self.text.is_some() || self.json_field.is_some()
    }

    /// Matches every hit, and as little else as a broker can tell.
    pub fn selector(&self) -> Option<Selector> {
        let ending = |names: &[&str], key: &Option<String>| {
            let key = key.as_ref().filter(|_| !self.has_binary_id)?;
            let pattern = Selector::literal(&format!(
                "%{}",
                key.replace('!', "!!").replace('%', "!%").replace('_', "!_")
            ));
            Some(
                Vec::from_iter(names.iter().map(|name| format!("{name} LIKE {pattern} ESCAPE '!'")))
                    .join(" OR "),
            )
        };
        let conditions = [
            ending(&["AMQUserID", "NATIVE_MESSAGE_ID", "__HDR_MESSAGE_ID"], &self.message_key),
            ending(&["JMSCorrelationID"], &self.correlation_key),
            self.property.as_ref().and_then(Field::condition),
            self.from.map(|from| format!("AMQTimestamp >= {}", from.timestamp_millis().max(0))),
            self.to.map(|to| format!("AMQTimestamp <= {}", to.timestamp_millis().max(0))),
        ];
        let conditions = conditions.into_iter().flatten().map(|condition| format!("({condition})"));
        conditions.reduce(|all, next| format!("{all} AND {next}")).map(Selector::own)
    }

    /// Plain lower-case text that every hit has somewhere, and that no encoding changes.
    pub fn hint(&self) -> Option<String> {
        let fields = self.property.iter().chain(&self.json_field);
        // A number may be written in several ways.
        let values = fields.filter_map(|field| field.value.as_ref()).filter(|value| !value.contains('.'));
        let runs = self
            .text
            .iter()
            .chain(values)
            .flat_map(|text| text.split(|sign: char| !sign.is_ascii_alphanumeric()));
        runs.max_by_key(|run| run.len()).filter(|run| run.len() > 1).map(str::to_lowercase)
    }

    pub fn test(&self, message: &Message, at: Option<DateTime<Utc>>) -> Verdict {
        let is_id = |wanted: &Option<String>, id: Option<String>| {
            wanted.is_none() || *wanted == id.as_deref().map(match_key)
        };
        let has_property = |field: &Field| {
            let value = message.properties.get(&field.name);
            value.is_some_and(|value| {
                field.value.as_ref().is_none_or(|wanted| json_path::is_written(value, wanted))
            })
        };
        if !(self.from.is_none_or(|from| at.is_some_and(|at| from <= at))
            && self.to.is_none_or(|to| at.is_some_and(|at| at < to))
            && is_id(&self.message_key, message.message_id())
            && is_id(&self.correlation_key, message.correlation_id())
            && self.property.iter().all(has_property))
        {
            return Verdict::Miss;
        }
        let body = if self.needs_body() { body_text(message) } else { "".into() };
        let in_text = self.text.as_ref().map(|text| find_text(message, &body, text));
        let in_field = self.json_field.as_ref().map(|field| find_field(message, &body, field));
        match (in_text, in_field) {
            (Some(None), _) | (_, Some(None)) if message.body_truncated => Verdict::Unsure,
            (Some(None), _) | (_, Some(None)) => Verdict::Miss,
            (in_text, in_field) => Verdict::Hit(in_field.or(in_text).flatten()),
        }
    }
}

fn body_text(message: &Message) -> Cow<'_, str> {
    match (message.body.as_deref().unwrap_or_default(), message.body_encoding) {
        (text, BodyEncoding::Text) => text.into(),
        (encoded, BodyEncoding::Base64) => {
            String::from_utf8_lossy(&decode_base64(encoded).unwrap_or_default()).into_owned().into()
        }
    }
}

fn find_text(message: &Message, body: &str, wanted: &str) -> Option<Found> {
    let found = |place: &dyn std::fmt::Display, text: &str| {
        around(text, wanted).map(|excerpt| Found { place: place.to_string(), excerpt })
    };
    // What brokers and clients note there, such as connection ids, would match short texts by chance.
    let mut properties = message
        .properties
        .iter()
        .filter(|(name, _)| !name.starts_with('_') && !name.starts_with("JMS_AMQP_"));
    (found(&"body", body))
        .or_else(|| found(&"correlation id", &message.correlation_id()?))
        .or_else(|| {
            properties.find_map(|(name, value)| {
                let text = value.as_str().map_or_else(|| value.to_string().into(), Cow::from);
                found(&format_args!("property {}", excerpt(name, 100)), &text)
                    .filter(|_| name != "NATIVE_MESSAGE_ID")
            })
        })
        // A message id is random, so a few digits of one prove nothing.
        .or_else(|| found(&"message id", &message.message_id().filter(|_| wanted.len() >= 8)?))
}

fn around(text: &str, wanted: &str) -> Option<String> {
    let lowered = text.to_lowercase();
    let start = lowered[..lowered.find(wanted)?].chars().count().saturating_sub(CONTEXT_CHARS);
    let rest = &text[text.char_indices().nth(start).map_or(0, |(index, _)| index)..];
    Some(format!(
        "{}{}",
        if start > 0 { "…" } else { "" },
        excerpt(rest, 2 * CONTEXT_CHARS + wanted.chars().count())
    ))
}

fn find_field(message: &Message, body: &str, field: &Field) -> Option<Found> {
    let document = serde_json::from_str(body.trim_start_matches('\u{feff}')).ok()?;
    let steps = match message.kind {
        Some(MessageType::Map) => vec![field.name.clone(), "value".into()],
        _ => json_path::steps(&field.name),
    };
    let value = json_path::find(&document, &steps, field.value.as_deref())?;
    Some(Found {
        place: format!("field {}", field.name),
        excerpt: excerpt(&value.to_string(), 2 * CONTEXT_CHARS),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::{Content, MessageState, Value};

    fn criteria(query: serde_json::Value) -> Criteria {
        serde_json::from_value::<SearchQuery>(query).unwrap().criteria().unwrap()
    }

    fn order(max_bytes: usize) -> Message {
        let properties = [("region".into(), Value::String("EU".into())), ("n".into(), Value::Long(7))];
        let mut message = Message::bare(1, MessageState::Ready, &properties.into());
        let body = r#"{"id": 9007199254740993, "total": 1.50, "items": [{"sku": "a"}, {"sku": "Größe"}]}"#;
        message.set_body(&Content::Bytes(body.into()), max_bytes);
        message
    }

    #[test]
    fn each_criterion_finds_what_it_names_and_nothing_near_it() {
        for (name, hit, miss) in [
            ("text", "GRÖßE", "region"),
            ("text", "eu", "us"),
            ("property", " region = 'EU' ", "region=eu"),
            ("property", "n=7", "n=70"),
            ("jsonField", "$.id=9007199254740993", "id=9007199254740992"),
            ("jsonField", "total=1.5", "total=1"),
            ("jsonField", "items.sku=Größe", "items[0].sku=Größe"),
            ("jsonField", "items[1].sku", "items[2]"),
        ] {
            let test = |typed| criteria(serde_json::json!({name: typed})).test(&order(usize::MAX), None);
            assert!(matches!(test(hit), Verdict::Hit(_)), "{hit}");
            assert_eq!(test(miss), Verdict::Miss, "{miss}");
        }
    }

    #[test]
    fn a_cut_body_is_never_searched_as_if_it_were_whole() {
        let test = |query| criteria(query).test(&order(30), None);
        assert_eq!(test(serde_json::json!({"text": "sku"})), Verdict::Unsure);
        assert_eq!(test(serde_json::json!({"jsonField": "id"})), Verdict::Unsure);
        assert_eq!(test(serde_json::json!({"text": "sku", "property": "n=8"})), Verdict::Miss);
    }

    #[test]
    fn what_is_typed_stays_text_in_a_selector() {
        let selector =
            criteria(serde_json::json!({"correlationId": "ID:a'%_", "property": "order-id=7"})).selector();
        assert_eq!(
            selector.unwrap().to_string(),
            r#"(JMSCorrelationID LIKE '%a''!%!_' ESCAPE '!') AND ("order-id" = '7' OR "order-id" = 7)"#
        );
        assert_eq!(criteria(serde_json::json!({"property": "a\" OR \"b=1", "text": "x"})).selector(), None);
    }
}
