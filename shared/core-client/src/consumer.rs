//! Consumers and their flow control.
//!
//! The broker sends only while a consumer has credit. Credit is returned when the caller has taken
//! all that arrived, so each consumer holds at most one window and one message.

use std::collections::{BTreeMap, VecDeque};

use crate::delivery::{Assembler, Delivery};
use crate::error::{Error, Result};
use crate::options::Limits;
use crate::session::Session;
use crate::wire::incoming::Part;
use crate::wire::outgoing;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConsumerId(pub(crate) i64);

#[derive(Debug)]
pub enum Received {
    Message(ConsumerId, Box<Delivery>),
    /// The broker closed the consumer, and took back whatever was not acknowledged.
    Closed(ConsumerId),
}

pub(crate) struct Inbox {
    assembler: Assembler,
    /// Not yet inflated, so that what waits here is no larger than the credit that it cost.
    parts: VecDeque<Part>,
    spent_bytes: usize,
    is_closed: bool,
    pub is_paused: bool,
    pub has_progressed: bool,
}

pub(crate) struct Consumers {
    inboxes: BTreeMap<ConsumerId, Inbox>,
    last_id: ConsumerId,
    limits: Limits,
}

impl Consumers {
    pub fn new(limits: Limits) -> Self {
        Self { inboxes: BTreeMap::new(), last_id: ConsumerId(0), limits }
    }

    pub fn ids(&self) -> Vec<ConsumerId> {
        self.inboxes.keys().copied().collect()
    }

    pub fn inbox(&mut self, id: ConsumerId) -> Result<&mut Inbox> {
        self.inboxes.get_mut(&id).ok_or(Error::Unsafe("the consumer is closed"))
    }

    /// Parts that were on their way to a consumer when we closed it are dropped.
    pub fn accept(&mut self, id: ConsumerId, part: Part, cost: usize) -> Result<()> {
        let Some(inbox) = self.inboxes.get_mut(&id) else { return Ok(()) };
        // The broker may overdraw by a frame, or by a few while it is busy on several threads.
        if inbox.spent_bytes > self.limits.window_bytes as usize + self.limits.max_frame_bytes {
            return Err(Error::Protocol("it ignores flow control"));
        }
        inbox.spent_bytes += cost;
        inbox.has_progressed = true;
        inbox.parts.push_back(part);
        Ok(())
    }

    pub fn paused(&mut self, id: ConsumerId) {
        self.inboxes.entry(id).and_modify(|inbox| inbox.is_paused = true);
    }

    pub fn closed_by_broker(&mut self, id: ConsumerId) {
        self.inboxes.entry(id).and_modify(|inbox| inbox.is_closed = true);
    }
}

impl Inbox {
    pub fn take(&mut self) -> Result<Option<Delivery>> {
        while let Some(part) = self.parts.pop_front() {
            if let Some(delivery) = self.assembler.add(part)? {
                return Ok(Some(delivery));
            }
        }
        Ok(None)
    }

    pub fn is_midway(&self) -> bool {
        self.assembler.is_midway()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }
}

impl Session {
    /// Starts taking messages off a queue. `filter` is in the broker's own selector syntax.
    pub async fn consume(&mut self, queue: &str, filter: Option<&str>) -> Result<ConsumerId> {
        let id = self.open(|id| outgoing::create_consumer(id, queue, filter)).await?;
        self.link.send(outgoing::start_delivery()).await?;
        Ok(id)
    }

    /// Waits for a message for any consumer. Cancelling it loses nothing.
    pub async fn receive(&mut self) -> Result<Received> {
        loop {
            for (&id, inbox) in &mut self.consumers.inboxes {
                if let Some(delivery) = inbox.take()? {
                    return Ok(Received::Message(id, Box::new(delivery)));
                }
                if inbox.is_closed {
                    self.consumers.inboxes.remove(&id);
                    return Ok(Received::Closed(id));
                }
            }
            for id in self.consumers.ids() {
                self.return_credit(id, self.limits.window_bytes as usize / 2).await?;
            }
            self.read_frame().await?;
        }
    }

    /// Acknowledges that one message.
    pub async fn acknowledge(&mut self, id: ConsumerId, message_id: i64) -> Result<()> {
        self.acknowledge_all(&[(id, message_id)]).await
    }

    /// Acknowledges each, in one round trip. The broker takes them in order, and answers only for the last.
    pub async fn acknowledge_all(&mut self, messages: &[(ConsumerId, i64)]) -> Result<()> {
        let Some((&(last_id, last_message), others)) = messages.split_last() else { return Ok(()) };
        for &(id, message_id) in others {
            self.link.send(outgoing::acknowledge(id, message_id, false)).await?;
        }
        self.command(outgoing::acknowledge(last_id, last_message, true)).await
    }

    /// Whatever it has not acknowledged goes back to the queue.
    pub async fn close_consumer(&mut self, id: ConsumerId) -> Result<()> {
        self.consumers.inboxes.remove(&id);
        self.command(outgoing::close_consumer(id)).await
    }

    pub(crate) async fn open(
        &mut self,
        request: impl FnOnce(ConsumerId) -> bytes::Bytes,
    ) -> Result<ConsumerId> {
        self.consumers.last_id.0 += 1;
        let id = self.consumers.last_id;
        self.command(request(id)).await?;
        let inbox = Inbox {
            assembler: Assembler::new(self.limits.max_body_bytes),
            parts: VecDeque::new(),
            spent_bytes: 0,
            is_closed: false,
            is_paused: false,
            has_progressed: false,
        };
        self.consumers.inboxes.insert(id, inbox);
        self.link.send(outgoing::grant_credit(id, self.limits.window_bytes as usize)).await?;
        Ok(id)
    }

    /// Call it only with an empty inbox. It does nothing until more than `threshold` bytes are owed.
    pub(crate) async fn return_credit(&mut self, id: ConsumerId, threshold: usize) -> Result<()> {
        if self.consumers.inbox(id)?.spent_bytes > threshold {
            let room = self.link.reserve().await?;
            room.send(outgoing::grant_credit(id, std::mem::take(&mut self.consumers.inbox(id)?.spent_bytes)));
        }
        Ok(())
    }
}
