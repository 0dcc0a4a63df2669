//! Thousands of event streams on one API node, some of which are never read.

use std::io::Read;
use std::net::TcpStream;
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use brokerdeck_tests::simulator::simulate;
use chrono::{DateTime, Utc};
use nix::poll::{PollFd, PollFlags, poll};
use reqwest::Method;
use serde_json::Value;
use tokio::task::spawn_blocking;

use crate::caller::Caller;
use crate::timings::Timings;
use crate::usage::megabytes;
use crate::verdict::Verdict;

const STREAMS: usize = 5000;
const UNREAD: usize = 500;
/// Each stream's caller is checked again every 20 seconds, and this holds three rounds of that.
const WINDOW: Duration = Duration::from_secs(60);
/// Longer than the second for which an API node holds a repeated signal back.
const TICK_SECONDS: u64 = 2;

pub async fn run(binary: &Path, verdict: &mut Verdict) -> Result<()> {
    println!("\nOpening {STREAMS} streams on one API node, of which {UNREAD} are never read...");
    let database = Database::create().await?;
    let (node, _worker) = (
        Launch::of(binary, &database, "api").start().await?,
        Launch::of(binary, &database, "worker").start().await?,
    );
    let (session, pid) = (Api::sign_in(&node.url, ADMIN_PASSWORD).await?, node.process.pid().as_raw());
    let api = session.with_token(&session.new_token(Value::Null).await?);
    api.set("scrape.busy-interval-seconds", TICK_SECONDS).await?;
    let (cluster, _simulators) = simulate(&api, "streamed", 1, 200).await?;
    cluster.await_complete().await?;

    let (path, empty) = (format!("/stream?clusterId={}&topics=queues", cluster.id), megabytes(pid, "VmRSS")?);
    let (delays, opened, ended) = spawn_blocking(move || {
        let open = |_| Caller::connect(api.request(Method::GET, &path))?.into_stream();
        let streams = (0..STREAMS).map(open).collect::<Result<Vec<_>>>()?;
        listen(&streams[UNREAD..], WINDOW / 12)?;
        let opened = megabytes(pid, "VmRSS")?;
        anyhow::Ok((listen(&streams[UNREAD..], WINDOW)?, opened, megabytes(pid, "VmRSS")?))
    })
    .await??;

    let expected = (STREAMS - UNREAD) * (WINDOW.as_secs() / TICK_SECONDS - 1) as usize;
    ensure!(delays.count() >= expected, "{} signals arrived, of at least {expected}", delays.count());
    println!("{} signals: {delays}", delays.count());
    println!("Resident MB: {empty:.0} with no stream, {opened:.0} with all, {ended:.0} at the end");
    verdict.below("From commit to client, p99, in ms", delays.percentile(99), 250.0);
    verdict.below("Growth of memory while they are open, in %", 100.0 * (ended / opened - 1.0), 10.0);
    Ok(())
}

/// A signal's `ts` is taken as its commit returns, on this same machine.
fn listen(streams: &[TcpStream], time: Duration) -> Result<Timings> {
    let mut watched =
        Vec::from_iter(streams.iter().map(|stream| PollFd::new(stream.as_fd(), PollFlags::POLLIN)));
    let (start, mut arrivals, mut buffer) = (Instant::now(), Vec::new(), [0; 4096]);
    while start.elapsed() < time {
        poll(&mut watched, 100_u8)?;
        for (mut stream, _) in streams.iter().zip(&watched).filter(|(_, watch)| watch.any() == Some(true)) {
            let length = stream.read(&mut buffer)?;
            ensure!(length > 0, "a stream was ended");
            arrivals.push((Utc::now(), buffer[..length].to_vec()));
        }
    }
    let mut delays = Timings::default();
    for (arrived_at, bytes) in arrivals {
        for signal in String::from_utf8(bytes)?.split(r#""ts":""#).skip(1) {
            let sent_at: DateTime<Utc> = signal.split('"').next().context("no time")?.parse()?;
            delays.add((arrived_at - sent_at).to_std()?);
        }
    }
    Ok(delays)
}
