//! Packets from the broker. Unknown types and trailing fields are skipped, since newer brokers add both.

use bytes::Bytes;

use super::Reader;
use crate::consumer::ConsumerId;
use crate::error::{Error, Refusal, Result};
use crate::{Message, Value};

/// Marks the message, with four zero bytes for a body, that answers a request to deliver now.
const PAUSE_MARKER: &str = "_hornetq.forced.delivery.seq";

#[derive(Debug)]
pub enum Incoming {
    Reply(Reply),
    Part(ConsumerId, Part),
    /// The broker has stopped delivering to this consumer for now.
    Paused(ConsumerId),
    ConsumerClosed(ConsumerId),
    Disconnect,
    Ignored,
}

#[derive(Debug)]
pub enum Reply {
    Done,
    Queue(Option<QueueInfo>),
    Refused(Error),
}

/// A message, or a piece of a large one.
#[derive(Debug)]
pub enum Part {
    Whole { message: Message, delivery_count: i32 },
    Head { message: Message, delivery_count: i32, body_bytes: u64 },
    Chunk { bytes: Bytes, is_last: bool },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct QueueInfo {
    pub address: Option<String>,
    pub filter: Option<String>,
    pub durable: bool,
    pub temporary: bool,
    pub purge_on_no_consumers: bool,
    pub consumer_count: i32,
    pub message_count: i64,
}

pub mod kind {
    pub const DISCONNECT: i8 = 11;
    pub const CONSUMER_DISCONNECTED: i8 = 12;
    pub const SLOW_CONSUMER_KILLED: i8 = 13;
    pub const DISCONNECT_WITH_REASON: i8 = -19;
    pub const EXCEPTION: i8 = 20;
    pub const DONE: i8 = 21;
    pub const SESSION_CREATED: i8 = 31;
    pub const QUEUE_INFO: i8 = -14;
    pub const MESSAGE: i8 = 75;
    pub const LARGE_MESSAGE: i8 = 76;
    pub const CHUNK: i8 = 77;
    pub const PRODUCER_CREDIT: i8 = 80;
    pub const PRODUCER_CREDIT_REFUSED: i8 = 82;
}

/// Takes a frame without its length.
pub fn decode(frame: Bytes) -> Result<Incoming> {
    let mut reader = Reader::new(frame);
    // A connection has one session, so the channel says nothing.
    let (packet, _channel) = (reader.i8()?, reader.i64()?);
    let refused = |reason, text| Incoming::Reply(Reply::Refused(Error::Refused { reason, text }));
    Ok(match packet {
        kind::DONE | kind::SESSION_CREATED | kind::PRODUCER_CREDIT => Incoming::Reply(Reply::Done),
        kind::QUEUE_INFO => Incoming::Reply(Reply::Queue(queue_info(&mut reader)?)),
        kind::EXCEPTION => {
            refused(Refusal::from_code(reader.i32()?), reader.optional(Reader::string)?.unwrap_or_default())
        }
        kind::PRODUCER_CREDIT_REFUSED => refused(Refusal::AddressFull, "the address is full".into()),
        kind::MESSAGE => {
            let (message, consumer, delivery_count) =
                (reader.message()?, ConsumerId(reader.i64()?), reader.i32()?);
            if is_pause_marker(&message, delivery_count) {
                Incoming::Paused(consumer)
            } else {
                Incoming::Part(consumer, Part::Whole { message, delivery_count })
            }
        }
        kind::LARGE_MESSAGE => {
            let (consumer, delivery_count) = (ConsumerId(reader.i64()?), reader.i32()?);
            let body_bytes =
                u64::try_from(reader.i64()?).map_err(|_| Error::Protocol("a length is negative"))?;
            Incoming::Part(consumer, Part::Head { message: reader.headers()?, delivery_count, body_bytes })
        }
        kind::CHUNK => {
            let chunk = Part::Chunk { bytes: reader.sized_bytes()?, is_last: !reader.flag()? };
            Incoming::Part(ConsumerId(reader.i64()?), chunk)
        }
        kind::CONSUMER_DISCONNECTED => Incoming::ConsumerClosed(ConsumerId(reader.i64()?)),
        kind::DISCONNECT | kind::DISCONNECT_WITH_REASON | kind::SLOW_CONSUMER_KILLED => Incoming::Disconnect,
        _ => Incoming::Ignored,
    })
}

/// A producer can set the property too, so the rest must also look like the broker's own marker.
fn is_pause_marker(message: &Message, delivery_count: i32) -> bool {
    matches!(message.properties.get(PAUSE_MARKER), Some(Value::Long(_)))
        && (delivery_count, message.timestamp, message.user_id) == (0, 0, None)
        && message.body.iter().all(|byte| *byte == 0)
}

fn queue_info(reader: &mut Reader) -> Result<Option<QueueInfo>> {
    if !reader.flag()? {
        return Ok(None);
    }
    let (durable, temporary) = (reader.flag()?, reader.flag()?);
    let (consumer_count, message_count) = (reader.i32()?, reader.i64()?);
    let (filter, address) =
        (reader.optional(Reader::simple_string)?, reader.optional(Reader::simple_string)?);
    let (_name, _auto_creates, _auto_created) =
        (reader.optional(Reader::simple_string)?, reader.flag()?, reader.flag()?);
    let purge_on_no_consumers = reader.flag()?;
    Ok(Some(QueueInfo {
        address,
        filter,
        durable,
        temporary,
        purge_on_no_consumers,
        consumer_count,
        message_count,
    }))
}
