//! Brokerdeck's account of itself, and the depth that it gives autoscalers.

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::cluster::registration;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::server::Launch;
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::json;

use crate::deck::{Deck, watch};
use crate::shared_brokers::frozen;

#[tokio::test]
async fn the_status_shows_live_workers_their_clusters_and_only_what_the_caller_may_see() -> Result<()> {
    let (deck, broker) = (Deck::start().await?, frozen().await?);
    let (proxy, mut second) =
        (Proxy::to(broker).await?, Launch::on(&deck.database, "worker")?.start().await?);
    let (seen, hidden) = (deck.watch(&[&broker.url]).await?, deck.watch(&[&proxy.url]).await?);
    let status = wait::until("an even spread", async || {
        let status = deck.api.get("/status").await?;
        let shares = status["workers"].column("clusterIds")?;
        ensure!(
            shares == json!([[seen.id], [hidden.id]]) || shares == json!([[hidden.id], [seen.id]]),
            "{status}"
        );
        ensure!(status["clusters"][0]["brokers"][0]["calls"]["perSecond"].as_f64() > Some(0.0), "{status}");
        Ok(status)
    })
    .await?;
    status.fits(&json!({"callCeiling": 20, "clustersFile": null}))?;
    let flag =
        |name| status["apiNode"]["flags"].list()?.iter().find(|flag| flag["name"] == name).context(name);
    flag("--grpc-listen")?.fits(&json!({"value": "127.0.0.1:0", "source": "commandLine"}))?;
    flag("--database-url")?.fits(&json!({"value": null, "source": "variable"}))?;
    assert!(!status.to_string().contains("postgres://"));

    let viewer = deck.api.with_token(&deck.token(json!([{"role": "viewer", "clusterId": seen.id}])).await?);
    let narrow = viewer.get("/status").await?;
    narrow.fits(&json!({"clusters": [{"id": seen.id}], "apiNode": {"flags": []}}))?;
    assert!(!narrow.to_string().contains(&hidden.id));

    second.process.end(Signal::SIGKILL).await?;
    wait::until("the takeover", async || {
        let status = deck.api.get("/status").await?;
        let owned = json!({"ownerId": status["workers"][0]["id"]});
        status.fits(&json!({"workers": [{}], "clusters": [owned, owned]}))
    })
    .await
}

#[tokio::test]
async fn an_autoscaler_gets_a_depth_by_names_and_never_a_stale_one_unasked() -> Result<()> {
    let (deck, proxy) = (Deck::start().await?, Proxy::to(frozen().await?).await?);
    let cluster = watch(&deck.api, registration("shop", &[&proxy.url])).await?;
    let scaler = deck.api.with_token(&deck.token(json!([{"role": "viewer"}])).await?);
    let ask = async |rest: &str| {
        scaler.send(Method::GET, &format!("/queue-depth?cluster=Shop&queue={rest}"), json!(null)).await
    };
    ask("orders").await?.success()?.fits(&json!({"messageCount": 40, "readyCount": 40, "complete": true}))?;
    ask("absent").await?.problem("not-found")?;
    ask("absent&allowMissing=true").await?.success()?.fits(&json!({"messageCount": 0}))?;

    proxy.inject(Fault::Disconnect);
    cluster.await_fit("/queues?limit=1", json!({"coverage": {"complete": false}})).await?;
    ask("orders").await?.problem("figures-stale")?.mentions("frozen")?;
    ask("absent&allowMissing=true").await?.problem("figures-stale")?;
    ask("orders&allowStale=true").await?.success()?.fits(&json!({"messageCount": 40, "complete": false}))
}
