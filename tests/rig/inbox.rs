//! An HTTP receiver on loopback, which keeps what it is sent and answers as it is told to.

use std::collections::{BTreeMap, VecDeque};
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;

use crate::wait;

pub struct Inbox {
    pub url: String,
    state: Shared,
    _server: AbortOnDropHandle<()>,
}

#[derive(Debug, Clone)]
pub struct Received {
    pub at: Instant,
    pub path: String,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
    pub text: String,
    pub json: Value,
}

pub enum Answer {
    /// A status with any header lines after it, and a body.
    With(&'static str, &'static str),
    Never,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<(Vec<Received>, VecDeque<Answer>)>>);

impl Inbox {
    /// It gives these answers in turn, and then accepts everything.
    pub async fn start(answers: impl IntoIterator<Item = Answer>) -> Result<Self> {
        let (listener, state) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?, Shared::default());
        state.lock().1.extend(answers);
        let (url, shared) = (format!("http://{}", listener.local_addr()?), state.clone());
        let server = tokio::spawn(async move {
            let mut calls = JoinSet::new();
            while let Ok((stream, _)) = listener.accept().await {
                calls.spawn(shared.clone().serve(stream));
            }
        });
        Ok(Self { url, state, _server: AbortOnDropHandle::new(server) })
    }

    pub fn received(&self) -> Vec<Received> {
        self.state.lock().0.clone()
    }

    /// Waits until it has been sent just so many requests.
    pub async fn await_all<const COUNT: usize>(&self) -> Result<[Received; COUNT]> {
        wait::until("the requests", async || {
            self.received().try_into().map_err(|all| anyhow::anyhow!("there are not {COUNT}: {all:#?}"))
        })
        .await
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, (Vec<Received>, VecDeque<Answer>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn serve(self, stream: TcpStream) -> Result<()> {
        let (mut stream, mut head) = (BufReader::new(stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            ensure!(stream.read_line(&mut head).await? > 0, "the caller hung up");
        }
        let headers = head.lines().filter_map(|line| line.split_once(": "));
        let headers =
            BTreeMap::from_iter(headers.map(|(name, value)| (name.to_lowercase(), value.to_owned())));
        let mut body = vec![0; headers.get("content-length").map_or(Ok(0), |length| length.parse())?];
        stream.read_exact(&mut body).await?;
        let (path, text) = (head.split(' ').nth(1).context("no path")?.to_owned(), String::from_utf8(body)?);
        let json = serde_json::from_str(&text).unwrap_or_default();
        self.lock().0.push(Received { at: Instant::now(), path, headers, text, json });
        let answer = self.lock().1.pop_front();
        let Answer::With(status, body) = answer.unwrap_or(Answer::With("200 OK", "ok")) else {
            return std::future::pending().await;
        };
        let reply =
            format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        Ok(stream.write_all(reply.as_bytes()).await?)
    }
}
