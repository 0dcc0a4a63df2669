//! The latest broker events, and new ones as they come. A broken stream resumes where it ended.

use std::time::Duration;

use brokerdeck_model::event::EventQuery;
use brokerdeck_runtime::backoff::Backoff;
use reqwest::Method;
use serde_json::Value;
use tokio::time::timeout;

use super::failure::{Exit, Failure, Outcome};
use super::flags::EventFlags;
use super::output::{Progress, cell, rows, say};
use super::server::Server;

const RECONNECT: Backoff = Backoff::new(Duration::from_millis(500), Duration::from_secs(10));
/// The server pings every 20 seconds.
const SILENCE: Duration = Duration::from_secs(50);

struct Tail<'a> {
    server: &'a Server,
    filter: EventQuery,
    cluster: String,
    last_id: String,
    backoff: Backoff,
}

pub async fn tail(server: &Server, flags: EventFlags) -> Outcome {
    let cluster = server.cluster(&flags.target).await?.id;
    let (path, query) = (
        format!("/clusters/{cluster}/events"),
        [("type", flags.kind.as_deref()), ("queue", flags.queue.as_deref())],
    );
    let limit = if flags.follow { flags.limit.max(1) } else { flags.limit };
    let page = server.list(&path, &query, limit, &Progress::start("Reading")).await?;
    let past = if flags.follow && flags.limit == 0 { &[] } else { rows(&page["items"]) };
    for node in rows(&page["nodes"]).iter().filter(|node| !node["fault"].is_null()) {
        eprintln!(
            "warning: no events come from {}: {}",
            cell(node.get("nodeName")),
            cell(node["fault"].get("detail"))
        );
    }
    let filter = EventQuery { kind: flags.kind, queue: flags.queue, ..EventQuery::default() };
    let mut tail = Tail { server, filter, cluster, last_id: page["lastId"].to_string(), backoff: RECONNECT };
    past.iter().rev().try_for_each(|event| tail.print(event))?;
    if !flags.follow {
        if past.is_empty() {
            eprintln!("No event matches.");
        }
        return Ok(());
    }
    loop {
        match tail.follow().await {
            Ok(()) | Err(Failure::Stopped { exit: Exit::Unreachable, .. }) => {
                eprintln!("The stream broke. Reconnecting...")
            }
            Err(failure) => return Err(failure),
        }
        tail.backoff.wait().await;
    }
}

impl Tail<'_> {
    async fn follow(&mut self) -> Outcome {
        let query = [
            ("clusterId", Some(&*self.cluster)),
            ("topics", Some("events")),
            ("lastEventId", Some(&self.last_id)),
        ];
        let (mut response, mut pending) =
            (self.server.send(self.server.request(Method::GET, "/stream", &query)).await?, Vec::new());
        while let Ok(Ok(Some(chunk))) = timeout(SILENCE, response.chunk()).await {
            pending.extend_from_slice(&chunk);
            while let Some(end) = pending.windows(2).position(|pair| pair == b"\n\n") {
                self.take(&String::from_utf8_lossy(&Vec::from_iter(pending.drain(..end + 2))))?;
            }
        }
        Ok(())
    }

    fn take(&mut self, block: &str) -> Outcome {
        let field = |name| block.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
        let data: Value = serde_json::from_str(field("data:").unwrap_or_default()).unwrap_or_default();
        match field("event:") {
            Some("events") if self.wants(&data) => self.print(&data)?,
            Some("missed") => eprintln!("warning: {} events were missed here.", cell(data.get("count"))),
            _ => {}
        }
        field("id:").into_iter().for_each(|id| self.last_id = id.to_owned());
        self.backoff = RECONNECT;
        Ok(())
    }

    fn wants(&self, event: &Value) -> bool {
        self.filter.admits(event["type"].as_str().unwrap_or_default(), event["queue"].as_str())
    }

    fn print(&self, event: &Value) -> Outcome {
        if self.server.wants_json {
            return say(event);
        }
        let details = ["queue", "name", "address", "clientId", "user", "remoteAddress"]
            .iter()
            .filter(|name| !event[name].is_null());
        let details = String::from_iter(details.map(|name| format!("  {name}={}", cell(event.get(name)))));
        let [at, broker, kind] = ["at", "brokerName", "type"].map(|name| cell(event.get(name)));
        say(format_args!("{at:.19}Z  {broker}  {kind:<20}{details}"))
    }
}
