//! Jolokia replies. Most failures arrive inside an HTTP 200, so each entry is checked.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use brokerdeck_model::fault::Result;
use brokerdeck_model::text::{excerpt, storable};
use serde::de::{DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::faults;

/// The largest integer that a browser holds exactly.
const MAX_COUNT: i64 = (1 << 53) - 1;
const MAX_TEXT_CHARS: usize = 2000;

#[derive(Debug, Deserialize)]
pub(crate) struct Entry {
    status: u16,
    value: Option<Box<RawValue>>,
    error: Option<String>,
}

#[derive(Debug)]
pub(crate) enum Reply {
    Entries(Vec<Entry>),
    OriginRefused,
}

impl Reply {
    pub fn parse(body: &[u8], expected_entries: usize) -> Result<Self> {
        if let Ok(entries) = serde_json::from_slice::<Vec<Entry>>(body) {
            if entries.len() != expected_entries {
                return Err(faults::incomplete());
            }
            return Ok(Self::Entries(entries));
        }
        if let Some(mended) = with_escapes_mended(body) {
            return Self::parse(&mended, expected_entries);
        }
        // A refusal of the whole bulk is a single entry.
        match serde_json::from_slice::<Entry>(body) {
            Ok(entry) if entry.status == 403 && entry.error().contains("Origin") => Ok(Self::OriginRefused),
            Ok(entry) if entry.status != 200 => Err(faults::from_broker(entry.error())),
            _ => Err(faults::not_jolokia("The reply is not Jolokia's JSON.")),
        }
    }
}

/// Jolokia 2 writes the hex digits a to f of a control character as `:` to `?`, so that ESC is `\u001;`.
/// One such character in one message must not fail its whole page. `None` if there is nothing to mend.
fn with_escapes_mended(body: &[u8]) -> Option<Vec<u8>> {
    let (mut mended, mut next) = (None::<Vec<u8>>, 0);
    while let Some(start) = body
        .get(next..)
        .and_then(|rest| rest.iter().position(|byte| *byte == b'\\'))
        .map(|offset| next + offset)
    {
        if let [_, b'u', b'0', b'0', b'0' | b'1', digit @ b':'..=b'?', ..] = body[start..] {
            mended.get_or_insert_with(|| body.to_vec())[start + 5] = digit - b':' + b'a';
        }
        next = start + 2;
    }
    mended
}

impl Entry {
    pub fn is_missing(&self) -> bool {
        self.status == 404
    }

    /// A listing fails if a queue is deleted, or its counters move, while it is being built.
    pub fn lost_a_race(&self) -> bool {
        ["NullPointerException", "Comparison method violates"].iter().any(|sign| self.error().contains(sign))
    }

    pub fn value<T: DeserializeOwned>(&self) -> Result<T> {
        if self.status != 200 {
            return Err(faults::from_broker(self.error()));
        }
        serde_json::from_str(self.value.as_deref().map_or("null", RawValue::get)).map_err(faults::malformed)
    }

    /// The value of an operation that changes something.
    pub fn changed<T: DeserializeOwned>(&self) -> Result<T> {
        self.value().map_err(faults::while_changing)
    }

    /// What a pattern read matched, which may be nothing.
    pub fn rows<T>(&self, parse: impl Fn(&Attributes) -> Result<T>) -> Result<Vec<T>> {
        let found =
            if self.is_missing() { BTreeMap::new() } else { self.value::<BTreeMap<String, Attributes>>()? };
        // One that was deleted between two of its attributes is no longer there to list.
        found.values().filter(|row| !row.has_vanished()).map(parse).collect()
    }

    /// The value of an operation that returns JSON inside a string.
    pub fn embedded<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(&self.value::<Text>()?.0).map_err(faults::malformed)
    }

    fn error(&self) -> &str {
        self.error.as_deref().unwrap_or_default()
    }
}

/// The answer to a read of several attributes, any of which may have failed on its own.
#[derive(Debug, Deserialize)]
pub(crate) struct Attributes(HashMap<String, Value>);

impl Attributes {
    pub fn is_null(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(Value::is_null)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.0.get(name)?.as_bool()
    }

    pub fn count(&self, name: &str) -> Option<i64> {
        Some(self.0.get(name)?.as_i64()?.clamp(-MAX_COUNT, MAX_COUNT))
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.0.get(name)?.as_f64()
    }

    /// Text that names something, and so is kept whole.
    pub fn name(&self, name: &str) -> Option<String> {
        self.0.get(name)?.as_str().map(storable)
    }

    /// Text that may be unset, kept whole.
    pub fn setting(&self, name: &str) -> Option<String> {
        self.name(name).filter(|text| !text.is_empty() && self.error(name).is_none())
    }

