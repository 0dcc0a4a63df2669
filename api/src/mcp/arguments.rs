//! A tool's arguments. The tool takes out its own, and the rest are the same request as in REST.

use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::text::excerpt;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Call;
use super::tool::{Kind, Tool};
use crate::rest::invalid;
use crate::service::Mode;

const DEFAULT_LIMIT: u32 = 20;
const MAX_LIMIT: u32 = 100;

pub(super) struct Arguments(Map<String, Value>);

impl Arguments {
    pub fn new(tool: &Tool, mut given: Map<String, Value>) -> Result<Self> {
        // Models often send null for what they leave out.
        given.retain(|_, value| !value.is_null());
        for (name, value) in &given {
            let Some(field) = tool.fields().find(|field| field.name == name) else {
                let names = Vec::from_iter(tool.fields().map(|field| field.name)).join(", ");
                return Err(Fault::invalid(format!("There is no argument `{}`.", excerpt(name, 100)))
                    .advise(format!("They are {names}.")));
            };
            if let Kind::Choice(choices) = field.kind
                && !choices.iter().any(|choice| value == choice)
            {
                return Err(Fault::invalid(format!("`{name}` must be one of {}.", choices.join(", "))));
            }
        }
        match tool.fields().find(|field| field.is_required && !given.contains_key(field.name)) {
            Some(field) => {
                Err(Fault::invalid(format!("`{}` is missing.", field.name)).advise(field.description))
            }
            None => Ok(Self(given)),
        }
    }

    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let parse = |value| {
            T::deserialize(value).map_err(|error| Fault::invalid(format!("`{name}` is not valid: {error}.")))
        };
        self.0.remove(name).map(parse).transpose()
    }

    pub fn text(&mut self, name: &str) -> Result<String> {
        self.take(name).map(Option::unwrap_or_default)
    }

    pub async fn cluster(&mut self, Call { services, context }: &Call) -> Result<ClusterId> {
        let found = services.cluster_resolve(context, &self.text("cluster")?).await;
        found.map_err(|fault| match fault.code {
            ErrorCode::NotFound => fault.advise("`overview` lists the clusters that you may see."),
            _ => fault,
        })
    }

    pub async fn cluster_if_given(&mut self, call: &Call) -> Result<Option<ClusterId>> {
        if self.has("cluster") { self.cluster(call).await.map(Some) } else { Ok(None) }
    }

    /// A dry run, unless the agent says otherwise.
    pub fn mode(&mut self) -> Result<Mode> {
        Ok(Mode::new(self.take("dryRun")?.unwrap_or(true), self.take("override")?.unwrap_or(false), None))
    }

    pub fn limit(&mut self) -> Result<u32> {
        Ok(self.take("limit")?.unwrap_or(DEFAULT_LIMIT).clamp(1, MAX_LIMIT))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn put(&mut self, name: &str, value: impl Into<Value>) {
        self.0.entry(name).or_insert(value.into());
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        if let Some(value) = self.0.remove(old) {
            self.put(new, value);
        }
    }

    /// The rest, with a page size that suits a model.
    pub fn into_query<T: DeserializeOwned>(mut self) -> Result<T> {
        let limit = self.limit()?;
        self.put("limit", limit);
        self.into_request()
    }

    pub fn into_request<T: DeserializeOwned>(self) -> Result<T> {
        serde_path_to_error::deserialize(Value::Object(self.0)).map_err(|error| {
            let name = error.path().to_string();
            // Serde would offer the fields of the REST request, and not all of those are arguments.
            if !name.contains('.') && error.inner().to_string().starts_with("unknown field") {
                Fault::invalid(format!("`{name}` does not go with the other arguments."))
                    .advise("The tool's schema says which kinds or actions each argument is for.")
            } else {
                invalid("call", &error)
            }
        })
    }
}
