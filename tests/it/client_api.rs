//! The client API, over gRPC with grpcurl and over REST.

use std::fs;

use anyhow::Result;
use brokerdeck_tests::broker::USERNAME;
use brokerdeck_tests::certificates::Authority;
use brokerdeck_tests::clients::Protocol;
use brokerdeck_tests::grpcurl::Grpcurl;
use brokerdeck_tests::guardian::scratch_dir;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::server::Launch;
use brokerdeck_tests::wait;
use futures_util::future::try_join_all;
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::{Value, json};

use crate::deck::{Deck, HA_POLL, await_listening};
use crate::scene::Scene;
use crate::shared_brokers::{frozen, sandbox};

const LIST: &str = "brokerdeck.clients.v1.ClientService/ListClients";
const DESCRIBE: &str = "brokerdeck.clients.v1.ClientService/DescribeClient";
const HEALTH: &str = "grpc.health.v1.Health/Check";
const INTERVAL: &str = "clients.interval-seconds";
/// Text in the body of a client sample.
const SAMPLE: &str = "listConnections";

fn refusal(reply: Result<Value>, words: &[&str]) -> Result<()> {
    let text = json!(reply.map_or_else(|error| error.to_string(), |reply| format!("it answered {reply}")));
    words.iter().try_for_each(|word| text.mentions(word))
}

#[tokio::test]
async fn grpcurl_pages_through_core_amqp_and_mqtt_clients() -> Result<()> {
    let (scene, west) = Scene::on_pair("paged").await?;
    let Scene { cluster, deck, broker: east, .. } = &scene;
    await_listening(cluster).await?;
    let queue = scene.queue("orders", 0).await?;
    east.subscribe(Protocol::Core, "paged-1-core", &queue, "region = 'eu'").await?;
    west.pace(Protocol::Amqp, "paged-2-amqp", &queue.address, 1).await?;
    let _mqtt = east.subscribe_mqtt("paged-3-mqtt", "paged.sensors").await?;
    let _namesake = west.subscribe_mqtt("paged-3-mqtt.注文", "paged.sensors").await?;
    let token = deck.token(json!([{"role": "client-reader", "clusterId": cluster.id}])).await?;
    let grpc = Grpcurl::plaintext(deck.server.grpc_address()?).with_token(&token);

    let request = |mut filter: Value| {
        filter["client_id_prefix"] = filter.get("client_id_prefix").cloned().unwrap_or(json!("paged-"));
        json!({"cluster": cluster.id, "filter": filter})
    };
    let (mut paging, mut seen) = (request(json!({})), Vec::new());
    paging["page_size"] = json!(1);
    while seen.is_empty() || paging["next_token"].is_string() {
        let page = grpc.call(LIST, &paging).await?;
        let node = json!({"epoch": "1"});
        page.fits(&json!({"clients": [{"user": USERNAME}], "nodes": [node, node], "complete": true}))?;
        seen.push(json!(["clientId", "protocol", "nodeName"].map(|field| &page["clients"][0][field])));
        paging["next_token"] = page["nextToken"].clone();
        assert!(seen.len() <= 4, "{seen:?}");
    }
    json!(seen).fits(&json!([
        ["paged-1-core", "CORE", "east"],
        ["paged-2-amqp", "AMQP", "west"],
        ["paged-3-mqtt", "MQTT", "east"],
        ["paged-3-mqtt.注文", "MQTT", "west"],
    ]))?;

    for (filter, count) in [
        (json!({"queue": "paged.orders"}), 1),
        (json!({"address": "paged.orders"}), 2),
        (json!({"address": "paged.orders", "role": "ROLE_PRODUCER", "user": USERNAME}), 1),
        (json!({"protocol": "mqtt", "node": "west", "connected_after": "2020-01-01T00:00:00Z"}), 1),
        (json!({"connected_after": "2999-01-01T00:00:00Z"}), 0),
        (json!({"client_id_prefix": "paged-%"}), 0),
    ] {
        let page = grpc.call(LIST, &request(filter.clone())).await?;
        assert_eq!(page["clients"].as_array().map_or(0, Vec::len), count, "{filter}");
    }
    refusal(grpc.call(LIST, &request(json!({"language": "JAVA"}))).await, &["InvalidArgument", "language"])?;
    refusal(grpc.call(LIST, &request(json!({"node": "north"}))).await, &["NotFound", "north"])?;

    let found = grpc.call(DESCRIBE, &json!({"cluster": cluster.id, "client_id": "paged-1-core"})).await?;
    let subscription = json!({"queue": "paged.orders", "selector": "region = 'eu'"});
    found.fits(
        &json!({"connections": [{"client": {"roles": ["ROLE_CONSUMER"]}, "subscriptions": [subscription]}]}),
    )?;
    found["connections"][0]["recentEvents"].mentions("CONSUMER_CREATED")?;
    assert!(found["connections"][0]["client"].get("language").is_none());
    let over_rest = cluster
        .get(&format!(
            "/clients/detail?connectionId={}",
            found["connections"][0]["client"]["connectionId"].text()?
        ))
        .await?;
    over_rest
        .fits(&json!({"connections": [{"clientId": "paged-1-core", "subscriptions": [subscription]}]}))?;
    refusal(
        grpc.call(DESCRIBE, &json!({"cluster": cluster.id, "client_id": "paged-1"})).await,
        &["NotFound"],
    )?;
    try_join_all(["paged-1-core", "paged-2-amqp"].map(|client| east.release(client))).await.map(drop)
}

