//! What a worker's scrape says of brokers: which queues, and what it withholds.

use anyhow::{Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::prometheus::Target;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use serde_json::json;

use crate::deck::{LISTING, poll_fast, watch};
use crate::shared_brokers::{sandbox, sandbox_queue};

const DEPTH: &str = "brokerdeck_queue_messages";
const ADDED: &str = "brokerdeck_queue_messages_added_total";

/// With a cap of two queues.
async fn exporting(database: &Database, queues: &str, urls: &[&str]) -> Result<(Target, Cluster)> {
    let launch =
        Launch::on(database, "serve")?.flag("--metrics-queues", queues).flag("--metrics-max-queues", "2");
    let target = Target::start(launch).await?;
    let api = Api::sign_in(&target.server.url, ADMIN_PASSWORD).await?;
    poll_fast(&api).await?;
    Ok((target, watch(&api, registration("shop", urls)).await?))
}

#[tokio::test]
async fn the_deepest_queues_that_pass_the_filter_have_series_until_they_go() -> Result<()> {
    let (broker, database) = (sandbox().await?, Database::create().await?);
    let [odd, deep, shallow, retry] =
        ["exported.\"odd\\\n} 1", "exported.deep", "exported.shallow", "exported.retry"].map(Queue::anycast);
    broker.jolokia.stage([(odd, 0), (deep.clone(), 5), (shallow.clone(), 0), (retry, 9)]).await?;
    broker.jolokia.pause(&deep).await?;
    let (target, cluster) = exporting(&database, "exported.*, !*.retry", &[&broker.url]).await?;

    let scrape = target
        .await_values(&[
            (DEPTH, "", &[5.0, 0.0]),
            (DEPTH, r#"queue="exported.\"odd\\\n} 1""#, &[0.0]),
            (ADDED, "exported.deep", &[5.0]),
            ("brokerdeck_queue_paused", "", &[1.0, 0.0]),
            ("brokerdeck_queues_omitted", r#"reason="cap""#, &[1.0]),
        ])
        .await?;
    scrape.check().await?;

    broker.jolokia.send(&shallow, 1).await?;
    broker.jolokia.destroy(&deep).await?;
    cluster.api.patch(&cluster.path(""), json!({"name": "renamed"})).await?;
    let scrape = target.await_values(&[(DEPTH, "", &[1.0, 0.0]), (DEPTH, "renamed", &[1.0, 0.0])]).await?;
    ensure!(!scrape.0.contains("exported.deep") && !scrape.0.contains("\"shop\""), "{}", scrape.0);

    cluster.api.delete(&cluster.path("")).await?;
    let scrape = target.await_values(&[("brokerdeck_clusters_owned", "", &[0.0])]).await?;
    ensure!(!scrape.0.contains("cluster=\""), "{}", scrape.0);
    Ok(())
}

#[tokio::test]
async fn a_node_that_cannot_be_read_has_no_figures() -> Result<()> {
    let ((broker, queue), database) = (sandbox_queue("withheld", 3).await?, Database::create().await?);
    let proxy = Proxy::to(broker).await?;
    let (target, _cluster) = exporting(&database, &queue.name, &[&proxy.url]).await?;
    let fresh: &[(_, _, &[f64])] = &[(DEPTH, "", &[3.0]), ("brokerdeck_node_stale", "", &[0.0])];
    target.await_values(fresh).await?;

    proxy.inject_on(LISTING, Fault::Disconnect);
    let scrape = target
        .await_values(&[
            (DEPTH, "", &[]),
            ("brokerdeck_node_messages", "", &[]),
            ("brokerdeck_queue_stale", "", &[1.0]),
            ("brokerdeck_node_stale", "", &[1.0]),
            ("brokerdeck_broker_up", "", &[1.0]),
        ])
        .await?;
    assert_eq!(scrape.values("brokerdeck_queue_last_read_timestamp_seconds", "").len(), 1);
    // Long before the figures would be stale by age alone.
    assert!(matches!(scrape.values("brokerdeck_scrape_errors_total", "queues")[..], [1.0..8.0]));

    proxy.inject(Fault::Disconnect);
    target
        .await_values(&[
            ("brokerdeck_node_state", "down", &[1.0]),
            ("brokerdeck_broker_up", "", &[0.0]),
            ("brokerdeck_broker_memory_used_bytes", "", &[]),
        ])
        .await?;
    proxy.heal();
    target.await_values(fresh).await.map(drop)
}

#[tokio::test]
async fn neither_a_second_url_nor_a_split_brain_doubles_a_series() -> Result<()> {
    let ((broker, queue), database) = (sandbox_queue("undoubled", 4).await?, Database::create().await?);
    let twin = Proxy::to(broker).await?;
    let (target, cluster) = exporting(&database, &queue.name, &[&broker.url, &twin.url]).await?;
    target
        .await_values(&[(DEPTH, "", &[4.0]), (ADDED, "", &[4.0]), ("brokerdeck_broker_up", "", &[1.0])])
        .await?;

    // With its JVM's identity hidden, the second URL passes for another active broker of the node.
    twin.inject(Fault::Garble("java.lang:type=Runtime", "java.lang:type=Hidden"));
    cluster.await_row(&queue, json!({"messageCount": 4, "stale": false, "nodes": [{}, {}]})).await?;
    let split: &[(_, _, &[f64])] = &[
        ("brokerdeck_node_split_brain", "", &[2.0]),
        ("brokerdeck_broker_active", "", &[1.0, 1.0]),
        (DEPTH, "", &[4.0]),
        (ADDED, "", &[]),
    ];
    target.await_values(split).await?.check().await
}
