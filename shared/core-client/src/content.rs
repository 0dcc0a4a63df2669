//! Message bodies by type. A body that is not what its type claims is given as it is, never repaired.

use brokerdeck_model::message::{Content, Properties};
use bytes::Bytes;

use crate::error::{Error, Result};
use crate::message::MessageType;
use crate::wire::values::Strings;
use crate::wire::{Reader, Writer};

pub(crate) fn decode(kind: MessageType, body: &Bytes) -> Content {
    let mut reader = Reader::new(body.clone());
    match read(kind, &mut reader) {
        Ok(content) if reader.is_empty() => content,
        _ => Content::Raw(body.clone()),
    }
}

fn read(kind: MessageType, reader: &mut Reader) -> Result<Content> {
    Ok(match kind {
        MessageType::TEXT if reader.is_empty() => Content::Text(None),
        MessageType::TEXT => Content::Text(reader.optional(Reader::exact_simple_string)?),
        MessageType::BYTES => Content::Bytes(reader.rest()),
        MessageType::MAP if reader.is_empty() => Content::Map(Properties::new()),
        MessageType::MAP => Content::Map(reader.properties()?),
        MessageType::STREAM => Content::Stream(reader.stream()?),
        MessageType::OBJECT if reader.is_empty() => Content::Object(Bytes::new()),
        MessageType::OBJECT => Content::Object(reader.sized_bytes()?),
        _ => return Err(Error::Protocol("a body has no known type")),
    })
}

pub(crate) fn encode(content: &Content) -> (MessageType, Bytes) {
    let mut writer = Writer::default();
    let kind = match content {
        Content::Text(text) => {
            writer.optional(text.as_deref(), Writer::simple_string);
            MessageType::TEXT
        }
        Content::Map(entries) => {
            writer.properties(entries);
            MessageType::MAP
        }
        Content::Stream(items) => {
            for item in items {
                writer.value(item, Strings::Stream);
            }
            MessageType::STREAM
        }
        Content::Object(bytes) => {
            if !bytes.is_empty() {
                writer.sized_bytes(bytes);
            }
            MessageType::OBJECT
        }
        Content::Bytes(bytes) => return (MessageType::BYTES, bytes.clone()),
        Content::Raw(bytes) => return (MessageType::UNTYPED, bytes.clone()),
    };
    (kind, writer.finish())
}
