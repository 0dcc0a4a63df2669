//! Reads a queue without changing it.
//!
//! The protocol has no "end of queue". The broker only says when it has paused, which it also does
//! when credit runs out, or at a message that it cannot convert to Core. So the browser asks again
//! until several rounds in a row bring nothing.

use tokio::time::{Instant, timeout_at};

use crate::consumer::ConsumerId;
use crate::delivery::Delivery;
use crate::error::{Error, Refusal, Result};
use crate::options::Mode;
use crate::session::Session;
use crate::wire::outgoing;

/// How many inconvertible messages in a row are passed before the queue is taken to have ended.
const PATIENCE: usize = 3;

/// Gives waiting messages in delivery order. Scheduled and in-flight ones are not among them, nor
/// AMQP ones that Core cannot express.
pub struct Browser<'a> {
    session: &'a mut Session,
    id: ConsumerId,
    empty_rounds: usize,
    patience: usize,
}

impl Session {
    /// Refuses a queue that the broker would empty or delete when the browser closes.
    pub async fn browse(&mut self, queue: &str, filter: Option<&str>) -> Result<Browser<'_>> {
        if self.mode == Mode::PreAcknowledge {
            return Err(Error::Unsafe("a session that pre-acknowledges cannot browse"));
        }
        let missing =
            || Error::Refused { reason: Refusal::NoSuchQueue, text: format!("there is no queue {queue}") };
        let info = self.queue_info(queue).await?.ok_or_else(missing)?;
        if info.consumer_count == 0 && (info.purge_on_no_consumers || info.temporary) {
            return Err(Error::Unsafe(
                "closing a browser would empty or delete this queue, since it has no consumer",
            ));
        }
        let id = self.open(|id| outgoing::create_browser(id, queue, filter)).await?;
        self.link.send(outgoing::deliver_now(id)).await?;
        Ok(Browser { session: self, id, empty_rounds: 0, patience: PATIENCE })
    }
}

impl Browser<'_> {
    /// For a caller that knows of messages which may be inconvertible.
    pub fn expect_gaps(&mut self, messages: usize) {
        self.patience = PATIENCE + messages;
    }

    pub async fn next(&mut self) -> Result<Option<Delivery>> {
        let limit = self.session.limits.timeout;
        let mut deadline = Instant::now() + limit;
        while self.empty_rounds <= self.patience {
            let inbox = self.session.consumers.inbox(self.id)?;
            if let Some(delivery) = inbox.take()? {
                return Ok(Some(delivery));
            }
            if inbox.is_closed() {
                return Err(Error::Refused {
                    reason: Refusal::NoSuchQueue,
                    text: "the queue was deleted".into(),
                });
            }
            if std::mem::take(&mut inbox.is_paused) {
                if std::mem::take(&mut inbox.has_progressed) {
                    (self.empty_rounds, deadline) = (0, Instant::now() + limit);
                } else if !inbox.is_midway() {
                    self.empty_rounds += 1;
                }
                self.session.return_credit(self.id, 0).await?;
                self.session.link.send(outgoing::deliver_now(self.id)).await?;
            }
            timeout_at(deadline, self.session.read_frame()).await.map_err(|_| Error::Timeout)??;
        }
        Ok(None)
    }

    pub async fn close(self) -> Result<()> {
        self.session.close_consumer(self.id).await
    }
}
