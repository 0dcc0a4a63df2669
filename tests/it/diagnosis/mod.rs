//! What operators really hit, staged on real brokers, and the finding that each gives.

mod cluster;
mod hosts;
mod limits;
mod losses;
mod queues;

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
use serde_json::Value;
use tokio::sync::OnceCell;

use crate::deck::{Deck, EVIDENCE_INTERVAL};

async fn diagnosing(urls: &[&str]) -> Result<(Deck, Cluster)> {
    let deck = Deck::with(&[("diagnosis.window-seconds", 2), (EVIDENCE_INTERVAL, 1)]).await?;
    let cluster = deck.watch(urls).await?;
    Ok((deck, cluster))
}

/// A broker with few enough queues that every one is asked about in each round.
async fn clinic() -> Result<&'static Broker> {
    static BROKER: OnceCell<Broker> = OnceCell::const_new();
    BROKER.get_or_try_init(async || Broker::solo("clinic").await).await
}

/// Waits for a fresh finding of this kind whose summary has these words.
pub async fn await_finding(cluster: &Cluster, kind: &str, words: &str) -> Result<Value> {
    wait::until(kind, async || {
        let findings = cluster.get("/findings").await?["items"].take();
        let is_it = |finding: &&Value| {
            finding["kind"] == kind
                && finding["stale"] == false
                && finding["summary"].text().is_ok_and(|text| text.contains(words))
        };
        let found = findings.list()?.iter().find(is_it).cloned();
        found.with_context(|| format!("no {words:?} in {:#}", findings.column("summary").unwrap_or_default()))
    })
    .await
}

pub async fn await_end(cluster: &Cluster, finding: &Value) -> Result<()> {
    wait::until("its end", async || {
        let findings = cluster.get("/findings").await?["items"].take();
        let left = findings.list()?.iter().find(|other| other["id"] == finding["id"]);
        ensure!(left.is_none(), "{left:?}");
        Ok(())
    })
    .await
}

fn evidence<'a>(finding: &'a Value, label: &str) -> Result<&'a str> {
    let fact = finding["evidence"].list()?.iter().find(|fact| fact["label"] == label);
    fact.with_context(|| format!("no {label} in {finding}"))?["value"].text()
}
