//! The entries of a bulk request.

use serde::Serialize;
use serde_json::Value;

#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Request {
    Search {
        mbean: &'static str,
    },
    /// Always with a list of attributes: a bare read includes every queue name, or a message.
    Read {
        mbean: String,
        attribute: Vec<&'static str>,
    },
    /// One value inside an attribute.
    #[serde(rename = "read")]
    ReadPart {
        mbean: &'static str,
        attribute: &'static str,
        path: &'static str,
    },
    /// The operation spells out its signature, since most are overloaded.
    Exec {
        mbean: String,
        operation: &'static str,
        arguments: Vec<Value>,
    },
}

impl Request {
    pub fn read(mbean: impl Into<String>, attributes: &[&'static str]) -> Self {
        Self::Read { mbean: mbean.into(), attribute: attributes.to_vec() }
    }

    pub fn exec(mbean: impl Into<String>, operation: &'static str, arguments: impl Into<Vec<Value>>) -> Self {
        Self::Exec { mbean: mbean.into(), operation, arguments: arguments.into() }
    }
}
