//! Passes TCP connections on to a port of 127.0.0.1, until it is dropped.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Result;
use tokio::io::{AsyncReadExt, copy, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

pub struct Relay {
    _acceptor: AbortOnDropHandle<()>,
}

impl Relay {
    pub async fn start(from: impl Into<SocketAddr>, to_port: u16) -> Result<Self> {
        let flowing = CancellationToken::new();
        flowing.cancel();
        Self::holding(from, to_port, flowing).await
    }

    /// Passes on only the first mebibyte of each connection's replies, until `flowing` is cancelled.
    pub async fn holding(
        from: impl Into<SocketAddr>,
        to_port: u16,
        flowing: CancellationToken,
    ) -> Result<Self> {
        let listener = TcpListener::bind(from.into()).await?;
        let acceptor = tokio::spawn(async move {
            let mut links = JoinSet::new();
            while let Ok((mut near, _)) = listener.accept().await {
                while links.try_join_next().is_some() {}
                let flowing = flowing.clone();
                links.spawn(async move {
                    let mut far = TcpStream::connect((Ipv4Addr::LOCALHOST, to_port)).await?;
                    near.set_nodelay(true).and(far.set_nodelay(true))?;
                    if flowing.is_cancelled() {
                        return copy_bidirectional(&mut near, &mut far).await;
                    }
                    let ((mut requests, mut to_near), (mut replies, mut to_far)) =
                        (near.split(), far.split());
                    let replying = async {
                        copy(&mut (&mut replies).take(1 << 20), &mut to_near).await?;
                        flowing.cancelled().await;
                        copy(&mut replies, &mut to_near).await
                    };
                    tokio::select! {
                        sent = copy(&mut requests, &mut to_far) => Ok((sent?, 0)),
                        received = replying => Ok((0, received?)),
                    }
                });
            }
        });
        Ok(Self { _acceptor: AbortOnDropHandle::new(acceptor) })
    }
}

/// A loopback address that nothing else uses, so that a fixed port is free on it.
pub fn own_loopback() -> Ipv4Addr {
    let [b, c, d, ..] = *Uuid::new_v4().as_bytes();
    Ipv4Addr::new(127, b.max(1), c, d.clamp(1, 254))
}
