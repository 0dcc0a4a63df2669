//! A channel's secrets reach its receiver and nothing else.

use anyhow::{Context, Result};
use aws_lc_rs::hmac;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use brokerdeck_tests::inbox::{Answer, Inbox, Received};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::server::Launch;
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::{Value, json};

use super::{ROUTING_KEY, path, test, webhook};
use crate::access::maintenance::NEW_KEY;
use crate::deck::Deck;

const TOKEN: &str = "a-token-in-the-url";
const PASSWORD: &str = "a-managers-password";

fn is_signed(request: &Received, channel: &Value) -> Result<bool> {
    let key =
        STANDARD.decode(channel["signingSecret"].text()?.strip_prefix("whsec_").context("no prefix")?)?;
    let signed = format!(
        "{}.{}.{}",
        request.headers["webhook-id"], request.headers["webhook-timestamp"], request.text
    );
    let expected = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &key), signed.as_bytes());
    Ok(request.headers["webhook-signature"] == format!("v1,{}", STANDARD.encode(expected)))
}

#[tokio::test]
async fn secrets_are_never_shown_and_survive_a_new_key() -> Result<()> {
    let mut deck = Deck::start().await?;
    let inbox =
        Inbox::start([Answer::With("404 Not Found", "Cannot POST /services/a-token-in-the-url")]).await?;
    let url = &inbox.url;
    let mut channels = Vec::new();
    for request in [
        json!({"name": "slack", "kind": "slack", "url": format!("{url}/services/{TOKEN}")}),
        json!({"name": "teams", "kind": "teams", "url": format!("{url}/invoke?sig={TOKEN}")}),
        json!({"name": "pager", "kind": "pagerduty", "url": url, "routingKey": ROUTING_KEY}),
        json!({"name": "am", "kind": "alertmanager", "url": url, "username": "me", "password": PASSWORD}),
    ] {
        channels.push(deck.api.post("/channels", request).await?);
    }
    let first = webhook(&deck.api, "hook", &inbox).await?;
    let renewed = deck.api.patch(&path(&first)?, json!({"newSigningSecret": true})).await?;
    channels.push(deck.api.patch(&path(&first)?, json!({"name": "renamed"})).await?);
    let refusal = json!({"delivered": false, "error": "The receiver answered 404: Cannot POST /[secret]"});
    test(&deck.api, &channels[0]).await?.fits(&refusal)?;
    deck.api.get("/audit?action=channel.test").await?["items"].fits(&json!([{"outcome": "failed"}]))?;
    for channel in &channels[2..4] {
        let moved =
            deck.api.send(Method::PATCH, &path(channel)?, json!({"url": format!("{url}/new")})).await?;
        moved.problem("invalid-request")?.mentions("is not sent to a new address")?;
    }
    let taken = json!({"name": "SLACK", "kind": "webhook", "url": url});
    deck.api.send(Method::POST, "/channels", taken).await?.problem("conflict")?;

    let answers = json!([channels, deck.api.get("/channels").await?, deck.api.get("/channels/names").await?]);
    let seen = format!("{answers} {} {}", deck.database.dump().await?, deck.server.process.stderr());
    for secret in [TOKEN, ROUTING_KEY, PASSWORD, renewed["signingSecret"].text()?] {
        let hex: String = secret.bytes().map(|byte| format!("{byte:02x}")).collect();
        assert!(!seen.contains(secret) && !seen.contains(&hex), "{secret}");
    }

    deck.server.process.end(Signal::SIGTERM).await?;
    let rotate = Launch::on(&deck.database, "rotate-key")?.env("BROKERDECK_NEW_SECRET_KEY", NEW_KEY);
    rotate.run(&[], "").await?.with(0, "has the new key")?;
    let role = |name| anyhow::Ok(Launch::on(&deck.database, name)?.env("BROKERDECK_SECRET_KEY", NEW_KEY));
    let node = role("api")?.flag("--public-url", "https://deck.example.test/").start().await?;
    let (api, _worker) = (deck.api.at(&node.url), role("worker")?.start().await?);
    for channel in &channels {
        test(&api, channel).await?.fits(&json!({"delivered": true}))?;
    }
    let [_, slack, teams, trigger, resolve, manager, hook] = inbox.await_all().await?;
    assert_eq!((slack.path, teams.path), (format!("/services/{TOKEN}"), format!("/invoke?sig={TOKEN}")));
    trigger.json.fits(&json!({"routing_key": ROUTING_KEY, "event_action": "trigger"}))?;
    resolve.json.fits(&json!({"dedup_key": trigger.json["dedup_key"], "event_action": "resolve"}))?;
    assert_eq!(
        manager.headers["authorization"],
        format!("Basic {}", STANDARD.encode(format!("me:{PASSWORD}")))
    );
    assert!(is_signed(&hook, &renewed)? && !is_signed(&hook, &first)?);
    hook.json
        .fits(&json!({"type": "channel.test", "data": {"url": "https://deck.example.test/alerts/channels"}}))
}
