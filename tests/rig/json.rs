//! Reading and checking JSON, with errors that show what was there instead.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub trait Json {
    fn list(&self) -> Result<&[Value]>;

    fn text(&self) -> Result<&str>;

    /// The field `key` of each element of this array.
    fn column(&self, key: &str) -> Result<Value>;

    /// Checks against a pattern, in which an object names only the fields that matter. Arrays
    /// match element by element, and everything else must be equal.
    fn fits(&self, pattern: &Value) -> Result<()>;

    /// Checks that `words` occur somewhere in this value.
    fn mentions(&self, words: &str) -> Result<()>;
}

impl Json for Value {
    fn list(&self) -> Result<&[Value]> {
        self.as_array().map(Vec::as_slice).with_context(|| format!("{self} is not an array"))
    }

    fn text(&self) -> Result<&str> {
        self.as_str().with_context(|| format!("{self} is not a string"))
    }

    fn column(&self, key: &str) -> Result<Value> {
        Ok(self.list()?.iter().map(|element| element[key].clone()).collect())
    }

    fn fits(&self, pattern: &Value) -> Result<()> {
        compare(self, pattern, "$").map_err(|mismatch| anyhow::anyhow!("{mismatch}, in {self}"))
    }

    fn mentions(&self, words: &str) -> Result<()> {
        ensure!(self.to_string().contains(words), "{words:?} is not in {self}");
        Ok(())
    }
}

fn compare(actual: &Value, pattern: &Value, path: &str) -> Result<()> {
    match (actual, pattern) {
        (Value::Object(actual), Value::Object(fields)) => fields.iter().try_for_each(|(key, pattern)| {
            let field = actual.get(key).with_context(|| format!("{path}.{key} is missing"))?;
            compare(field, pattern, &format!("{path}.{key}"))
        }),
        (Value::Array(actual), Value::Array(patterns)) => {
            ensure!(
                actual.len() == patterns.len(),
                "{path} has {} elements, not {}",
                actual.len(),
                patterns.len()
            );
            let mut pairs = actual.iter().zip(patterns).enumerate();
            pairs.try_for_each(|(index, (element, pattern))| {
                compare(element, pattern, &format!("{path}[{index}]"))
            })
        }
        _ => {
            ensure!(actual == pattern, "{path} is {actual}, not {pattern}");
            Ok(())
        }
    }
}
