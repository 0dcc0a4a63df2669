//! LISTEN and NOTIFY. A notification only means "look again", and is sent after the commit:
//! inside a transaction it would serialize all commits, and could fail the write.

use std::time::Duration;

use brokerdeck_model::signal::Signal;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use crate::connect::{Dedicated, Reader, Store, answered};
use crate::error::Result;

pub(crate) const LISTENER_NAME: &str = "brokerdeck listener";
const PING_INTERVAL: Duration = Duration::from_secs(5);
const RECONNECT_DELAY: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy)]
pub enum Channel {
    /// To API nodes: something that viewers see has changed.
    Signals,
    /// To workers: someone has changed something, a lease has begun, or a worker has come or gone.
    Work,
}

impl Channel {
    fn name(self) -> &'static str {
        match self {
            Self::Signals => "brokerdeck_signals",
            Self::Work => "brokerdeck_work",
        }
    }
}

#[derive(Debug)]
pub enum Heard {
    Signal(Signal),
    /// A notification with no signal in it.
    Wake,
    /// Listening has (re)started, so anything may have been missed.
    Connected,
}

pub struct Listener {
    store: Reader,
    channel: Channel,
    session: Option<Dedicated>,
    next_ping: Instant,
}

impl Reader {
    pub fn listener(&self, channel: Channel) -> Listener {
        Listener { store: self.clone(), channel, session: None, next_ping: Instant::now() }
    }
}

impl Store {
    pub async fn signal_send(&self, signals: &[Signal]) -> Result<()> {
        let payloads = signals.iter().map(serde_json::to_string).collect::<serde_json::Result<Vec<_>>>()?;
        self.notify(Channel::Signals, &payloads).await
    }

    /// Makes every open stream look up its caller's rights again.
    pub async fn streams_wake(&self) -> Result<()> {
        self.notify(Channel::Signals, &[String::new()]).await
    }

    pub async fn workers_wake(&self) -> Result<()> {
        self.notify(Channel::Work, &[String::new()]).await
    }

    async fn notify(&self, channel: Channel, payloads: &[String]) -> Result<()> {
        let sql = "SELECT pg_notify($1, payload) FROM unnest($2::text[]) AS payload";
        self.connection().await?.execute(sql, &[&channel.name(), &payloads]).await.map(drop)
    }
}

impl Listener {
    /// Waits through outages, reconnecting by itself.
    pub async fn next(&mut self) -> Heard {
        loop {
            let Some(session) = &mut self.session else {
                match self.connect().await {
                    Ok(()) => return Heard::Connected,
                    Err(error) => tracing::debug!(%error, "cannot listen for notifications"),
                }
                sleep(RECONNECT_DELAY).await;
                continue;
            };
            let is_alive = match timeout_at(self.next_ping, session.notifications.recv()).await {
                Ok(Some(payload)) => {
                    return serde_json::from_str(&payload).map_or(Heard::Wake, Heard::Signal);
                }
                Ok(None) => false,
                Err(_) => {
                    matches!(timeout(PING_INTERVAL, session.client.batch_execute("")).await, Ok(Ok(())))
                }
            };
            self.next_ping = Instant::now() + PING_INTERVAL;
            if !is_alive {
                self.session = None;
            }
        }
    }

    async fn connect(&mut self) -> Result<()> {
        let session = self.store.dedicated().await?;
        let sql = format!(
            "SET tcp_user_timeout = '10s'; SET application_name = '{LISTENER_NAME}'; LISTEN {}",
            self.channel.name()
        );
        answered(session.client.batch_execute(&sql)).await?;
        self.session = Some(session);
        Ok(())
    }
}
