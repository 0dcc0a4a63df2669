//! A program that was written against a released OpenAPI document must work against today's.

use std::collections::BTreeSet;

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::{read_json, record, releases};

const CURRENT: &str = include_str!("../../../api/openapi.json");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    Request,
    Reply,
}

struct Comparison<'a> {
    documents: [&'a Value; 2],
    breaks: Vec<String>,
}

fn breaks(old: &Value, new: &Value) -> Vec<String> {
    let mut comparison = Comparison { documents: [old, new], breaks: Vec::new() };
    for (path, operations) in fields(&old["paths"]) {
        for (method, operation) in fields(operations) {
            comparison.operation(&format!("{method} {path}"), operation, &new["paths"][path][method]);
        }
    }
    comparison.breaks
}

impl Comparison<'_> {
    fn operation(&mut self, at: &str, old: &Value, new: &Value) {
        if new.is_null() {
            return self.breaks.push(format!("{at} is gone"));
        }
        self.schema(at, Way::Request, &parameters(old), &parameters(new));
        for (media, body) in fields(&old["requestBody"]["content"]) {
            self.schema(at, Way::Request, &body["schema"], &new["requestBody"]["content"][media]["schema"]);
        }
        for (status, reply) in fields(&old["responses"]) {
            if new["responses"][status].is_null() {
                self.breaks.push(format!("{at} no longer answers {status}"));
            }
            for (media, body) in fields(&reply["content"]) {
                self.schema(
                    at,
                    Way::Reply,
                    &body["schema"],
                    &new["responses"][status]["content"][media]["schema"],
                );
            }
        }
    }

    /// A request may be taken in more forms than before, and a reply may have more fields and named values.
    fn schema(&mut self, at: &str, way: Way, old: &Value, new: &Value) {
        let (old, new) = (forms(self.documents[0], old), forms(self.documents[1], new));
        let is_null = |form: &Value| form["type"] == "null";
        if way == Way::Reply && new.iter().any(is_null) && !old.iter().any(is_null) {
            self.breaks.push(format!("{at} may now be null"));
        }
        for old in old.iter().filter(|form| way == Way::Request || !is_null(form)) {
            let attempts = new.iter().filter(|new| new["type"] == old["type"]).map(|new| {
                let mut attempt = Comparison { documents: self.documents, breaks: Vec::new() };
                attempt.form(at, way, old, new);
                attempt.breaks
            });
            self.breaks.extend(
                attempts
                    .min_by_key(Vec::len)
                    .unwrap_or_else(|| vec![format!("{at} is no longer {}", old["type"])]),
            );
        }
    }

    fn form(&mut self, at: &str, way: Way, old: &Value, new: &Value) {
        let (was_required, is_required) = (names(&old["required"]), names(&new["required"]));
        let (changed, how) = match way {
            Way::Request => (&is_required - &was_required, "is now required"),
            Way::Reply => (&was_required - &is_required, "may now be missing"),
        };
        self.breaks.extend(changed.iter().map(|name| format!("{at}.{name} {how}")));
        if !new["enum"].is_null() {
            self.breaks.extend(
                (&names(&old["enum"]) - &names(&new["enum"]))
                    .iter()
                    .map(|name| format!("{at} has lost {name}")),
            );
        }
        for (name, field) in fields(&old["properties"]) {
            match new["properties"].get(name) {
                Some(current) => self.schema(&format!("{at}.{name}"), way, field, current),
                None => self.breaks.push(format!("{at}.{name} is gone")),
            }
        }
        for part in ["items", "additionalProperties"].into_iter().filter(|part| old[part].is_object()) {
            self.schema(&format!("{at}[]"), way, &old[part], &new[part]);
        }
    }
}

/// The shapes that a schema allows, each with one type and no reference or combination at its top.
fn forms(document: &Value, schema: &Value) -> Vec<Value> {
    if let Some(target) = schema["$ref"].as_str().and_then(|reference| document.pointer(&reference[1..])) {
        forms(document, target)
    } else if let Some(choices) = schema["oneOf"].as_array() {
        choices.iter().flat_map(|choice| forms(document, choice)).collect()
    } else if let Some(parts) = schema["allOf"].as_array() {
        parts.iter().fold(vec![json!({})], |so_far, part| {
            let more = forms(document, part);
            so_far.iter().flat_map(|form| more.iter().map(|other| joined(form, other))).collect()
        })
    } else if let Some(types) = schema["type"].as_array() {
        let typed = |name: &Value| {
            if name == "null" { json!({"type": name}) } else { joined(schema, &json!({"type": name})) }
        };
        types.iter().map(typed).collect()
    } else {
        vec![schema.clone()]
    }
}

fn joined(one: &Value, other: &Value) -> Value {
    let mut both = one.clone();
    for (key, value) in fields(other) {
        match (&mut both[key], value) {
            (Value::Object(known), Value::Object(more)) => known.extend(more.clone()),
            (Value::Array(known), Value::Array(more)) => known.extend(more.clone()),
            (place, _) => *place = value.clone(),
        }
    }
    both
}

/// As the fields of an object.
fn parameters(operation: &Value) -> Value {
    let all = || operation["parameters"].as_array().into_iter().flatten();
    let name = |parameter: &Value| parameter["name"].as_str().unwrap_or_default().to_owned();
    json!({
        "properties": Map::from_iter(all().map(|parameter| (name(parameter), parameter["schema"].clone()))),
        "required": Vec::from_iter(all().filter(|parameter| parameter["required"] == true).map(name)),
    })
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn names(list: &Value) -> BTreeSet<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

#[test]
fn the_api_keeps_all_that_was_released() -> Result<()> {
    let current: Value = serde_json::from_str(CURRENT)?;
    record("openapi.json", &format!("{current}\n"))?;
    for release in releases()? {
        assert_eq!(
            breaks(&read_json(&release.join("openapi.json"))?, &current),
            [""; 0],
            "{}",
            release.display()
        );
    }
    Ok(())
}

#[test]
fn each_kind_of_break_is_noticed_and_an_addition_is_none() {
    let document = |schema: &Value| {
        let content =
            json!({"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Thing"}}}});
        let paths = json!({"/in": {"put": {"requestBody": content}}, "/out": {"get": {"responses": {"200": content}}}});
        json!({"paths": paths, "components": {"schemas": {"Thing": schema}}})
    };
    let old = json!({"type": "object", "required": ["a"], "properties": {"a": {"type": "string", "enum": ["x"]}, "b": {"type": "integer"}}});
    for (change, expected) in [
        (
            json!({"properties": {"c": {"type": "string"}, "a": {"type": "string", "enum": ["x", "y"]}}}),
            &[][..],
        ),
        (json!({"required": ["b"]}), &["put /in.b is now required"]),
        (json!({"required": null}), &["get /out.a may now be missing"]),
        (json!({"properties": {"b": {"type": ["integer", "null"]}}}), &["get /out.b may now be null"]),
        (
            json!({"properties": {"a": {"type": "string", "enum": []}}}),
            &["put /in.a has lost x", "get /out.a has lost x"],
        ),
        (
            json!({"properties": {"b": {"type": "string"}}}),
            &["put /in.b is no longer \"integer\"", "get /out.b is no longer \"integer\""],
        ),
    ] {
        let found = breaks(&document(&old), &document(&joined(&old, &change)));
        assert_eq!(
            BTreeSet::from_iter(found.iter().map(String::as_str)),
            BTreeSet::from_iter(expected.iter().copied())
        );
    }
    assert_eq!(breaks(&document(&old), &json!({})).len(), 2);
}
