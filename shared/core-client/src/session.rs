//! One session on one connection, with one request open at a time.

use std::net::SocketAddr;

use brokerdeck_model::client::OWN_SESSION_PREFIX;
use bytes::Bytes;
use tokio::time::timeout;

use crate::consumer::Consumers;
use crate::error::{Error, Result};
use crate::link::Link;
use crate::options::{Limits, Mode, Options};
use crate::wire::incoming::{self, Incoming, QueueInfo, Reply};
use crate::wire::outgoing;

/// Dropping it cuts the connection, which the broker treats as a rollback; `close` is the polite way.
pub struct Session {
    name: String,
    pub(crate) link: Link,
    pub(crate) consumers: Consumers,
    pub(crate) limits: Limits,
    pub(crate) mode: Mode,
    /// The bytes that may still be sent to the address that was last sent to.
    pub(crate) credit: Option<(String, usize)>,
    /// Stays set if a request timed out or was cancelled.
    is_awaiting_reply: bool,
}

impl Session {
    pub async fn connect(options: &Options) -> Result<Self> {
        Self::log_in(options, None).await
    }

    /// For a caller that has looked the host up itself.
    pub async fn connect_at(addresses: Vec<SocketAddr>, options: &Options) -> Result<Self> {
        Self::log_in(options, Some(addresses)).await
    }

    async fn log_in(options: &Options, resolved: Option<Vec<SocketAddr>>) -> Result<Self> {
        let Options { limits, mode, .. } = *options;
        let login = async {
            let name = format!("{OWN_SESSION_PREFIX}{}", uuid::Uuid::new_v4());
            let link = Link::open(options, resolved, outgoing::login(&name, options)).await?;
            let mut session = Self {
                name,
                link,
                consumers: Consumers::new(limits),
                limits,
                mode,
                credit: None,
                is_awaiting_reply: true,
            };
            session.reply().await.map(|_| session)
        };
        timeout(limits.timeout, login).await.map_err(|_| Error::Timeout)?
    }

    /// Its id in the broker's list of sessions.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// `None` if there is no such queue. Asking creates nothing.
    pub async fn queue_info(&mut self, queue: &str) -> Result<Option<QueueInfo>> {
        self.request(outgoing::query_queue(queue)).await
    }

    /// A subscription that ends with this session, and keeps only its newest `ring_size` messages.
    pub async fn create_temporary_queue(
        &mut self,
        address: &str,
        queue: &str,
        filter: Option<&str>,
        ring_size: u32,
    ) -> Result<()> {
        self.command(outgoing::create_temporary_queue(address, queue, filter, ring_size)).await
    }

    /// After anything but a refusal the outcome is unknown, so it must not be repeated blindly.
    pub async fn commit(&mut self) -> Result<()> {
        self.command(outgoing::commit()).await
    }

    /// Discards uncommitted sends, and returns every unacknowledged message to its queue.
    /// Consumers are closed first, since what they hold is no longer theirs.
    pub async fn roll_back(&mut self) -> Result<()> {
        for id in self.consumers.ids() {
            self.close_consumer(id).await?;
        }
        self.command(outgoing::roll_back()).await
    }

    pub async fn close(mut self) -> Result<()> {
        self.command(outgoing::close_session()).await
    }

    pub(crate) async fn command(&mut self, frame: Bytes) -> Result<()> {
        self.request(frame).await.map(drop)
    }

    /// Gives the queue that the reply describes, if it describes one.
    async fn request(&mut self, frame: Bytes) -> Result<Option<QueueInfo>> {
        if self.is_awaiting_reply {
            return Err(Error::OutOfStep);
        }
        self.link.send(frame).await?;
        self.is_awaiting_reply = true;
        timeout(self.limits.timeout, self.reply()).await.map_err(|_| Error::Timeout)?
    }

    async fn reply(&mut self) -> Result<Option<QueueInfo>> {
        loop {
            if let Some(reply) = self.read_frame().await? {
                self.is_awaiting_reply = false;
                return match reply {
                    Reply::Done => Ok(None),
                    Reply::Queue(queue) => Ok(queue),
                    Reply::Refused(error) => Err(error),
                };
            }
        }
    }

    /// Reads one frame, and gives it if it is a reply. What is for a consumer goes to its inbox.
    pub(crate) async fn read_frame(&mut self) -> Result<Option<Reply>> {
        let frame = self.link.receive().await?;
        // The broker charges the length prefix too.
        let cost = frame.len() + size_of::<i32>();
        match incoming::decode(frame)? {
            Incoming::Reply(reply) => return Ok(Some(reply)),
            Incoming::Part(id, part) => self.consumers.accept(id, part, cost)?,
            Incoming::Paused(id) => self.consumers.paused(id),
            Incoming::ConsumerClosed(id) => self.consumers.closed_by_broker(id),
            Incoming::Disconnect => return Err(Error::Closed),
            Incoming::Ignored => {}
        }
        Ok(None)
    }
}
