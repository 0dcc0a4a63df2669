//! The command gate: malformed requests stop before it, and all the others leave a record.

use anyhow::Result;
use brokerdeck_tests::api::Reply;
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::server::{ADMIN_USERNAME, Launch};
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::{Value, json};

use crate::deck::{Deck, HA_INTERVAL};
use crate::shared_brokers::{frozen, sandbox};

async fn latest_entry(deck: &Deck) -> Result<Value> {
    Ok(deck.api.get("/audit?limit=1").await?["items"][0].take())
}

#[tokio::test]
async fn previews_refusals_and_changes_are_recorded_with_who_asked() -> Result<()> {
    let (broker, deck) = (frozen().await?, Deck::start().await?);
    let token = deck.api.post("/tokens", json!({"name": "deploy"})).await?;
    let request = registration("audited", &[&broker.url]);
    deck.probe(request.clone()).await?;
    let cluster = Cluster::register(&deck.api.with_token(token["token"].text()?), request.clone()).await?;
    deck.try_register(request).await?.problem("conflict")?;

    let entries = deck.api.get("/audit?action=cluster.register").await?;
    entries["items"].fits(&json!([
        {"outcome": "refused", "errorCode": "conflict", "tokenName": null},
        {"outcome": "succeeded", "dryRun": false, "tokenName": "deploy", "clusterId": cluster.id},
        {"outcome": "previewed", "dryRun": true, "actor": "admin", "target": "audited", "sourceIp": "127.0.0.1"},
    ]))?;

    deck.api.login(ADMIN_USERNAME, "guess").await?.problem("bad-credentials")?;
    latest_entry(&deck).await?.fits(&json!({"actor": "anonymous", "errorCode": "bad-credentials"}))
}

#[tokio::test]
async fn the_trail_is_filtered_by_user_action_outcome_and_time() -> Result<()> {
    let deck = Deck::start().await?;
    let mut times = Vec::new();
    for (path, name) in [("/tokens", "first"), ("/tokens?dryRun=true", "second"), ("/tokens", "third")] {
        deck.api.post(path, json!({"name": name})).await?;
        times.push(latest_entry(&deck).await?["startedAt"].text()?.to_owned());
    }
    deck.api.login(ADMIN_USERNAME, "guess").await?;

    for (filters, targets) in [
        (&[("action", "token")][..], json!(["third", "second", "first"])),
        (&[("action", "tok")], json!([])),
        (
            &[("action", "token.create"), ("outcome", "succeeded"), ("actor", " ADMIN ")],
            json!(["third", "first"]),
        ),
        (&[("actor", "anonymous"), ("action", "")], json!(["admin"])),
        (&[("from", &times[1]), ("to", &times[2])], json!(["second"])),
    ] {
        assert_eq!(
            deck.api.query("/audit", filters).await?["items"].column("target")?,
            targets,
            "{filters:?}"
        );
    }
    deck.api.get("/audit/facets").await?.fits(&json!({"actors": ["admin", "anonymous", "system"]}))?;
    let vague = deck
        .api
        .send(Method::GET, "/audit?from=2030-01-01", Value::Null)
        .await?
        .problem("invalid-request")?;
    assert!(vague["detail"].text()?.contains("`from`: expected a time with its zone"));
    Ok(())
}

#[tokio::test]
async fn a_forwarded_address_is_recorded_only_from_a_trusted_proxy() -> Result<()> {
    let deck = Deck::start().await?;
    let behind_proxy =
        Launch::on(&deck.database, "api")?.flag("--trusted-proxies", "127.0.0.0/29").start().await?;
    for (url, expected) in [(&deck.server.url, "127.0.0.1"), (&behind_proxy.url, "127.0.0.77")] {
        let request = deck.api.at(url).request(Method::POST, "/tokens").json(&json!({"name": "forwarded"}));
        // The client's own claim comes first, and each proxy adds a line.
        let hops = ["127.0.0.66", "127.0.0.77", "127.0.0.2"];
        let request = hops.iter().fold(request, |request, hop| request.header("X-Forwarded-For", *hop));
        Reply::to(request.header("X-Request-Id", "ticket-7")).await?.success()?;
        latest_entry(&deck).await?.fits(&json!({"sourceIp": expected, "requestId": "ticket-7"}))?;
    }
    Ok(())
}

