//! The connection: frames in and out, and the pings that keep it alive.
//!
//! Frames are read only when the session asks for one, so a caller that stops reading holds the broker
//! back instead of filling memory. Writing is a task of its own, so a cancelled call never sends half a frame.

use std::io;
use std::net::SocketAddr;
use std::pin::Pin;
use std::time::Duration;

use brokerdeck_model::broker::address_policy;
use bytes::Bytes;
use futures_util::StreamExt;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpStream, lookup_host};
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval, timeout};
use tokio_rustls::TlsConnector;
use tokio_util::codec::{FramedRead, LengthDelimitedCodec, LengthDelimitedCodecError};
use tokio_util::task::AbortOnDropHandle;

use crate::error::{Error, Result};
use crate::options::Options;
use crate::wire::{self, outgoing};

const OUTGOING_FRAMES: usize = 16;
const PINGS_PER_SILENCE: u32 = 4;
const MIN_PING_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) struct Link {
    frames: FramedRead<Pin<Box<dyn AsyncRead + Send + Sync>>, LengthDelimitedCodec>,
    outgoing: mpsc::Sender<Bytes>,
    silence: Duration,
    _writer: AbortOnDropHandle<io::Result<()>>,
}

impl Link {
    /// Connects, and sends `greeting` before anything else.
    pub async fn open(options: &Options, resolved: Option<Vec<SocketAddr>>, greeting: Bytes) -> Result<Self> {
        let host = options.host.trim_matches(['[', ']']);
        let addresses = address_policy::dialable(match resolved {
            Some(addresses) => addresses,
            None => lookup_host((host, options.port)).await?.collect(),
        })?;
        let socket = TcpStream::connect(&addresses[..]).await?;
        socket.set_nodelay(true)?;
        let Some(tls) = &options.tls else { return Ok(Self::over(socket, options, greeting)) };
        let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
        Ok(Self::over(TlsConnector::from(tls.clone()).connect(name, socket).await?, options, greeting))
    }

    fn over(
        stream: impl AsyncRead + AsyncWrite + Send + Sync + 'static,
        options: &Options,
        greeting: Bytes,
    ) -> Self {
        let (reader, writer) = tokio::io::split(stream);
        let (outgoing, queued) = mpsc::channel(OUTGOING_FRAMES);
        let silence = options.limits.silence;
        Self {
            frames: FramedRead::new(Box::pin(reader), wire::frames(&options.limits)),
            outgoing,
            silence,
            _writer: AbortOnDropHandle::new(tokio::spawn(write(writer, greeting, queued, silence))),
        }
    }

    pub async fn send(&self, frame: Bytes) -> Result<()> {
        self.reserve().await?.send(frame);
        Ok(())
    }

    /// Waits for room, so that a frame can then be sent with no further wait.
    pub async fn reserve(&self) -> Result<mpsc::OwnedPermit<Bytes>> {
        let room = timeout(self.silence, self.outgoing.clone().reserve_owned()).await;
        room.map_err(|_| Error::Timeout)?.map_err(|_| Error::Closed)
    }

    /// The broker echoes each ping, so silence means that the link is dead. Cancelling loses nothing.
    pub async fn receive(&mut self) -> Result<Bytes> {
        match timeout(self.silence, self.frames.next()).await.map_err(|_| Error::Timeout)? {
            Some(Ok(frame)) => Ok(frame.freeze()),
            Some(Err(error))
                if error.get_ref().is_some_and(|cause| cause.is::<LengthDelimitedCodecError>()) =>
            {
                Err(Error::Protocol("a frame is over the size limit"))
            }
            Some(Err(error)) => Err(error.into()),
            None => Err(Error::Closed),
        }
    }
}

async fn write(
    writer: impl AsyncWrite,
    greeting: Bytes,
    mut queued: mpsc::Receiver<Bytes>,
    silence: Duration,
) -> io::Result<()> {
    let mut writer = std::pin::pin!(writer);
    let mut pings = interval((silence / PINGS_PER_SILENCE).max(MIN_PING_INTERVAL));
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut next = Some(greeting);
    while let Some(frame) = next {
        writer.write_all(&frame).await?;
        writer.flush().await?;
        next = tokio::select! {
            frame = queued.recv() => frame,
            _ = pings.tick() => Some(outgoing::ping(silence)),
        };
    }
    Ok(())
}