#[tokio::test]
async fn a_cursor_and_the_epoch_outlast_churn_and_a_takeover() -> Result<()> {
    let (broker, mut deck) = (sandbox().await?, Deck::with(&[(INTERVAL, 5)]).await?);
    let proxy = Proxy::to(broker).await?;
    let mut cluster = deck.watch(&[&proxy.url]).await?;
    let join = async |name: &str| broker.subscribe_mqtt(&format!("churn-{name}"), "churn").await;
    let (leaving, _staying) =
        (try_join_all(["b", "d"].map(join)).await?, try_join_all(["c", "e"].map(join)).await?);
    let path = "/clients?clientIdPrefix=churn-";
    let first = cluster.get(&format!("{path}&limit=2")).await?;
    first["items"].column("clientId")?.fits(&json!(["churn-b", "churn-c"]))?;
    let versions = "SELECT found.xmin::text || described.xmin::text FROM client_connection found
                    JOIN client_profile described USING (node_id, connection_id) WHERE client_key = 'churn-e'";
    let written: String = deck.database.sql.query_one(versions, &[]).await?.get(0);

    drop(leaving);
    let _arriving = try_join_all(["a", "f"].map(join)).await?;
    deck.server.process.end(Signal::SIGTERM).await?;
    deck.restart().await?;
    cluster.api = deck.api.clone();
    let rest = json!({"items": [{"clientId": "churn-e"}, {"clientId": "churn-f"}], "nodes": [{"epoch": 1}]});
    cluster.await_fit(&format!("{path}&cursor={}", first["nextCursor"].text()?), rest).await?;
    assert_eq!(
        deck.database.sql.query_one(versions, &[]).await?.get::<_, String>(0),
        written,
        "an idle client is not rewritten"
    );

    proxy.inject(Fault::Disconnect);
    let nodes = json!([{"stale": true, "fault": {"code": "broker-unreachable"}}]);
    cluster
        .await_fit(
            &format!("{path}e"),
            json!({"items": [{"stale": true}], "nodes": nodes, "complete": false}),
        )
        .await?;
    proxy.heal();
    deck.api.set("clients.max-rows", 2).await?;
    let capped = cluster
        .await_fit("/clients", json!({"items": [{}, {}], "nodes": [{"rowsHeld": 2}], "complete": false}))
        .await?;
    assert!(capped["nodes"][0]["rowsTotal"].as_i64() >= Some(4));
    Ok(())
}

