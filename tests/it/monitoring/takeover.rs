//! A real Prometheus scrapes an API node and two workers.

use anyhow::{Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::cluster::registration;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::prometheus::{Prometheus, Target};
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use brokerdeck_tests::stream::Stream;
use nix::sys::signal::Signal;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::shipped;
use crate::deck::{poll_fast, watch};
use crate::shared_brokers::sandbox_queue;

const DEPTH: &str = r#"brokerdeck_queue_messages{cluster="shop", queue="prometheus.orders"}"#;

#[tokio::test]
async fn prometheus_has_a_depth_once_before_and_after_a_takeover() -> Result<()> {
    let database = Database::create().await?;
    let start = async |role| Target::start(Launch::on(&database, role)?).await;
    let (node, mut owner, mut other) = (start("api").await?, start("worker").await?, start("worker").await?);
    let prometheus = Prometheus::scraping(&[&node, &owner, &other]).await?;
    let (broker, queue) = sandbox_queue("prometheus.orders", 7).await?;
    let api = Api::sign_in(&node.server.url, ADMIN_PASSWORD).await?;
    poll_fast(&api).await?;
    let cluster = watch(&api, registration("shop", &[&broker.url])).await?;
    let _stream = Stream::open(&api, &[]).await?;
    cluster.live(&queue).await?;

    prometheus.await_fit("sum(up)", json!([{"value": "3"}])).await?;
    prometheus.await_fit(DEPTH, json!([{"value": "7", "node": "sandbox"}])).await?;
    if prometheus.query(DEPTH).await?[0]["instance"] != owner.address {
        std::mem::swap(&mut owner, &mut other);
    }
    let live_read = r#"method="brokerdeck.worker.v1.Worker/ReadQueue""#;
    let of_node = node
        .await_values(&[
            ("brokerdeck_streams_open", "", &[1.0]),
            ("brokerdeck_http_request_duration_seconds_count", r#"route="/api/v1/auth/login""#, &[1.0]),
            ("brokerdeck_grpc_client_duration_seconds_count", live_read, &[1.0]),
        ])
        .await?;
    let of_owner = owner.await_values(&[("brokerdeck_clusters_owned", "", &[1.0])]).await?;
    ensure!(!of_node.0.contains(&cluster.id), "a route is labelled by its path");
    of_node.check().await?;
    of_owner.check().await?;
    shipped::check_against(&prometheus, &[&of_node, &of_owner]).await?;

    owner.server.process.signal(Signal::SIGSTOP)?;
    broker.jolokia.send(&queue, 2).await?;
    prometheus.await_fit(DEPTH, json!([{"value": "9", "instance": other.address}])).await?;

    // This scrape is waiting when the old owner thaws, so it races with finding the session lost.
    let (mut socket, mut reply) = (TcpStream::connect(&owner.address).await?, String::new());
    socket.write_all(b"GET /metrics HTTP/1.1\r\nhost: worker\r\nconnection: close\r\n\r\n").await?;
    owner.server.process.signal(Signal::SIGCONT)?;
    socket.read_to_string(&mut reply).await?;
    ensure!(reply.contains("brokerdeck_clusters_owned 0") && !reply.contains("cluster=\"shop\""), "{reply}");

    prometheus.await_fit(r#"sum(brokerdeck_claims_total{change="lost"})"#, json!([{"value": "1"}])).await?;
    prometheus.await_fit("sum(brokerdeck_lock_session_up)", json!([{"value": "2"}])).await?;
    prometheus.await_fit(DEPTH, json!([{"value": "9"}])).await
}
