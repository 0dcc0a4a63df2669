//! What a tap costs a producer. The three conditions take turns on one broker, so that they share its state.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::server::Standalone;
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::json;

use crate::timings::Timings;

const BODY_BYTES: u32 = 1024;
const ROUNDS: usize = 5;
/// A name, the messages in a round, and how many share a transaction.
const PRODUCERS: [(&str, u32, u32); 2] =
    [("waiting for each send", 3000, 1), ("100 in a transaction", 10_000, 100)];

pub async fn run(binary: PathBuf) -> Result<()> {
    println!("\nSending {BODY_BYTES} bytes at a time, with and without a tap...");
    let mut broker = Broker::create_solo("tapped").await?;
    broker.use_stock_jvm()?;
    broker.start().await?;
    let (plain, tapped) = (Queue::anycast("plain"), Queue::anycast("tapped"));
    broker.jolokia.stage([(plain.clone(), 0), (tapped.clone(), 0)]).await?;
    let mut deck = Standalone::new(Some(binary))?;
    let (server, api) = deck.start().await?;
    api.send(Method::PUT, "/settings/capture.broker-role", json!({"value": "amq"})).await?.success()?;
    api.set("capture.interval-seconds", 1).await?;
    let cluster = Cluster::register(&api, registration("bench", &[&broker.url])).await?;
    cluster.await_complete().await?;
    let request = json!({"pattern": tapped.name, "ringBytes": 48 << 20, "quotaMegabytes": 1024});
    let path = format!("/captures/{}", api.post(&cluster.path("/captures"), request).await?["id"].text()?);
    cluster.await_fit(&path, json!({"state": "running"})).await?;

    let mut captured = 0;
    for (name, count, batch) in PRODUCERS {
        let mut timings: [Timings; 3] = Default::default();
        for round in 0..ROUNDS + 2 {
            for (condition, queue) in [&plain, &tapped, &tapped].into_iter().enumerate() {
                // A frozen Brokerdeck takes no share of the cores, which leaves what the broker itself spends.
                let is_frozen = condition == 2;
                if is_frozen {
                    server.process.signal(Signal::SIGSTOP)?;
                }
                let time = broker.flood(&queue.address, count, BODY_BYTES, batch).await?;
                server.process.signal(Signal::SIGCONT)?;
                if round >= 2 {
                    timings[condition].add(time);
                }
                captured += if condition == 0 { 0 } else { count };
                broker.jolokia.drain(queue).await?;
                wait::until("the drain", async || {
                    let stored = cluster.get(&path).await?["capturedCount"].take();
                    ensure!(stored == captured, "{stored} of {captured} are captured");
                    Ok(())
                })
                .await?;
            }
        }
        let [none, drained, undrained] =
            timings.map(|timings| f64::from(count) * 1000.0 / timings.percentile(50));
        println!("{name}: {none:.0}/s with no tap");
        for (condition, rate) in
            [("a tap that is being drained", drained), ("a tap, with the drain stopped", undrained)]
        {
            println!("    {rate:.0}/s ({:+.0}%) with {condition}", 100.0 * (rate / none - 1.0));
        }
    }
    println!("All {captured} tapped messages were captured.");
    Ok(())
}
