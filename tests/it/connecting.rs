//! Registering a cluster: URLs as people type them, Origin, and finding the other members.

use anyhow::Result;
use brokerdeck_tests::broker::{Broker, Role};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use reqwest::StatusCode;
use serde_json::json;

use crate::deck::{Deck, HA_POLL, watch};
use crate::shared_brokers::{frozen, sandbox};

#[tokio::test]
async fn every_spelling_of_a_url_reaches_the_same_node() -> Result<()> {
    let (broker, deck) = (frozen().await?, Deck::start().await?);
    let node_id = broker.jolokia.attribute("NodeID").await?;
    let host = format!("127.0.0.1:{}", broker.ports().console.number);
    let spellings = [
        host.clone(),
        format!("http://{host}/"),
        format!("http://{host}/console"),
        format!("http://{host}/console/jolokia"),
        format!("http://{host}/console/artemis/queues?nid=root"),
        format!("  HTTP://{host}/Console/Jolokia/ \n"),
        format!("{host}, http://{host}/console\nhttp://{host}"),
    ];
    for typed in spellings {
        let probe = deck.probe(registration("typed", &[&typed])).await?;
        probe
            .fits(&json!({"brokers": [{"url": broker.url, "broker": {"nodeId": node_id}, "fault": null}]}))?;
    }
    Ok(())
}

#[tokio::test]
async fn several_urls_can_be_pasted_into_one_field() -> Result<()> {
    let (first, second, deck) = (frozen().await?, sandbox().await?, Deck::start().await?);
    let probe = deck.probe(registration("pasted", &[format!("{},\n {}", first.url, second.url)])).await?;
    probe.fits(&json!({"brokers": [{"broker": {"name": "frozen"}}, {"broker": {"name": "sandbox"}}]}))
}

#[tokio::test]
async fn a_messaging_url_is_named_as_the_mistake() -> Result<()> {
    let (broker, deck) = (sandbox().await?, Deck::start().await?);
    let with_scheme = deck.try_register(registration("tcp", &[broker.messaging_url()])).await?;
    with_scheme.problem("invalid-url")?.mentions("messaging")?;

    let bare_port = format!("127.0.0.1:{}", broker.ports().messaging.number);
    let probe = deck.probe(registration("bare", &[bare_port])).await?;
    probe["brokers"][0]["fault"].mentions("messaging")
}

#[tokio::test]
async fn an_accepted_origin_is_found() -> Result<()> {
    let deck = Deck::start().await?;
    // What `artemis create` writes by default, and for `--http-host 0.0.0.0`.
    for host in ["localhost", "0.0.0.0"] {
        let broker = broker_allowing_origin(host).await?;
        let topology = deck.watch(&[&broker.url]).await?.get("/topology").await?;
        topology["nodes"][0]["brokers"][0]["origin"].mentions(host)?;
    }
    Ok(())
}

#[tokio::test]
async fn a_refused_origin_is_reported_with_its_fix() -> Result<()> {
    let (broker, deck) = (broker_allowing_origin("console.example").await?, Deck::start().await?);
    let mut request = registration("strict", &[&broker.url]);
    let problem = deck.try_register(request.clone()).await?.problem("broker-origin-refused")?;
    problem["fix"].mentions("jolokia-access.xml")?;
    problem["fix"].mentions("allow-origin")?;

    request["origin"] = json!("http://console.example");
    watch(&deck.api, request).await?.row(&Queue::anycast("DLQ")).await.map(drop)
}

/// A running broker whose console accepts only pages from `host`.
async fn broker_allowing_origin(host: &str) -> Result<Broker> {
    let mut broker = Broker::create_solo("strict").await?;
    broker.allow_only_origin(host)?;
    broker.start().await?;
    Ok(broker)
}

#[tokio::test]
async fn nothing_is_saved_by_a_dry_run_or_a_failed_test() -> Result<()> {
    let (broker, deck) = (frozen().await?, Deck::start().await?);
    let dead = Proxy::to(sandbox().await?).await?;
    dead.inject(Fault::Disconnect);
    let mut request = registration("partly-down", &[&broker.url, &dead.url]);

    let probe = deck.probe(request.clone()).await?;
    probe.fits(
        &json!({"brokers": [{"broker": {"state": "active", "role": "standalone"}}, {"broker": null}]}),
    )?;
    assert!(!deck.try_register(request.clone()).await?.status.is_success());
    assert_eq!(deck.api.get("/clusters").await?["items"], json!([]));

    request["allowUnreachable"] = json!(true);
    let cluster = Cluster::register(&deck.api, request).await?;
    cluster.await_fit("/queues?limit=1", json!({"total": 10, "coverage": {"complete": false}})).await?;
    dead.heal();
    cluster.await_complete().await
}

#[tokio::test]
async fn a_url_belongs_to_one_cluster() -> Result<()> {
    let (broker, deck) = (frozen().await?, Deck::start().await?);
    assert_eq!(deck.try_register(registration("first", &[&broker.url])).await?.status, StatusCode::CREATED);
    let respelled = broker.url.replace("/console/jolokia", "");
    deck.try_register(registration("second", &[respelled])).await?.problem("conflict").map(drop)
}

#[tokio::test]
async fn a_redirect_is_never_followed() -> Result<()> {
    let (broker, deck) = (frozen().await?, Deck::start().await?);
    let (front, elsewhere) = (Proxy::to(broker).await?, Proxy::to(broker).await?);
    front.inject(Fault::Redirect(elsewhere.url.clone()));
    deck.try_register(registration("moved", &[&front.url])).await?.problem("broker-redirect")?;

    front.heal();
    let cluster = deck.watch(&[&front.url]).await?;
    front.inject(Fault::Redirect(elsewhere.url.clone()));
    cluster
        .await_fit("/topology", json!({"nodes": [{"brokers": [{"fault": {"code": "broker-redirect"}}]}]}))
        .await?;
    assert_eq!(elsewhere.calls().len(), 0);
    Ok(())
}

#[tokio::test]
async fn a_discovered_member_is_not_contacted_until_it_is_confirmed() -> Result<()> {
    let [a, b] = Broker::cluster([("a", Role::Unreplicated), ("b", Role::Unreplicated)]).await?;
    let (known, discovered) = (Proxy::beside(&a).await?, Proxy::beside(&b).await?);
    let deck = Deck::start().await?;
    let node_id = b.jolokia.attribute("NodeID").await?;
    let suggestion = json!([{"nodeId": node_id, "live": true, "suggestedUrl": discovered.url}]);

    let request = registration("half-known", &[&known.url]);
    deck.probe(request.clone()).await?["discovered"].fits(&suggestion)?;
    let cluster = Cluster::register(&deck.api, request).await?;
    cluster.await_fit("/topology", json!({"nodes": [{"state": "live"}], "unregistered": suggestion})).await?;
    known.await_calls(HA_POLL, 3).await?;
    cluster.grid(&[]).await?["coverage"].fits(&json!({"complete": false, "unregisteredNodes": 1}))?;
    assert_eq!(discovered.calls().len(), 0);

    deck.api.post(&cluster.path("/brokers"), json!({"url": discovered.url})).await?;
    cluster.await_complete().await?;
    cluster
        .get("/topology")
        .await?
        .fits(&json!({"nodes": [{"name": "a"}, {"name": "b"}], "unregistered": []}))
}
