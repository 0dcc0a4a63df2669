use std::time::Duration;

use anyhow::{Result, ensure};
use brokerdeck_tests::broker::PASSWORD;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::Proxy;
use brokerdeck_tests::server::Launch;
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::json;

use super::{ClustersFile, await_cluster, await_file_mention, entry, twins};
use crate::shared_brokers::frozen;

fn declaring(name: &str, url: &str) -> String {
    format!("clusters:\n{}", entry(name, &format!("urls: {url}")))
}

#[tokio::test]
async fn a_declared_cluster_is_read_only_and_survives_a_broken_file() -> Result<()> {
    let yaml = declaring("shop", &frozen().await?.url);
    let file = ClustersFile::new(&format!("\u{feff}# Ours\r\n{}", yaml.replace('\n', "\r\n")))?;
    let mut deck = file.serve(|launch| launch).await?;
    let cluster =
        await_cluster(&deck.api, "shop", json!({"declared": true, "health": "ok", "messageCount": 74}))
            .await?;

    let broker = format!("/brokers/{}", cluster.get("").await?["brokers"][0]["id"].text()?);
    let node = format!("/nodes/{}", cluster.get("/topology").await?["nodes"][0]["id"].text()?);
    for (method, path, body) in [
        (Method::PATCH, "", json!({"name": "other"})),
        (Method::DELETE, "", json!(null)),
        (Method::POST, "/brokers", json!({"url": twins().await?[1].url})),
        (Method::PATCH, &broker, json!({"origin": "localhost"})),
        (Method::DELETE, &broker, json!(null)),
        (Method::DELETE, &node, json!(null)),
    ] {
        deck.api.send(method, &cluster.path(path), body).await?.problem("cluster-declared")?;
    }

    file.save("clusters:\n  - name: shop\n    url: elsewhere\n")?;
    await_file_mention(&deck.api, "clusters.yaml, line 3").await?;
    // A worker that has never seen the good file must not undo it either.
    assert!(deck.server.process.end(Signal::SIGTERM).await?.success());
    deck.server = Launch::on(&deck.database, "serve")?.flag("--clusters-file", &file.0).start().await?;
    let api = deck.api.at(&deck.server.url);
    wait::until("the complaint", async || json!(deck.server.process.stderr()).mentions("line 3")).await?;
    await_cluster(&api, "shop", json!({"id": cluster.id, "health": "ok"})).await?;

    file.save(&declaring("store", &frozen().await?.url))?;
    await_cluster(&api, "store", json!({"id": cluster.id, "messageCount": 74})).await?;
    let audit = api.get("/audit?actor=system&action=cluster").await?["items"].take();
    audit.fits(&json!([{"summary": "Renames it from shop."}, {"action": "cluster.register", "outcome": "succeeded"}]))?;
    assert!(!deck.database.dump().await?.contains(PASSWORD));
    Ok(())
}

#[tokio::test]
async fn a_changed_secret_is_picked_up_and_ends_a_refusal() -> Result<()> {
    let file = ClustersFile::new(&declaring("shop", &twins().await?[0].url))?;
    file.put("password", "yesterday's")?;
    let deck = file.serve(|launch| launch).await?;
    await_cluster(
        &deck.api,
        "shop",
        json!({"problems": [{"fault": {"code": "broker-credentials-refused"}}]}),
    )
    .await?;
    file.put("password", &format!("{PASSWORD}\n"))?;
    await_cluster(&deck.api, "shop", json!({"health": "ok", "messageCount": 100})).await.map(drop)
}

#[tokio::test]
async fn a_cluster_that_leaves_the_file_is_not_polled_and_keeps_its_history_for_the_grace_period()
-> Result<()> {
    let (proxy, file) = (Proxy::to(frozen().await?).await?, ClustersFile::new("clusters: []")?);
    let deck = file.serve(|launch| launch).await?;
    // Declaring a cluster that was added by hand takes it over.
    let cluster = deck.watch(&[&proxy.url]).await?;
    deck.api.patch(&cluster.path(""), json!({"name": "Shop"})).await?;
    file.save(&declaring("shop", &proxy.url))?;
    await_cluster(&deck.api, "shop", json!({"id": cluster.id, "declared": true})).await?;

    let retire = async || {
        file.save("clusters: []")?;
        await_cluster(&deck.api, "shop", json!({"problems": [{"kind": "retired"}], "messageCount": 74})).await
    };
    retire().await?;
    wait::until("its release", async || {
        deck.api.get("/status").await?["clusters"].fits(&json!([{"ownerId": null}]))
    })
    .await?;
    tokio::time::sleep(Duration::from_millis(300)).await;
    let calls = proxy.calls().len();
    wait::throughout(Duration::from_secs(2), "it is not polled", async || {
        ensure!(proxy.calls().len() == calls);
        Ok(())
    })
    .await?;
    deck.api
        .send(Method::GET, &cluster.path("/consumers"), json!(null))
        .await?
        .problem("cluster-declared")?;

    file.save(&declaring("shop", &proxy.url))?;
    await_cluster(&deck.api, "shop", json!({"id": cluster.id, "health": "ok"})).await?;
    retire().await?;
    deck.api.set("declared.grace-hours", 0).await?;
    wait::until("its removal", async || deck.api.get("/clusters").await?["items"].fits(&json!([]))).await
}

#[tokio::test]
async fn one_worker_at_a_time_applies_the_file() -> Result<()> {
    let url = &frozen().await?.url;
    let (old, new) = (ClustersFile::new(&declaring("old", url))?, ClustersFile::new(&declaring("new", url))?);
    let mut deck = old.serve(|launch| launch).await?;
    let (_api_node, api) = deck.another_api_node().await?;
    let cluster = await_cluster(&api, "old", json!({})).await?;
    let _second = Launch::on(&deck.database, "worker")?.flag("--clusters-file", &new.0).start().await?;
    wait::throughout(Duration::from_secs(3), "the first file holds", async || {
        cluster.get("").await?.fits(&json!({"name": "old"}))
    })
    .await?;
    deck.server.process.end(Signal::SIGTERM).await?;
    await_cluster(&api, "new", json!({"id": cluster.id, "health": "ok"})).await.map(drop)
}
