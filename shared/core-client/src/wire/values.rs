//! Typed values, and the messages that hold them.

use bytes::Bytes;
use uuid::Uuid;

use super::{Reader, Writer};
use crate::error::{Error, Result};
use crate::{Message, MessageType, Properties, Value};

/// A message starts with where its body ends, counted from the start of a frame that has this long a head.
const FRAME_HEAD_BYTES: usize = 13;
/// A value can take one byte on the wire and thirty-two in memory, so their number is bounded too.
const MAX_VALUES: usize = 100_000;

/// Properties and maps hold strings in one encoding, and stream bodies in the other.
#[derive(Clone, Copy)]
pub enum Strings {
    Property,
    Stream,
}

mod tag {
    pub const NULL: u8 = 0;
    pub const BOOL: u8 = 2;
    pub const BYTE: u8 = 3;
    pub const BYTES: u8 = 4;
    pub const SHORT: u8 = 5;
    pub const INT: u8 = 6;
    pub const LONG: u8 = 7;
    pub const FLOAT: u8 = 8;
    pub const DOUBLE: u8 = 9;
    pub const STRING: u8 = 10;
    pub const CHAR: u8 = 11;
}

const TOO_MANY_VALUES: Error = Error::Protocol("a message holds too many values");

impl Reader {
    fn value(&mut self, strings: Strings) -> Result<Value> {
        Ok(match (self.u8()?, strings) {
            (tag::NULL, _) => Value::Null,
            (tag::BOOL, _) => Value::Bool(self.flag()?),
            (tag::BYTE, _) => Value::Byte(self.i8()?),
            (tag::BYTES, _) => Value::Bytes(self.sized_bytes()?.to_vec()),
            (tag::SHORT, _) => Value::Short(self.i16()?),
            (tag::INT, _) => Value::Int(self.i32()?),
            (tag::LONG, _) => Value::Long(self.i64()?),
            (tag::FLOAT, _) => Value::Float(self.f32()?),
            (tag::DOUBLE, _) => Value::Double(self.f64()?),
            (tag::CHAR, _) => Value::Char(self.u16()?),
            (tag::STRING, Strings::Property) => Value::String(self.simple_string()?),
            (tag::STRING, Strings::Stream) => self.optional(Self::string)?.map_or(Value::Null, Value::String),
            _ => return Err(Error::Protocol("a value has an unknown type")),
        })
    }

    pub fn properties(&mut self) -> Result<Properties> {
        match self.optional(Self::length)?.unwrap_or(0) {
            count @ ..=MAX_VALUES => {
                (0..count).map(|_| Ok((self.simple_string()?, self.value(Strings::Property)?))).collect()
            }
            _ => Err(TOO_MANY_VALUES),
        }
    }

    pub fn stream(&mut self) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        while !self.is_empty() {
            if items.len() == MAX_VALUES {
                return Err(TOO_MANY_VALUES);
            }
            items.push(self.value(Strings::Stream)?);
        }
        Ok(items)
    }

    pub fn message(&mut self) -> Result<Message> {
        let length = self
            .length()?
            .checked_sub(FRAME_HEAD_BYTES)
            .ok_or(Error::Protocol("a body ends before it starts"))?;
        let body = self.bytes(length)?;
        Ok(Message { body, ..self.headers()? })
    }

    /// A message without its body.
    pub fn headers(&mut self) -> Result<Message> {
        Ok(Message {
            id: self.i64()?,
            address: self.optional(Self::simple_string)?,
            user_id: self.optional(Self::array)?.map(Uuid::from_bytes),
            kind: MessageType(self.u8()?),
            durable: self.flag()?,
            expiration: self.i64()?,
            timestamp: self.i64()?,
            priority: self.u8()?,
            properties: self.properties()?,
            body: Bytes::new(),
        })
    }
}

impl Writer {
    pub fn value(&mut self, value: &Value, strings: Strings) -> &mut Self {
        match (value, strings) {
            (Value::Null, Strings::Property) => self.u8(tag::NULL),
            // Java's stream reader knows null only as a string that is absent.
            (Value::Null, Strings::Stream) => self.u8(tag::STRING).absent(),
            (Value::Bool(flag), _) => self.u8(tag::BOOL).flag(*flag),
            (Value::Byte(number), _) => self.u8(tag::BYTE).i8(*number),
            (Value::Bytes(bytes), _) => self.u8(tag::BYTES).sized_bytes(bytes),
            (Value::Short(number), _) => self.u8(tag::SHORT).i16(*number),
            (Value::Int(number), _) => self.u8(tag::INT).i32(*number),
            (Value::Long(number), _) => self.u8(tag::LONG).i64(*number),
            (Value::Float(number), _) => self.u8(tag::FLOAT).f32(*number),
            (Value::Double(number), _) => self.u8(tag::DOUBLE).f64(*number),
            (Value::Char(unit), _) => self.u8(tag::CHAR).u16(*unit),
            (Value::String(text), Strings::Property) => self.u8(tag::STRING).simple_string(text),
            (Value::String(text), Strings::Stream) => self.u8(tag::STRING).flag(true).string(text),
        }
    }

    pub fn properties(&mut self, properties: &Properties) -> &mut Self {
        if properties.is_empty() {
            return self.absent();
        }
        self.flag(true).length(properties.len());
        properties
            .iter()
            .fold(self, |writer, (key, value)| writer.simple_string(key).value(value, Strings::Property))
    }

    pub fn message(&mut self, message: &Message) -> &mut Self {
        self.length(message.body.len() + FRAME_HEAD_BYTES).bytes(&message.body).headers(message)
    }

    pub fn headers(&mut self, message: &Message) -> &mut Self {
        self.i64(message.id)
            .optional(message.address.as_deref(), Self::simple_string)
            .optional(message.user_id, |writer, id| writer.bytes(id.as_bytes()))
            .u8(message.kind.0)
            .flag(message.durable)
            .i64(message.expiration)
            .i64(message.timestamp)
            .u8(message.priority)
            .properties(&message.properties)
    }
}
