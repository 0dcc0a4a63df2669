//! Message bodies by type. A body that is not what its type claims is given as it is, never repaired.

use bytes::Bytes;

use crate::error::{Error, Result};
use crate::message::{MessageType, Properties, Value};
use crate::wire::values::Strings;
use crate::wire::{Reader, Writer};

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

impl Content {
    pub(crate) fn decode(kind: MessageType, body: &Bytes) -> Self {
        let mut reader = Reader::new(body.clone());
        match Self::read(kind, &mut reader) {
            Ok(content) if reader.is_empty() => content,
            _ => Self::Raw(body.clone()),
        }
    }

    fn read(kind: MessageType, reader: &mut Reader) -> Result<Self> {
        Ok(match kind {
            MessageType::TEXT if reader.is_empty() => Self::Text(None),
            MessageType::TEXT => Self::Text(reader.optional(Reader::exact_simple_string)?),
            MessageType::BYTES => Self::Bytes(reader.rest()),
            MessageType::MAP if reader.is_empty() => Self::Map(Properties::new()),
            MessageType::MAP => Self::Map(reader.properties()?),
            MessageType::STREAM => Self::Stream(reader.stream()?),
            MessageType::OBJECT if reader.is_empty() => Self::Object(Bytes::new()),
            MessageType::OBJECT => Self::Object(reader.sized_bytes()?),
            _ => return Err(Error::Protocol("a body has no known type")),
        })
    }

    pub(crate) fn encode(&self) -> (MessageType, Bytes) {
        let mut writer = Writer::default();
        let kind = match self {
            Self::Text(text) => {
                writer.optional(text.as_deref(), Writer::simple_string);
                MessageType::TEXT
            }
            Self::Map(entries) => {
                writer.properties(entries);
                MessageType::MAP
            }
            Self::Stream(items) => {
                for item in items {
                    writer.value(item, Strings::Stream);
                }
                MessageType::STREAM
            }
            Self::Object(bytes) => {
                if !bytes.is_empty() {
                    writer.sized_bytes(bytes);
                }
                MessageType::OBJECT
            }
            Self::Bytes(bytes) => return (MessageType::BYTES, bytes.clone()),
            Self::Raw(bytes) => return (MessageType::UNTYPED, bytes.clone()),
        };
        (kind, writer.finish())
    }
}
