use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use brokerdeck_tests::dns::DnsServer;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::prometheus::Target;
use brokerdeck_tests::proxy::Proxy;
use brokerdeck_tests::server::Launch;
use nix::sys::signal::Signal;
use serde_json::json;
use url::Url;

use super::{ClustersFile, await_cluster, entry, twins};

const SERVICE: &str = "shop-hdls-svc.brokers.svc.cluster.local";

fn port_of(proxy: &Proxy) -> Result<u16> {
    Url::parse(&proxy.url)?.port().context("no port")
}

#[tokio::test]
async fn brokers_follow_the_srv_records_under_the_declared_name() -> Result<()> {
    let ([full, empty], dns) = (twins().await?, DnsServer::start().await?);
    let proxies = [Proxy::to(full).await?, Proxy::to(empty).await?, Proxy::to(empty).await?];
    let hosts =
        [format!("shop-ss-0.{SERVICE}"), format!("shop-ss-1.{SERVICE}"), format!("stranger.x{SERVICE}")];
    let mut targets = Vec::new();
    for (host, proxy) in hosts.iter().zip(&proxies) {
        dns.add_host(host, Ipv4Addr::LOCALHOST)?;
        targets.push((host.as_str(), port_of(proxy)?));
    }
    let list =
        |targets: &[(&str, u16)]| dns.set_service(&format!("_console-jolokia._tcp.{SERVICE}"), targets);
    let service = format!("services: shop-hdls-svc.brokers.svc{}", Url::parse(&full.url)?.path());
    let file = ClustersFile::new(&format!("clusters:\n{}", entry("shop", &service)))?;
    let deck = file.serve(|launch| launch.flag("--dns-server", dns.address.to_string())).await?;
    deck.api.set("declared.forget-seconds", 1).await?;
    let await_shop = async |pattern| await_cluster(&deck.api, "shop", pattern).await;

    let cluster = await_shop(
        json!({"health": "critical", "messageCount": null, "problems": [{"kind": "discoveryFailed"}]}),
    )
    .await?;
    cluster.get("").await?["declared"]["fault"].mentions("no SRV record")?;
    list(&targets[..1])?;
    await_shop(json!({"health": "ok", "messageCount": 100})).await?;
    cluster.await_fit("", json!({"brokers": [{"coreStatus": {"fault": null}}]})).await?;

    let scaled_at = Instant::now();
    list(&targets)?;
    await_shop(json!({"nodesLive": 2, "nodesTotal": 2, "problems": [{"kind": "discoveryFailed"}]})).await?;
    assert!(scaled_at.elapsed() < Duration::from_secs(30));
    let names = cluster.get("/topology").await?["nodes"].column("name")?;
    assert_eq!(names, json!(["amq-broker (shop-ss-0)", "amq-broker (shop-ss-1)"]));
    cluster.get("").await?["declared"]["fault"].mentions("stranger")?;

    dns.fail(true);
    let detail = format!("The DNS server gave no answer for _console-jolokia._tcp.{SERVICE}.");
    let kept = json!({"absentSince": null});
    cluster.await_fit("", json!({"declared": {"fault": {"detail": detail}}})).await?;
    cluster.get("/topology").await?.fits(&json!({"nodes": [{"brokers": [kept]}, {"brokers": [kept]}]}))?;
    dns.fail(false);

    // Both are scaled away. The empty one is forgotten, and the other stays until it is dismissed.
    let [first, second, stranger] = proxies;
    list(&targets[1..2])?;
    drop(first);
    let topology = cluster
        .await_fit("/topology", json!({"nodes": [{"state": "down", "dismissable": true}, {"state": "live"}]}))
        .await?;
    let summary = "amq-broker (shop-ss-0) is down or was scaled away. It was last seen with 100 messages.";
    await_shop(json!({"staleMessageCount": 100, "problems": [{"summary": summary}]})).await?;
    deck.api.delete(&cluster.path(&format!("/nodes/{}", topology["nodes"][0]["id"].text()?))).await?;
    let replacement = Proxy::to(full).await?;
    list(&[(&hosts[0], port_of(&replacement)?)])?;
    drop(second);
    await_shop(json!({"health": "ok", "nodesTotal": 1, "messageCount": 100})).await?;
    assert!(stranger.calls().is_empty());
    Ok(())
}

#[tokio::test]
async fn a_worker_that_starts_on_a_broken_file_says_that_it_discovers_nothing() -> Result<()> {
    let ([broker, _], dns) = (twins().await?, DnsServer::start().await?);
    let (proxy, host) = (Proxy::to(broker).await?, format!("shop-ss-0.{SERVICE}"));
    dns.add_host(&host, Ipv4Addr::LOCALHOST)?;
    dns.set_service(&format!("_console-jolokia._tcp.{SERVICE}"), &[(&host, port_of(&proxy)?)])?;
    let service = format!("services: shop-hdls-svc.brokers.svc{}", Url::parse(&broker.url)?.path());
    let yaml = format!("clusters:\n{}", entry("shop", &service));
    let file = ClustersFile::new(&yaml)?;
    let mut deck = file.serve(|launch| launch.flag("--dns-server", dns.address.to_string())).await?;
    await_cluster(&deck.api, "shop", json!({"health": "ok"})).await?;

    deck.server.process.end(Signal::SIGTERM).await?;
    file.save(&format!("{yaml}  - name: typo\n"))?;
    let launch = Launch::on(&deck.database, "serve")?.flag("--clusters-file", &file.0);
    let target = Target::start(launch.flag("--dns-server", dns.address.to_string())).await?;
    let api = deck.api.at(&target.server.url);
    let await_state = async |pattern, level| {
        await_cluster(&api, "shop", pattern).await?;
        let figures = ["brokerdeck_clusters_file_rejected", "brokerdeck_discovery_faults"];
        target.await_values(&figures.map(|name| (name, "", level))).await.map(drop)
    };
    await_state(json!({"nodesLive": 1, "problems": [{"kind": "discoveryFailed"}]}), &[1.0][..]).await?;
    file.save(&yaml)?;
    await_state(json!({"health": "ok"}), &[0.0]).await
}
