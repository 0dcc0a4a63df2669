//! Packets to the broker, each as a whole frame.

use std::time::Duration;

use brokerdeck_model::client::OWN_CLIENT_ID;
use bytes::Bytes;

use super::Writer;
use crate::consumer::ConsumerId;
use crate::message::Message;
use crate::options::{Mode, Options};

/// A longer body travels in chunks of this size, in both directions.
pub const CHUNK_BYTES: usize = 100 * 1024;

/// The newest version without commit correlation or producer registration. Brokers still accept it.
const CLIENT_VERSION: i32 = 131;

const PING_CHANNEL: i64 = 0;
const LOGIN_CHANNEL: i64 = 1;
const SESSION_CHANNEL: i64 = 10;

const WANTS_REPLY: bool = true;
/// One request is open at a time, so replies need no correlation.
const NO_CORRELATION: i64 = -1;
const UNLIMITED: i32 = -1;
const MULTICAST: u8 = 0;

fn frame(channel: i64, kind: i8, fields: impl FnOnce(&mut Writer) -> &mut Writer) -> Bytes {
    let packet = fields(Writer::default().i8(kind).i64(channel)).finish();
    Writer::default().sized_bytes(&packet).finish()
}

fn packet(kind: i8, fields: impl FnOnce(&mut Writer) -> &mut Writer) -> Bytes {
    frame(SESSION_CHANNEL, kind, fields)
}

/// The protocol's greeting, and the request for a session.
pub fn login(name: &str, options: &Options) -> Bytes {
    let credentials = options.credentials.as_ref();
    let commits_itself = options.mode != Mode::Transacted;
    let request = frame(LOGIN_CHANNEL, -18, |writer| {
        (writer.string(name).i64(SESSION_CHANNEL).i32(CLIENT_VERSION))
            .optional(credentials.map(|(user, _)| user.as_str()), Writer::string)
            .optional(credentials.map(|(_, password)| password.expose()), Writer::string)
            .length(CHUNK_BYTES)
            .flag(false) // XA
            .flag(commits_itself) // sends
            .flag(commits_itself) // acknowledgements
            .i32(UNLIMITED) // no confirmations, and so no reattaching
            .flag(options.mode == Mode::PreAcknowledge)
            .absent() // default address
            .optional(Some(OWN_CLIENT_ID), Writer::string)
    });
    Writer::default().bytes(b"ARTEMIS").bytes(&request).finish()
}

pub fn ping(silence: Duration) -> Bytes {
    frame(PING_CHANNEL, 10, |writer| writer.i64(silence.as_millis() as i64))
}

pub fn query_queue(queue: &str) -> Bytes {
    packet(45, |writer| writer.simple_string(queue))
}

pub fn create_temporary_queue(address: &str, queue: &str, filter: Option<&str>, ring_size: u32) -> Bytes {
    /// From `exclusive` to `groupFirstKey`. Absent ones take the address's defaults.
    const OPTIONS_BEFORE_RING_SIZE: usize = 12;
    packet(-12, |writer| {
        (writer.simple_string(address).simple_string(queue).optional(filter, Writer::simple_string))
            .flag(false) // durable
            .flag(true) // temporary
            .flag(WANTS_REPLY)
            .flag(false) // auto-created
            .u8(MULTICAST)
            .i32(UNLIMITED) // consumers
            .flag(false) // purge on no consumers
            .bytes(&[0; OPTIONS_BEFORE_RING_SIZE])
            .optional(Some(ring_size.into()), Writer::i64)
            .absent() // enabled
            .absent() // group rebalance pauses dispatch
    })
}

pub fn create_browser(id: ConsumerId, queue: &str, filter: Option<&str>) -> Bytes {
    open(id, queue, filter, true)
}

pub fn create_consumer(id: ConsumerId, queue: &str, filter: Option<&str>) -> Bytes {
    open(id, queue, filter, false)
}

fn open(id: ConsumerId, queue: &str, filter: Option<&str>, browse_only: bool) -> Bytes {
    const PRIORITY: i32 = 0;
    packet(40, |writer| {
        let writer = writer.i64(id.0).simple_string(queue).optional(filter, Writer::simple_string);
        writer.flag(browse_only).flag(WANTS_REPLY).i32(PRIORITY)
    })
}

pub fn start_delivery() -> Bytes {
    packet(67, |writer| writer)
}

/// Zero would reset the credit, not add to it.
pub fn grant_credit(id: ConsumerId, bytes: usize) -> Bytes {
    packet(70, |writer| writer.i64(id.0).length(bytes.max(1)))
}

pub fn deliver_now(id: ConsumerId) -> Bytes {
    const SEQUENCE: i64 = 0;
    packet(78, |writer| writer.i64(id.0).i64(SEQUENCE))
}

/// That message alone. The cumulative form would also acknowledge what the broker failed to deliver.
pub fn acknowledge(id: ConsumerId, message_id: i64, wants_reply: bool) -> Bytes {
    packet(81, |writer| writer.i64(id.0).i64(message_id).flag(wants_reply))
}

pub fn close_consumer(id: ConsumerId) -> Bytes {
    packet(74, |writer| writer.i64(id.0))
}

pub fn request_producer_credit(address: &str, bytes: usize) -> Bytes {
    packet(79, |writer| writer.length(bytes).simple_string(address))
}

pub fn send(message: &Message) -> Bytes {
    packet(71, |writer| writer.message(message).flag(WANTS_REPLY).i64(NO_CORRELATION))
}

pub fn send_head(message: &Message) -> Bytes {
    packet(72, |writer| writer.headers(message))
}

/// The last chunk carries the size of the whole body.
pub fn send_chunk(bytes: &[u8], total_if_last: Option<usize>) -> Bytes {
    packet(73, |writer| {
        writer.sized_bytes(bytes).flag(total_if_last.is_none());
        if let Some(total) = total_if_last {
            writer.i64(total as i64);
        }
        writer.flag(WANTS_REPLY).i64(NO_CORRELATION)
    })
}

pub fn commit() -> Bytes {
    packet(43, |writer| writer)
}

pub fn roll_back() -> Bytes {
    const COUNTS_AS_DELIVERED: bool = false;
    packet(44, |writer| writer.flag(COUNTS_AS_DELIVERED))
}

pub fn close_session() -> Bytes {
    packet(69, |writer| writer)
}