#[tokio::test]
async fn a_sparse_filter_finds_clients_far_down_the_order() -> Result<()> {
    let deck = Deck::with(&[(INTERVAL, 3600)]).await?;
    let cluster = deck.watch(&[&frozen().await?.url]).await?;
    cluster.get("/clients").await?;
    let crowd = "
        WITH crowd AS (
            SELECT cluster_id, id, 'crowd-' || to_char(number, 'FM00000') AS key, number FROM client_node, generate_series(1, 25000) number
        ), described AS (
            INSERT INTO client_profile SELECT 0, 0, NULL, id, key, jsonb_build_object('clientId', key) FROM crowd
        )
        INSERT INTO client_connection
        SELECT cluster_id, NULL, id, key, key, client_tags(cluster_id, ARRAY['user:' || number % 5000]) FROM crowd";
    deck.database.sql.execute(crowd, &[]).await?;

    let path = "/clients?clientIdPrefix=crowd-&user=0&limit=3";
    let first = cluster.get(path).await?;
    first["items"].column("clientId")?.fits(&json!(["crowd-05000", "crowd-10000", "crowd-15000"]))?;
    let second = cluster.get(&format!("{path}&cursor={}", first["nextCursor"].text()?)).await?;
    second.fits(
        &json!({"items": [{"clientId": "crowd-20000"}, {"clientId": "crowd-25000"}], "nextCursor": null}),
    )?;
    assert_eq!(cluster.get("/clients?limit=5000").await?["items"].list()?.len(), 1000);
    Ok(())
}

#[tokio::test]
async fn the_port_takes_tls_and_each_call_needs_its_own_right() -> Result<()> {
    let (deck, authority, dir) = (Deck::start().await?, Authority::new()?, scratch_dir("grpc")?);
    let (cluster, other) =
        (deck.watch(&[&frozen().await?.url]).await?, deck.watch(&[&sandbox().await?.url]).await?);
    let identity = authority.issue()?;
    fs::write(dir.join("cert.pem"), identity.certificate)?;
    fs::write(dir.join("key.pem"), identity.key)?;
    let launch = Launch::on(&deck.database, "api")?.flag("--grpc-listen", "127.0.0.1:0");
    let node = launch
        .flag("--grpc-tls-cert", dir.join("cert.pem"))
        .flag("--grpc-tls-key", dir.join("key.pem"))
        .start()
        .await?;

    let anonymous = Grpcurl::trusting(node.grpc_address()?, &authority.certificate())?;
    assert!(anonymous.list(None).await?.contains(&"brokerdeck.clients.v1.ClientService".to_owned()));
    anonymous.call(HEALTH, &json!({})).await?.fits(&json!({"status": "SERVING"}))?;
    let request = json!({"cluster": cluster.get("").await?["name"].text()?.to_uppercase()});
    for method in [LIST, DESCRIBE] {
        refusal(anonymous.call(method, &request).await, &["Unauthenticated"])?;
    }

    let lister =
        anonymous.with_token(&deck.token(json!([{"role": "client-lister", "clusterId": cluster.id}])).await?);
    lister.call(LIST, &request).await?.fits(&json!({"nodes": [{"nodeName": "frozen"}]}))?;
    refusal(lister.call(DESCRIBE, &request).await, &["PermissionDenied"])?;
    refusal(lister.call(LIST, &json!({"cluster": other.id})).await, &["NotFound"])
}

#[tokio::test]
async fn the_switch_closes_both_edges_and_stops_collection() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::with(&[(INTERVAL, 5)]).await?);
    let cluster = deck.watch(&[&proxy.url]).await?;
    let grpc = Grpcurl::plaintext(deck.server.grpc_address()?).with_token(&deck.token(Value::Null).await?);
    proxy.await_calls(HA_POLL, 2).await?;
    assert_eq!(proxy.count(SAMPLE), 0, "nothing is collected before the first call");
    cluster.get("/clients").await?.fits(&json!({"complete": true}))?;

    deck.api.send(Method::PUT, "/settings/clients.enabled", json!({"value": false})).await?.success()?;
    deck.api.send(Method::GET, &cluster.path("/clients"), Value::Null).await?.problem("feature-off")?;
    refusal(
        grpc.call(LIST, &json!({"cluster": cluster.id})).await,
        &["FailedPrecondition", "clients.enabled"],
    )?;
    let service = json!({"service": "brokerdeck.clients.v1.ClientService"});
    wait::until("health to follow", async || {
        grpc.call(HEALTH, &service).await?.fits(&json!({"status": "NOT_SERVING"}))
    })
    .await?;
    let samples = proxy.count(SAMPLE);
    proxy.await_calls(HA_POLL, 7).await?;
    assert_eq!(proxy.count(SAMPLE), samples);
    Ok(())
}
