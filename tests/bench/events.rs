//! A flood of notifications from a real broker. Each must be stored, or be counted as dropped.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::Value;

use crate::caller::Caller;
use crate::usage::megabytes;
use crate::verdict::Verdict;

const PER_SECOND: u32 = 10_000;
const SECONDS: u32 = 20;
const UNREAD_STREAMS: usize = 10;

pub async fn run(binary: &Path, verdict: &mut Verdict) -> Result<()> {
    println!(
        "\nAnnouncing {PER_SECOND} events a second for {SECONDS} s, with {UNREAD_STREAMS} streams of them never read..."
    );
    let (mut broker, database) = (Broker::create_solo("announcing").await?, Database::create().await?);
    broker.use_stock_jvm()?;
    broker.start().await?;
    // The broker and its client reach that rate only once they are compiled.
    broker.announce(5 * PER_SECOND, PER_SECOND).await?;
    let server = Launch::of(binary, &database, "serve").start().await?;
    let session = Api::sign_in(&server.url, ADMIN_PASSWORD).await?;
    let api = session.with_token(&session.new_token(Value::Null).await?);
    api.set("events.max-rows", 1_000_000).await?;
    let cluster = Cluster::register(&api, registration("bench", &[&broker.url])).await?;
    wait::until("the subscription", async || {
        cluster.get("/events").await?["nodes"][0]["listeningSince"].text().map(drop)
    })
    .await?;
    let path = format!("/stream?clusterId={}&topics=events", cluster.id);
    let open = |_| Caller::connect(api.request(Method::GET, &path))?.into_stream();
    let _unread = (0..UNREAD_STREAMS).map(open).collect::<Result<Vec<_>>>()?;

    let sent = i64::from(PER_SECOND * SECONDS);
    let took = broker.announce(PER_SECOND * SECONDS, PER_SECOND).await?;
    let mut counts = (0, 0);
    let accounted =
        wait::within(Duration::from_secs(60), "every event to be stored or counted", async || {
            tokio::time::sleep(Duration::from_secs(1)).await;
            counts = database.announced().await?;
            ensure!(counts.0 + counts.1 >= sent);
            Ok(())
        });
    accounted.await.ok();
    let ((stored, dropped), peak) = (counts, megabytes(server.process.pid().as_raw(), "VmHWM")?);
    println!(
        "Of {sent} sent in {took:.1?}, {stored} are stored and {dropped} counted as dropped; peak memory {peak:.0} MB"
    );
    verdict.at_least(
        "Events a second that the broker took",
        sent as f64 / took.as_secs_f64(),
        0.98 * f64::from(PER_SECOND),
    );
    verdict.at_most("Events that are neither stored nor counted", (sent - stored - dropped) as f64, 0.0);
    Ok(())
}
