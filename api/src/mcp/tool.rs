//! What a tool is, and how it is described to agents.

use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::Result;
use futures_util::future::LocalBoxFuture;
use rmcp::model::ToolAnnotations;
use serde_json::{Map, Value, json};

use self::Kind::*;
use super::Call;
use super::arguments::Arguments;

pub(super) struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub effect: Effect,
    /// It is of no use without one of these. That decides only who is offered it: the service authorizes each call.
    pub needs: &'static [Permission],
    pub own_fields: &'static [Field],
    pub run: fn(&Call, Arguments) -> LocalBoxFuture<'_, Result<Value>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Reads,
    Adds,
    Destroys,
}

pub(super) struct Field {
    pub name: &'static str,
    pub kind: Kind,
    pub description: &'static str,
    pub is_required: bool,
}

pub(super) enum Kind {
    Text,
    Texts,
    Number,
    Flag,
    Object,
    Choice(&'static [&'static str]),
}

pub(super) const fn optional(name: &'static str, kind: Kind, description: &'static str) -> Field {
    Field { name, kind, description, is_required: false }
}

pub(super) const fn required(name: &'static str, kind: Kind, description: &'static str) -> Field {
    Field { name, kind, description, is_required: true }
}

pub(super) const CLUSTER: Field = required("cluster", Text, "A cluster's name or id, from `overview`.");
pub(super) const NODE: Field = optional("node", Text, "A node's name or id.");
pub(super) const FILTER: Field = optional("filter", Text, "A message selector, such as region = 'eu'.");
pub(super) const IDS: Field =
    optional("ids", Texts, "Message ids, with `node`, since they are local to one.");
pub(super) const ALL: Field = optional("all", Flag, "Every message.");
pub(super) const LIMIT: Field = optional("limit", Number, "20 by default, 100 at most.");
pub(super) const CURSOR: Field =
    optional("cursor", Text, "The last reply's nextCursor, with the same other arguments.");
/// A tool that adds something takes the first of these.
static SAFEGUARDS: [Field; 3] = [
    optional("dryRun", Flag, "True by default: preview, and change nothing."),
    optional(
        "confirm",
        Text,
        "For a real run that takes something away: the exact name or id of what is changed.",
    ),
    optional(
        "override",
        Flag,
        "Go past the cap on how many messages one change may affect. It does not replace confirm.",
    ),
];

impl Tool {
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        let safeguards = match self.effect {
            Effect::Reads => 0,
            Effect::Adds => 1,
            Effect::Destroys => SAFEGUARDS.len(),
        };
        self.own_fields.iter().chain(&SAFEGUARDS[..safeguards])
    }

    pub fn describe(&self) -> rmcp::model::Tool {
        let properties = Map::from_iter(self.fields().map(|field| (field.name.to_owned(), field.schema())));
        let required =
            Vec::from_iter(self.fields().filter(|field| field.is_required).map(|field| field.name));
        let schema = [
            ("type", json!("object")),
            ("properties", properties.into()),
            ("required", required.into()),
            ("additionalProperties", false.into()),
        ];
        let hints = ToolAnnotations::new()
            .read_only(self.effect == Effect::Reads)
            .destructive(self.effect == Effect::Destroys);
        rmcp::model::Tool::new(
            self.name,
            self.description,
            Map::from_iter(schema.map(|(key, value)| (key.to_owned(), value))),
        )
        .with_title(self.title)
        .with_annotations(hints.open_world(false))
    }
}

impl Field {
    fn schema(&self) -> Value {
        let mut schema = match self.kind {
            Text => json!({"type": "string"}),
            Texts => json!({"type": "array", "items": {"type": "string"}}),
            Number => json!({"type": "integer", "minimum": 0}),
            Flag => json!({"type": "boolean"}),
            Object => json!({"type": "object"}),
            Choice(choices) => json!({"type": "string", "enum": choices}),
        };
        schema["description"] = self.description.into();
        schema
    }
}
