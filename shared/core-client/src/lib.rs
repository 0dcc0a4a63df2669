//! A small async client for Artemis's native Core protocol.
//!
//! It exists because browsing over AMQP can dead-letter the message being read. A [`Session`] is one
//! connection; it browses, consumes, sends and commits. Whatever the broker sends is bounded and
//! checked, and Java objects stay opaque bytes.

mod browser;
mod consumer;
mod content;
mod delivery;
mod error;
mod link;
mod message;
mod options;
mod producer;
mod session;
mod wire;

pub use brokerdeck_model::message::{Content, Properties, Value};
pub use browser::Browser;
pub use consumer::{ConsumerId, Received};
pub use delivery::Delivery;
pub use error::{Error, Refusal, Result};
pub use message::{Message, MessageType};
pub use options::{Limits, Mode, Options};
pub use session::Session;
pub use wire::incoming::QueueInfo;

/// Takes bytes from a broker through every decoder, and counts the messages that came out whole.
/// It is the entry point of the fuzz target and of the property tests.
#[doc(hidden)]
pub fn decode_stream(stream: &[u8]) -> Result<usize> {
    let limits = Limits { max_frame_bytes: 1 << 16, max_body_bytes: 1 << 12, ..Limits::default() };
    let (mut frames, mut buffer) = (wire::frames(&limits), bytes::BytesMut::from(stream));
    let (mut assembler, mut messages) = (delivery::Assembler::new(limits.max_body_bytes), 0);
    while let Some(frame) = tokio_util::codec::Decoder::decode(&mut frames, &mut buffer)? {
        if let wire::incoming::Incoming::Part(_, part) = wire::incoming::decode(frame.freeze())?
            && let Some(delivery) = assembler.add(part)?
        {
            std::hint::black_box(delivery.message.content());
            messages += 1;
        }
    }
    Ok(messages)
}