#[tokio::test]
async fn every_kind_of_change_leaves_one_finished_entry() -> Result<()> {
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&frozen().await?.url]).await?;
    let first_broker =
        cluster.path(&format!("/brokers/{}", cluster.get("").await?["brokers"][0]["id"].text()?));
    let token = deck.api.post("/tokens", json!({"name": "spent"})).await?;
    let changes = [
        (Method::PUT, format!("/settings/{HA_INTERVAL}"), json!({"value": 2})),
        (Method::POST, "/tokens".to_owned(), json!({"name": "fresh"})),
        (Method::DELETE, format!("/tokens/{}", token["id"].text()?), Value::Null),
        (Method::PATCH, cluster.path(""), json!({"name": "renamed"})),
        (Method::POST, cluster.path("/retry"), Value::Null),
        (Method::POST, cluster.path("/queues/refresh"), json!({})),
        (Method::POST, cluster.path("/brokers"), json!({"url": sandbox().await?.url})),
        (Method::PATCH, first_broker.clone(), json!({"origin": "http://127.0.0.1"})),
        (Method::DELETE, first_broker, Value::Null),
        (Method::DELETE, cluster.path(""), Value::Null),
    ];
    for (method, path, body) in changes {
        let previous = latest_entry(&deck).await?;
        deck.api.send(method, &path, body).await?.success()?;
        let entries = deck.api.get("/audit?limit=2").await?;
        entries["items"].fits(&json!([{"actor": "admin", "outcome": "succeeded"}, previous]))?;
        assert!(entries["items"][0]["finishedAt"].is_string(), "{path}");
    }

    let history = deck.api.query("/audit", &[("clusterId", &cluster.id)]).await?;
    assert_eq!(history["items"].list()?.len(), 8, "the record outlives the cluster: {history}");
    Ok(())
}

#[tokio::test]
async fn a_crash_in_the_middle_of_a_command_leaves_its_outcome_unknown() -> Result<()> {
    let (proxy, mut deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    proxy.inject(Fault::Hang);
    let crash = async {
        proxy.await_calls("", 1).await?;
        deck.server.process.end(Signal::SIGKILL).await
    };
    let (crashed, reply) =
        tokio::join!(biased; crash, deck.api.post("/clusters", registration("cut-off", &[&proxy.url])));
    assert!(crashed.is_ok() && reply.is_err());

    deck.restart().await?;
    let entries = deck.api.get("/audit?action=cluster.register").await?;
    entries["items"].fits(&json!([{"target": "cut-off", "outcome": "unknown"}]))?;
    assert_eq!(deck.api.get("/clusters").await?["items"], json!([]));
    Ok(())
}

#[tokio::test]
async fn a_malformed_request_is_refused_by_name_and_changes_nothing() -> Result<()> {
    let (broker, deck) = (frozen().await?, Deck::start().await?);
    let valid = registration("careless", &[&broker.url]);
    let with = |field: &str, value| {
        let mut request = valid.clone();
        request[field] = value;
        request
    };
    let mistakes = [
        ("/clusters", with("passwd", json!("x")), "passwd"),
        ("/clusters", with("tls", json!({"insecure": true})), "insecure"),
        ("/clusters", with("name", json!("  ")), "name"),
        // Ignoring this one would turn a rehearsal into the real thing.
        ("/clusters?dryrun=true", valid.clone(), "dryrun"),
        ("/tokens", json!({"name": "careless", "expires": "never"}), "expires"),
    ];
    for (path, body, culprit) in mistakes {
        deck.api.send(Method::POST, path, body).await?.problem("invalid-request")?["detail"]
            .mentions(culprit)?;
    }
    let raw = |body: String| {
        deck.api.request(Method::POST, "/clusters").header("content-type", "application/json").body(body)
    };
    Reply::to(raw("{".to_owned())).await?.problem("invalid-request")?;
    deck.api.send(Method::GET, "/nowhere", Value::Null).await?.problem("not-found")?;
    let misused = deck.api.send(Method::DELETE, "/tokens", Value::Null).await?;
    assert_eq!((misused.status.as_u16(), misused.header("allow")), (405, Some("GET, POST")));
    misused.problem("method-not-allowed")?.mentions("takes GET, POST, and not DELETE")?;

    assert_eq!(deck.api.get("/clusters").await?["items"], json!([]));
    assert_eq!(deck.api.get("/tokens").await?["items"], json!([]));
    Ok(())
}
