//! A message for a producer to send.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

/// A name, a type such as `long` or `uuid`, and the value as Java would parse it.
pub type Typed<'a> = (&'a str, &'a str, &'a str);

#[derive(Clone)]
pub struct Message {
    pub(super) body: Body,
    pub(super) properties: Vec<[String; 3]>,
}

#[derive(Clone)]
pub(super) enum Body {
    Text(String),
    Bytes(Vec<u8>),
    Map(Vec<[String; 3]>),
    Stream(Vec<[String; 3]>),
    Object(Option<String>),
    None,
}

impl Message {
    pub fn text(text: impl Into<String>) -> Self {
        Self::of(Body::Text(text.into()))
    }

    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::of(Body::Bytes(bytes.into()))
    }

    pub fn map(entries: &[Typed]) -> Self {
        Self::of(Body::Map(entries.iter().copied().map(owned).collect()))
    }

    /// Each item is a type and a value.
    pub fn stream(items: &[(&str, &str)]) -> Self {
        Self::of(Body::Stream(items.iter().map(|&(kind, value)| owned(("", kind, value))).collect()))
    }

    /// A serialized Java string, or an object message with nothing in it.
    pub fn object(text: Option<&str>) -> Self {
        Self::of(Body::Object(text.map(str::to_owned)))
    }

    pub fn bodiless() -> Self {
        Self::of(Body::None)
    }

    /// Text messages that hold their number, which is also their int property `n`.
    pub fn numbered(numbers: impl IntoIterator<Item = usize>) -> Vec<Self> {
        let message = |number: String| Self::text(&number).with("n", "int", number);
        numbers.into_iter().map(|number| message(number.to_string())).collect()
    }

    #[must_use]
    pub fn with(mut self, name: &str, kind: &str, value: impl ToString) -> Self {
        self.properties.push(owned((name, kind, &value.to_string())));
        self
    }

    /// Held back by the broker for longer than any test lasts.
    #[must_use]
    pub fn scheduled(self) -> Self {
        let tomorrow = chrono::Utc::now() + chrono::Days::new(1);
        self.with("_AMQ_SCHED_DELIVERY", "long", tomorrow.timestamp_millis())
    }

    fn of(body: Body) -> Self {
        Self { body, properties: Vec::new() }
    }

    /// As `Clients.java` reads it.
    pub(super) fn to_json(&self) -> Value {
        let (kind, body, items) = match &self.body {
            Body::Text(text) => ("text", Some(text.clone()), &[][..]),
            Body::Bytes(bytes) => ("bytes", Some(STANDARD.encode(bytes)), &[][..]),
            Body::Map(entries) => ("map", None, &entries[..]),
            Body::Stream(items) => ("stream", None, &items[..]),
            Body::Object(text) => ("object", text.clone(), &[][..]),
            Body::None => ("none", None, &[][..]),
        };
        let typed = |values: &[[String; 3]]| -> Value {
            values
                .iter()
                .map(|[name, kind, value]| json!({"name": name, "type": kind, "value": value}))
                .collect()
        };
        json!({"type": kind, "body": body, "items": typed(items), "properties": typed(&self.properties)})
    }
}

fn owned((name, kind, value): Typed) -> [String; 3] {
    [name, kind, value].map(str::to_owned)
}

/// Bytes that do not compress.
pub fn noise(length: usize) -> Vec<u8> {
    let step = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    std::iter::successors(Some(1), step).skip(1).take(length).map(|state| (state >> 24) as u8).collect()
}
