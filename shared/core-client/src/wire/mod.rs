//! The wire format, at client version 131. Numbers are big-endian.
//!
//! A frame is its length, a packet type, a channel and the packet's fields. Nothing is allocated on
//! the word of a length: the bytes must already be there.

pub mod incoming;
pub mod outgoing;
mod primitives;
#[cfg(test)]
mod tests;
pub mod values;

use tokio_util::codec::LengthDelimitedCodec;

pub use self::primitives::{Reader, Writer};
use crate::options::Limits;

pub fn frames(limits: &Limits) -> LengthDelimitedCodec {
    LengthDelimitedCodec::builder().max_frame_length(limits.max_frame_bytes).new_codec()
}
