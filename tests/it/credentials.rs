//! Broker credentials: kept secret, used over TLS, and never retried into a lock-out.

use std::time::Duration;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use brokerdeck_tests::broker::{Broker, PASSWORD, USERNAME};
use brokerdeck_tests::certificates::{Authority, Identity};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::Proxy;
use brokerdeck_tests::server::{ADMIN_PASSWORD, SECRET_KEY};
use brokerdeck_tests::wait;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};

use crate::deck::{Deck, summary, watch};
use crate::shared_brokers::frozen;

#[tokio::test]
async fn a_wrong_password_costs_the_account_one_failure() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    let mut request = registration("mistyped", &[&proxy.url]);
    // The broker throttles by user name, so the shared account must stay out of this.
    request["username"] = json!("stranger");

    let reply = deck.try_register(request).await?;
    assert_ne!(reply.status, StatusCode::UNAUTHORIZED, "the console would take 401 for being signed out");
    reply.problem("broker-credentials-refused")?;
    assert_eq!(proxy.calls().len(), 1);
    Ok(())
}

#[tokio::test]
async fn polling_stops_when_the_password_is_changed_under_us() -> Result<()> {
    let broker = Broker::solo("rotating").await?;
    broker.add_user("monitor", "spring")?;
    let (proxy, deck) = (Proxy::to(&broker).await?, Deck::start().await?);
    let request =
        json!({"name": "rotating", "urls": [proxy.url], "username": "monitor", "password": "spring"});
    let cluster = watch(&deck.api, request).await?;
    let rotate = |old: &str, new: &str| {
        broker.edit("artemis-users.properties", &format!("monitor = {old}"), &format!("monitor = {new}"))
    };

    rotate("spring", "summer")?;
    await_silence(&cluster, &proxy).await?;
    summary(&cluster).await?.fits(&json!({"health": "critical", "coverage": {"complete": false}}))?;
    // A locked account would refuse even the right password.
    deck.api.patch(&cluster.path(""), json!({"password": "summer"})).await?;
    cluster.await_complete().await?;

    rotate("summer", "autumn")?;
    await_silence(&cluster, &proxy).await?;
    rotate("autumn", "summer")?;
    deck.api.post(&cluster.path("/retry"), Value::Null).await?;
    cluster.await_complete().await
}

/// Waits for the refusal to show, and checks that neither polls nor viewers call after it.
async fn await_silence(cluster: &Cluster, proxy: &Proxy) -> Result<()> {
    let refused = json!({"state": "refused", "fault": {"code": "broker-credentials-refused"}});
    cluster.await_fit("/topology", json!({"nodes": [{"brokers": [refused]}]})).await?;
    let calls = proxy.calls().len();
    wait::throughout(Duration::from_secs(3), "the broker is left alone", async || {
        cluster.live(&Queue::anycast("DLQ")).await?["nodes"].fits(&json!([{"queue": null}]))?;
        ensure!(proxy.calls().len() == calls, "it was called again");
        Ok(())
    })
    .await
}

#[tokio::test]
async fn a_broker_behind_tls_needs_its_authority_and_a_client_certificate() -> Result<()> {
    let authority = Authority::new()?;
    let mut broker = Broker::create_solo("secured").await?;
    let url = broker.add_tls(authority.issue()?, Some(&authority))?;
    broker.start().await?;
    let (deck, client) = (Deck::start().await?, authority.issue()?);
    let request = |authority: Option<String>, with_identity: bool| {
        let mut request = registration("secured", &[&url]);
        request["tls"] = json!({
            "caCertificate": authority,
            "clientCertificate": with_identity.then_some(&client.certificate),
            "clientKey": with_identity.then_some(&client.key),
        });
        request
    };

    let (ours, theirs) = (Some(authority.certificate()), Some(Authority::new()?.certificate()));
    for insufficient in [request(None, true), request(theirs, true), request(ours.clone(), false)] {
        deck.try_register(insufficient).await?.problem("broker-tls")?;
    }
    let mut named = request(ours, true);
    named["tls"]["serverName"] = json!("another.example");
    deck.try_register(named.clone()).await?.problem("broker-tls")?;
    named["tls"]["serverName"] = json!(" LocalHost ");
    let cluster = watch(&deck.api, named).await?;
    let line_of_key = client.key.lines().nth(2).unwrap();
    assert_nowhere(&deck, &cluster, &[line_of_key]).await
}

#[tokio::test]
async fn a_self_signed_certificate_can_be_given_as_its_own_authority() -> Result<()> {
    let identity = Identity::self_signed()?;
    let certificate = identity.certificate.clone();
    let mut broker = Broker::create_solo("self-signed").await?;
    let mut request = registration("self-signed", &[broker.add_tls(identity, None)?]);
    broker.start().await?;
    let deck = Deck::start().await?;

    request["tls"] = json!({"caCertificate": Identity::self_signed()?.certificate});
    deck.try_register(request.clone()).await?.problem("broker-tls")?;
    request["tls"] = json!({"caCertificate": certificate});
    watch(&deck.api, request).await.map(drop)
}

#[tokio::test]
async fn no_secret_is_returned_logged_or_stored_in_the_clear() -> Result<()> {
    let (broker, deck) = (frozen().await?, Deck::start().await?);
    let cluster = deck.watch(&[&broker.url]).await?;
    let token = deck.api.post("/tokens", json!({"name": "script"})).await?;
    deck.api.patch(&cluster.path(""), json!({"password": PASSWORD})).await?;

    // Mistakes that an error message might be tempted to quote.
    let in_url = broker.url.replace("://", &format!("://{USERNAME}:{PASSWORD}@"));
    let mut as_list = registration("listed", &[&broker.url]);
    as_list["password"] = json!([PASSWORD]);
    for mistake in [registration("inline", &[in_url]), as_list] {
        let reply = deck.try_register(mistake).await?;
        assert!(reply.status.is_client_error() && reply.body.mentions(PASSWORD).is_err(), "{reply:?}");
    }
    let swapped = json!({"username": ADMIN_PASSWORD, "password": "admin"});
    deck.api.send(Method::POST, "/auth/login", swapped).await?.problem("bad-credentials")?;

    let basic = BASE64_STANDARD.encode(format!("{USERNAME}:{PASSWORD}"));
    assert_nowhere(&deck, &cluster, &[PASSWORD, &basic, ADMIN_PASSWORD, SECRET_KEY, token["token"].text()?])
        .await
}

async fn assert_nowhere(deck: &Deck, cluster: &Cluster, secrets: &[&str]) -> Result<()> {
    let mut places = vec![
        ("the database".to_owned(), deck.database.dump().await?),
        ("the log".to_owned(), deck.server.process.stdout() + &deck.server.process.stderr()),
    ];
    let own = ["", "/topology", "/capabilities", "/queues"].map(|rest| cluster.path(rest));
    for path in own.into_iter().chain(["/clusters", "/audit", "/tokens"].map(String::from)) {
        let reply = deck.api.get(&path).await?.to_string();
        places.push((path, reply));
    }
    for secret in secrets {
        let in_hex: String = secret.bytes().map(|byte| format!("{byte:02x}")).collect();
        for (place, text) in &places {
            ensure!(!text.contains(secret) && !text.contains(&in_hex), "{secret} is in {place}");
        }
    }
    Ok(())
}
