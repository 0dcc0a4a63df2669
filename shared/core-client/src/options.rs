use std::sync::Arc;
use std::time::Duration;

use brokerdeck_model::secret::Secret;

#[derive(Debug, Clone)]
pub struct Options {
    pub host: String,
    pub port: u16,
    pub tls: Option<Arc<rustls::ClientConfig>>,
    pub credentials: Option<(String, Secret)>,
    pub mode: Mode,
    pub limits: Limits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Each send and acknowledgement takes effect by itself.
    AutoCommit,
    /// Sends and acknowledgements take effect at `commit`. Closing rolls them back.
    Transacted,
    /// The broker forgets a message as it delivers it. Only for what may be lost, such as notifications.
    PreAcknowledge,
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// For connecting, and for each reply.
    pub timeout: Duration,
    /// Either side ends a connection that is silent for this long. Pings keep it alive.
    pub silence: Duration,
    /// A larger frame ends the session. Large Core messages come in chunks, but large AMQP ones do not.
    pub max_frame_bytes: usize,
    /// A longer body is cut, after inflating it.
    pub max_body_bytes: usize,
    /// How far the broker may run ahead of each consumer.
    pub window_bytes: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(10),
            silence: Duration::from_secs(60),
            max_frame_bytes: 32 << 20,
            max_body_bytes: 16 << 20,
            window_bytes: 1 << 20,
        }
    }
}
