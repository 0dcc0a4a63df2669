//! One database URL, ready to dial.

use brokerdeck_model::secret::Secret;
use deadpool_postgres::Connect;
use futures_util::future::{BoxFuture, FutureExt};
use futures_util::stream::{self, StreamExt};
use tokio::runtime::Handle;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio_postgres::{AsyncMessage, Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::task::AbortOnDropHandle;

use super::{CONNECT_TIMEOUT, tls};
use crate::error::{Error, Result, within};

const NOTIFICATION_BUFFER: usize = 1024;

#[derive(Clone)]
pub(super) struct Endpoint {
    pub config: Config,
    pub tls: MakeRustlsConnect,
}

/// A connection of its own, closed when dropped.
pub(crate) struct Dedicated {
    pub client: Client,
    /// Ends when the connection does.
    pub notifications: mpsc::Receiver<String>,
    _driver: AbortOnDropHandle<()>,
}

impl Endpoint {
    pub fn parse(url: &str, password: Option<&Secret>) -> Result<Self> {
        let (url, tls) = tls::take_options(url.trim())?;
        let mut config: Config = url.parse().map_err(|error| {
            Error::Other(format!("the database URL is not valid: {}", Error::from(error)))
        })?;
        if let Some(password) = password {
            config.password(password.expose());
        }
        config
            .application_name("brokerdeck")
            .connect_timeout(CONNECT_TIMEOUT)
            .tcp_user_timeout(CONNECT_TIMEOUT * 2)
            .keepalives_idle(CONNECT_TIMEOUT * 2);
        Ok(Self { config, tls })
    }

    pub async fn connect(&self) -> Result<Dedicated> {
        let (client, mut connection) = within(CONNECT_TIMEOUT, self.config.connect(self.tls.clone())).await?;
        let (sender, notifications) = mpsc::channel(NOTIFICATION_BUFFER);
        let driver = tokio::spawn(async move {
            let mut messages = stream::poll_fn(move |context| connection.poll_message(context));
            while let Some(Ok(message)) = messages.next().await {
                // Never waits: a listener that stops reading blocks NOTIFY for the whole database.
                // On overflow the connection ends, and its owner is told to look again.
                if let AsyncMessage::Notification(notification) = message
                    && sender.try_send(notification.payload().to_owned()).is_err()
                {
                    break;
                }
            }
        });
        Ok(Dedicated { client, notifications, _driver: AbortOnDropHandle::new(driver) })
    }
}

/// Makes the pool's connections on one runtime. A request thread has its own, which ends early in a shutdown and
/// would take them from under other requests.
pub(super) struct OnRuntime(pub Handle, pub MakeRustlsConnect);

impl Connect for OnRuntime {
    fn connect(
        &self,
        config: &Config,
    ) -> BoxFuture<'_, std::result::Result<(Client, JoinHandle<()>), tokio_postgres::Error>> {
        let (config, tls) = (config.clone(), self.1.clone());
        let connecting = AbortOnDropHandle::new(self.0.spawn(async move {
            let (client, connection) = config.connect(tls).await?;
            Ok((client, tokio::spawn(connection.map(drop))))
        }));
        Box::pin(async {
            match connecting.await {
                Ok(connected) => connected,
                // The runtime is ending. The pool's own time-out answers the caller.
                Err(_) => std::future::pending().await,
            }
        })
    }
}
