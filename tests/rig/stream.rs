//! A subscriber to the event stream, which reads in the background and notes when events arrive.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use reqwest::header::HeaderMap;
use reqwest::{Method, RequestBuilder, Response};
use serde_json::Value;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use crate::api::Api;
use crate::wait::PATIENCE;

const BACKLOG: usize = 1_000;

#[derive(Debug)]
pub struct Event {
    /// Empty for a block without one, such as a comment.
    pub name: String,
    pub data: Value,
    pub id: Option<i64>,
    /// How long after the stream was opened it arrived.
    pub after: Duration,
}

pub struct Stream {
    pub headers: HeaderMap,
    events: mpsc::Receiver<Event>,
    _reader: AbortOnDropHandle<Result<()>>,
}

impl Stream {
    pub async fn open(api: &Api, parameters: &[(&str, &str)]) -> Result<Self> {
        Self::to(api.request(Method::GET, "/stream").query(parameters)).await
    }

    /// A cluster's broker events, as a browser asks for them after a break.
    pub async fn resume(api: &Api, cluster: &str, last_id: i64) -> Result<Self> {
        let request =
            api.request(Method::GET, "/stream").query(&[("clusterId", cluster), ("topics", "events")]);
        Self::to(request.header("last-event-id", last_id)).await
    }

    async fn to(request: RequestBuilder) -> Result<Self> {
        let response = request.send().await?;
        ensure!(response.status().is_success(), "the stream was refused: {}", response.text().await?);
        let headers = response.headers().clone();
        let (sender, events) = mpsc::channel(BACKLOG);
        Ok(Self { headers, events, _reader: AbortOnDropHandle::new(tokio::spawn(read(response, sender))) })
    }

    /// Waits for the next event called `name`, passing over any others.
    pub async fn next(&mut self, name: &str) -> Result<Event> {
        let search = async {
            loop {
                let event = self.events.recv().await.context("the stream ended")?;
                if event.name == name {
                    return Ok(event);
                }
            }
        };
        timeout(PATIENCE, search).await.with_context(|| format!("no `{name}` event came"))?
    }

    /// Waits for the server to end it.
    pub async fn end(&mut self) -> Result<()> {
        timeout(PATIENCE, async { while self.events.recv().await.is_some() {} })
            .await
            .context("the stream did not end")
    }

    /// Takes the events that have arrived so far.
    pub fn take(&mut self) -> Vec<Event> {
        std::iter::from_fn(|| self.events.try_recv().ok()).collect()
    }
}

async fn read(mut response: Response, events: mpsc::Sender<Event>) -> Result<()> {
    let opened = Instant::now();
    let mut pending = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        pending.extend_from_slice(&chunk);
        while let Some(end) = pending.windows(2).position(|pair| pair == b"\n\n") {
            let block = String::from_utf8(pending.drain(..end + 2).collect())?;
            let field =
                |prefix| block.lines().find_map(|line| line.strip_prefix(prefix)).unwrap_or_default().trim();
            let data = serde_json::from_str(field("data:")).unwrap_or_default();
            events
                .send(Event {
                    name: field("event:").to_owned(),
                    data,
                    id: field("id:").parse().ok(),
                    after: opened.elapsed(),
                })
                .await?;
        }
    }
    Ok(())
}
