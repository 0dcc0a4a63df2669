//! Puts large messages together and inflates compressed ones, keeping no more than the body limit.

use std::io::Read;

use bytes::BytesMut;
use flate2::read::ZlibDecoder;

use crate::error::{Error, Result};
use crate::wire::incoming::Part;
use crate::{Message, Value};

const COMPRESSED: &str = "_AMQ_LARGE_COMPRESSED";
/// The size of a large body, or of a compressed one once inflated.
const LARGE_SIZE: &str = "_AMQ_LARGE_SIZE";

#[derive(Debug, Clone, PartialEq)]
pub struct Delivery {
    pub message: Message,
    pub delivery_count: i32,
    /// The length of the whole body, where that is known.
    pub body_bytes: Option<u64>,
    /// `message.body` holds only the start, so it must not be sent on as if it were whole.
    pub is_truncated: bool,
}

pub(crate) struct Assembler {
    max_body_bytes: usize,
    large: Option<Large>,
}

struct Large {
    message: Message,
    delivery_count: i32,
    kept: BytesMut,
    received_bytes: u64,
    expected_bytes: u64,
}

impl Assembler {
    pub fn new(max_body_bytes: usize) -> Self {
        Self { max_body_bytes, large: None }
    }

    pub fn is_midway(&self) -> bool {
        self.large.is_some()
    }

    /// Gives a delivery once its last part is in.
    pub fn add(&mut self, part: Part) -> Result<Option<Delivery>> {
        match (part, self.large.take()) {
            (Part::Whole { message, delivery_count }, None) => {
                let length = message.body.len() as u64;
                Ok(Some(self.finish(message, delivery_count, length)))
            }
            (Part::Head { message, delivery_count, body_bytes }, None) => {
                let kept = BytesMut::new();
                self.large = Some(Large {
                    message,
                    delivery_count,
                    kept,
                    received_bytes: 0,
                    expected_bytes: body_bytes,
                });
                Ok(None)
            }
            (Part::Chunk { bytes, is_last }, Some(mut large)) => {
                large.received_bytes += bytes.len() as u64;
                if large.received_bytes > large.expected_bytes
                    || (is_last && large.received_bytes < large.expected_bytes)
                {
                    return Err(Error::Protocol("a large message is not as long as announced"));
                }
                large
                    .kept
                    .extend_from_slice(&bytes[..bytes.len().min(self.max_body_bytes - large.kept.len())]);
                if !is_last {
                    self.large = Some(large);
                    return Ok(None);
                }
                let message = Message { body: large.kept.freeze(), ..large.message };
                Ok(Some(self.finish(message, large.delivery_count, large.received_bytes)))
            }
            _ => Err(Error::Protocol("the parts of a large message are out of order")),
        }
    }

    fn finish(&self, mut message: Message, delivery_count: i32, wire_bytes: u64) -> Delivery {
        let mut body_bytes = Some(wire_bytes);
        if message.properties.get(COMPRESSED) == Some(&Value::Bool(true))
            && let Some((body, is_whole)) = self.inflate(&message.body, wire_bytes)
        {
            // The pair describes the body as it travelled, which is no longer what the message holds.
            message.properties.remove(COMPRESSED);
            body_bytes = match message.properties.remove(LARGE_SIZE) {
                _ if is_whole => Some(body.len() as u64),
                Some(Value::Long(claimed)) => {
                    u64::try_from(claimed).ok().filter(|claimed| *claimed > body.len() as u64)
                }
                _ => None,
            };
            message.body = body.into();
        }
        message.body.truncate(self.max_body_bytes);
        Delivery {
            is_truncated: body_bytes != Some(message.body.len() as u64),
            message,
            delivery_count,
            body_bytes,
        }
    }

    /// Gives what could be inflated, and whether that is all. `None` if it is not zlib after all.
    fn inflate(&self, compressed: &[u8], wire_bytes: u64) -> Option<(Vec<u8>, bool)> {
        let was_cut = (compressed.len() as u64) < wire_bytes;
        let mut body = Vec::new();
        match ZlibDecoder::new(compressed).take(self.max_body_bytes as u64 + 1).read_to_end(&mut body) {
            Ok(length) => Some((body, length <= self.max_body_bytes && !was_cut)),
            Err(_) if was_cut && !body.is_empty() => Some((body, false)),
            Err(_) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use bytes::Bytes;
    use flate2::Compression;
    use flate2::write::ZlibEncoder;

    use super::*;
    use crate::Content;

    const LIMIT: usize = 1000;

    fn compressed(body: Vec<u8>) -> Delivery {
        let mut message = Message::new("a", &Content::Bytes(body.into()));
        message.properties.insert(COMPRESSED.into(), Value::Bool(true));
        Assembler::new(LIMIT).add(Part::Whole { message, delivery_count: 0 }).unwrap().unwrap()
    }

    fn zeros_in_zlib(length: usize) -> Vec<u8> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(&vec![0; length]).unwrap();
        encoder.finish().unwrap()
    }

    fn large(announced: u64, chunks: &[usize]) -> Result<Option<Delivery>> {
        let mut assembler = Assembler::new(LIMIT);
        let message = Message::new("a", &Content::Bytes(Bytes::new()));
        let head = assembler.add(Part::Head { message, delivery_count: 0, body_bytes: announced });
        chunks.iter().enumerate().try_fold(head?, |_, (index, length)| {
            assembler.add(Part::Chunk { bytes: vec![7; *length].into(), is_last: index + 1 == chunks.len() })
        })
    }

    #[test]
    fn inflating_stops_at_the_limit() {
        let (fits, bomb) = (compressed(zeros_in_zlib(LIMIT)), compressed(zeros_in_zlib(50 << 20)));
        assert_eq!((fits.message.body.len(), fits.is_truncated), (LIMIT, false));
        assert_eq!((bomb.message.body.len(), bomb.is_truncated, bomb.body_bytes), (LIMIT, true, None));
    }

    #[test]
    fn a_body_that_only_claims_to_be_compressed_is_left_as_it_is() {
        let mut ends_early = zeros_in_zlib(500);
        ends_early.truncate(ends_early.len() - 5);
        for body in [b"plain".to_vec(), ends_early] {
            let delivery = compressed(body.clone());
            assert_eq!(delivery.message.body, body);
            assert!(delivery.message.properties.contains_key(COMPRESSED));
        }
    }

    #[test]
    fn a_large_body_is_cut_and_says_so() {
        let delivery = large(1800, &[600, 600, 600]).unwrap().unwrap();
        assert_eq!(
            (delivery.message.body.len(), delivery.body_bytes, delivery.is_truncated),
            (LIMIT, Some(1800), true)
        );
    }

    #[test]
    fn a_large_body_of_the_wrong_length_is_an_error() {
        assert!(large(100, &[50, 49]).is_err() && large(100, &[101, 0]).is_err());
    }
}