    pub fn parsed<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        T::deserialize(self.0.get(name)?).ok()
    }

    pub fn text(&self, name: &str) -> Option<String> {
        let text =
            self.0.get(name)?.as_str().filter(|text| !text.is_empty() && self.error(name).is_none())?;
        Some(excerpt(text, MAX_TEXT_CHARS))
    }

    /// Older agents report a failed attribute as text, and newer ones as an object.
    pub fn error(&self, name: &str) -> Option<&str> {
        match self.0.get(name)? {
            Value::String(text) => text.strip_prefix("ERROR: "),
            other => other.get("error")?.as_str(),
        }
    }

    fn has_vanished(&self) -> bool {
        self.0
            .keys()
            .any(|name| self.error(name).is_some_and(|error| error.contains("InstanceNotFoundException")))
    }

    pub fn require<T>(&self, name: &str, read: fn(&Self, &str) -> Option<T>) -> Result<T> {
        read(self, name).ok_or_else(|| match self.error(name) {
            Some(error) => faults::from_broker(error),
            None => faults::malformed(format_args!("it has no {name}")),
        })
    }
}

/// A Java string, which may hold half a surrogate pair. One such name must not fail a whole listing.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Lossy;
        impl Visitor<'_> for Lossy {
            type Value = Text;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Text, E> {
                Ok(Text(storable(&String::from_utf8_lossy(bytes))))
            }
        }
        deserializer.deserialize_bytes(Lossy)
    }
}

/// A number or boolean in a listing, where most are sent as strings.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Figure(pub i64);

impl Figure {
    pub fn is_set(self) -> bool {
        self.0 != 0
    }

    pub fn count(self) -> i64 {
        self.0.clamp(-MAX_COUNT, MAX_COUNT)
    }
}

impl<'de> Deserialize<'de> for Figure {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match <&RawValue>::deserialize(deserializer)?.get().trim_matches('"') {
            "true" => Ok(Self(1)),
            "false" => Ok(Self(0)),
            number => number.parse().map(Self).map_err(serde::de::Error::custom),
        }
    }
}

#[cfg(test)]
mod tests {
    use brokerdeck_model::fault::ErrorCode;
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn code(body: &str) -> ErrorCode {
        Reply::parse(body.as_bytes(), 1).unwrap_err().code
    }

    #[test]
    fn a_refused_origin_is_recognised_inside_a_success() {
        let body =
            r#"{"error":"java.lang.Exception : Origin null is not allowed to call this agent","status":403}"#;
        assert!(matches!(Reply::parse(body.as_bytes(), 3), Ok(Reply::OriginRefused)));
    }

    #[test]
    fn other_replies_are_never_taken_for_an_empty_answer() {
        assert_eq!(code("<html>Sign in</html>"), ErrorCode::BrokerNotJolokia);
        assert_eq!(code(r#"{"status":200}"#), ErrorCode::BrokerNotJolokia);
        assert_eq!(code("[]"), ErrorCode::BrokerError);
    }

    #[test]
    fn a_control_character_that_jolokia_misspells_is_read_as_itself() {
        let Ok(Reply::Entries(entries)) =
            Reply::parse(br#"[{"status":200,"value":"\u001;[\u000?\\u001;"}]"#, 1)
        else {
            panic!()
        };
        assert_eq!(entries[0].value::<String>().unwrap(), "\u{1b}[\u{f}\\u001;");
    }

    #[test]
    fn a_failed_attribute_is_not_a_value_in_either_style() {
        let json = r#"{"Old":"ERROR: Broker is not started. It can not be managed yet",
                       "New":{"error":"User not authorized to access attribute: New"}}"#;
        let attributes: Attributes = serde_json::from_str(json).unwrap();
        let code = |name| attributes.require(name, Attributes::text).unwrap_err().code;
        assert_eq!(["Old", "New"].map(code), [ErrorCode::BrokerStarting, ErrorCode::BrokerAccessDenied]);
    }

    #[test]
    fn names_that_are_not_unicode_or_not_storable_survive() {
        let text: Text = serde_json::from_str(r#""a\ud800\u0000注""#).unwrap();
        assert!(text.0.starts_with("a\u{fffd}") && text.0.ends_with("␀注"));
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(8161), failure_persistence: None, ..Config::default() })]
        #[test]
        fn a_reply_that_is_cut_short_is_an_error(length in 0..43usize) {
            let whole = br#"[{"value":{"Active":true},"status":200,"x":1}]"#;
            prop_assert!(Reply::parse(whole, 1).is_ok());
            prop_assert!(Reply::parse(&whole[..length], 1).is_err());
        }
    }
}
