//! An HTTP proxy in front of one broker. It records every call, and can misbehave on demand.
//!
//! Replies come from the real broker; only the faults are made up.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use reqwest::header::{CONTENT_LENGTH, HOST, HeaderMap, HeaderName};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;
use url::{Position, Url};

use crate::broker::Broker;
use crate::{http, wait};

#[derive(Clone)]
pub enum Fault {
    /// Passes the call on, and holds the broker's reply back this long.
    Delay(Duration),
    /// Accepts the call and never answers.
    Hang,
    /// Closes the connection without an answer.
    Disconnect,
    /// Answers 200 with this body.
    Answer(&'static str),
    /// Answers 307 with this location.
    Redirect(String),
    /// Answers with this many mebibytes of blank space, without announcing a length.
    Flood(usize),
    /// Answers one byte every tenth of a second, for a minute.
    Trickle,
    /// Passes the call on with the first text replaced by the second, so that the broker itself objects.
    Garble(&'static str, &'static str),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub arrived: Instant,
    pub body: String,
    method: String,
    path: String,
    headers: HeaderMap,
}

pub struct Proxy {
    /// The broker's Jolokia URL, by way of this proxy.
    pub url: String,
    relay: Arc<Relay>,
    _acceptor: AbortOnDropHandle<()>,
}

impl Proxy {
    pub async fn to(broker: &Broker) -> Result<Self> {
        Self::on_port(0, broker).await
    }

    /// On the broker's spare port, where a guess made from another such proxy's URL would land.
    pub async fn beside(broker: &Broker) -> Result<Self> {
        Self::on_port(broker.ports().spare.number, broker).await
    }

    async fn on_port(port: u16, broker: &Broker) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await?;
        let target = Url::parse(&broker.url)?;
        let url = format!("http://{}{}", listener.local_addr()?, target.path().trim_end_matches('/'));
        let upstream = target[..Position::BeforePath].to_owned();
        let relay = Arc::new(Relay { upstream, http: http::client().build()?, state: Mutex::default() });
        let acceptor = tokio::spawn(accept(listener, Arc::clone(&relay)));
        Ok(Self { url, relay, _acceptor: AbortOnDropHandle::new(acceptor) })
    }

    /// From now on, every call meets `fault`.
    pub fn inject(&self, fault: Fault) {
        self.inject_on("", fault);
    }

    /// From now on, calls whose body contains `marker` meet `fault`.
    pub fn inject_on(&self, marker: &'static str, fault: Fault) {
        self.relay.state().fault = Some((marker, fault));
    }

    pub fn heal(&self) {
        self.relay.state().fault = None;
    }

    pub fn calls(&self) -> Vec<Call> {
        self.relay.state().calls.clone()
    }

    /// How many calls so far had `marker` in their body.
    pub fn count(&self, marker: &str) -> usize {
        self.relay.state().calls.iter().filter(|call| call.body.contains(marker)).count()
    }

    /// Waits for `more` further calls with `marker` in their body. Tests tell the time by these.
    pub async fn await_calls(&self, marker: &str, more: usize) -> Result<()> {
        let goal = self.count(marker) + more;
        wait::until(&format!("{more} calls with {marker:?}"), async || {
            ensure!(self.count(marker) >= goal, "{} did not come", goal - self.count(marker));
            Ok(())
        })
        .await
    }
}

struct Relay {
    upstream: String,
    http: reqwest::Client,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    calls: Vec<Call>,
    fault: Option<(&'static str, Fault)>,
}

type Connection = BufReader<TcpStream>;

async fn accept(listener: TcpListener, relay: Arc<Relay>) {
    let mut connections = JoinSet::new();
    while let Ok((socket, _)) = listener.accept().await {
        connections.spawn(Arc::clone(&relay).serve(BufReader::new(socket)));
    }
}

impl Relay {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Answers calls until the caller hangs up, or a fault uses the connection up.
    async fn serve(self: Arc<Self>, mut connection: Connection) -> Result<()> {
        loop {
            let call = read_call(&mut connection).await?;
            let reply = match self.record(&call) {
                None => self.forward(call).await?,
                Some(Fault::Delay(delay)) => tokio::join!(self.forward(call), sleep(delay)).0?,
                Some(Fault::Redirect(location)) => {
                    format!("HTTP/1.1 307 Elsewhere\r\nlocation: {location}\r\ncontent-length: 0\r\n\r\n")
                        .into()
                }
                Some(Fault::Answer(body)) => {
                    format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{body}", body.len()).into()
                }
                Some(Fault::Garble(old, new)) => {
                    self.forward(Call { body: call.body.replace(old, new), ..call }).await?
                }
                Some(Fault::Hang) => return Ok(connection.read_u8().await.map(drop)?),
                Some(Fault::Disconnect) => return Ok(()),
                Some(Fault::Flood(mebibytes)) => {
                    return send_blanks(connection, mebibytes, 1 << 20, Duration::ZERO).await;
                }
                Some(Fault::Trickle) => {
                    return send_blanks(connection, 600, 1, Duration::from_millis(100)).await;
                }
            };
            connection.write_all(&reply).await?;
        }
    }

    fn record(&self, call: &Call) -> Option<Fault> {
        let mut state = self.state();
        state.calls.push(call.clone());
        state.fault.clone().filter(|(marker, _)| call.body.contains(marker)).map(|(_, fault)| fault)
    }

    async fn forward(&self, mut call: Call) -> Result<Vec<u8>> {
        call.headers.remove(HOST);
        call.headers.remove(CONTENT_LENGTH);
        let request = self.http.request(call.method.parse()?, format!("{}{}", self.upstream, call.path));
        let response = request.headers(call.headers).body(call.body).send().await?;
        let mut head = format!("HTTP/1.1 {}\r\n", response.status());
        for (name, value) in response.headers() {
            if !["content-length", "transfer-encoding", "connection"].contains(&name.as_str()) {
                head += &format!("{name}: {}\r\n", value.to_str()?);
            }
        }
        let body = response.bytes().await?;
        head += &format!("content-length: {}\r\n\r\n", body.len());
        Ok([head.as_bytes(), &body].concat())
    }
}

pub async fn read_call(connection: &mut Connection) -> Result<Call> {
    let mut lines = connection.lines();
    let request_line = lines.next_line().await?.context("the caller hung up")?;
    let arrived = Instant::now();
    let [method, path, _version] = request_line.split(' ').collect::<Vec<_>>()[..] else {
        bail!("not HTTP: {request_line}");
    };
    let mut headers = HeaderMap::new();
    while let Some((name, value)) = lines.next_line().await?.unwrap_or_default().split_once(':') {
        headers.append(name.parse::<HeaderName>()?, value.trim().parse()?);
    }
    let length = headers.get(CONTENT_LENGTH).map_or(Ok("0"), |value| value.to_str())?.parse()?;
    let mut body = String::new();
    connection.take(length).read_to_string(&mut body).await?;
    Ok(Call { arrived, method: method.to_owned(), path: path.to_owned(), headers, body })
}

async fn send_blanks(mut connection: Connection, pieces: usize, size: usize, pause: Duration) -> Result<()> {
    connection
        .write_all(b"HTTP/1.1 200 OK\r\ncontent-type: application/json\r\nconnection: close\r\n\r\n")
        .await?;
    let piece = vec![b' '; size];
    for _ in 0..pieces {
        connection.write_all(&piece).await?;
        sleep(pause).await;
    }
    Ok(())
}
