//! Sending.

use crate::error::{Error, Result};
use crate::message::{Message, MessageType};
use crate::session::Session;
use crate::wire::Writer;
use crate::wire::outgoing::{self, CHUNK_BYTES};

/// The broker journals headers as one record, and refuses a record of about half a megabyte.
const MAX_HEADER_BYTES: usize = 400 * 1024;

/// Asking for each small message would double the round trips.
const MIN_CREDIT_BYTES: usize = 64 * 1024;

impl Session {
    /// Success means that the broker took the message, not that any queue did: a missing address, a
    /// filter or a full address that drops all discard it silently.
    pub async fn send(&mut self, message: &Message) -> Result<()> {
        let address = message.address.as_deref().ok_or(Error::Unsafe("the message has no address"))?;
        // Higher types wrap another protocol's encoding, which the broker would try to parse.
        if message.kind.0 > MessageType::STREAM.0 {
            return Err(Error::Unsafe("a message of this type cannot be sent"));
        }
        let header_bytes = Writer::default().headers(message).finish().len();
        if header_bytes > MAX_HEADER_BYTES {
            return Err(Error::Unsafe("the message's properties are too large"));
        }
        self.await_credit(address, header_bytes + message.body.len()).await?;
        if message.body.len() <= CHUNK_BYTES {
            return self.command(outgoing::send(message)).await;
        }

        self.link.send(outgoing::send_head(message)).await?;
        let mut chunks = message.body.chunks(CHUNK_BYTES).peekable();
        while let Some(chunk) = chunks.next() {
            self.command(outgoing::send_chunk(chunk, chunks.peek().is_none().then_some(message.body.len())))
                .await?;
        }
        Ok(())
    }

    /// A full address holds producers back only by withholding credit, so one that never asked would overfill it.
    async fn await_credit(&mut self, address: &str, bytes: usize) -> Result<()> {
        let mut granted =
            self.credit.take().filter(|(known, _)| known == address).map_or(0, |(_, left)| left);
        if granted < bytes {
            let asked = (bytes - granted).max(MIN_CREDIT_BYTES);
            self.request_credit(address, asked).await?;
            granted += asked;
        }
        self.credit = Some((address.to_owned(), granted - bytes));
        Ok(())
    }

    async fn request_credit(&mut self, address: &str, bytes: usize) -> Result<()> {
        match self.command(outgoing::request_producer_credit(address, bytes)).await {
            Err(Error::Timeout) => Err(Error::Blocked),
            other => other,
        }
    }
}
