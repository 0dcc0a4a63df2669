//! What is past a limit of docs/limits.md is refused at once, with the reason.

use anyhow::{Context, Result};
use brokerdeck_tests::api::{Api, Reply};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};

use crate::deck::Deck;
use crate::shared_brokers::frozen;

#[tokio::test]
async fn one_caller_past_its_rate_is_refused_and_no_other_is() -> Result<()> {
    let database = Database::create().await?;
    let server = Launch::on(&database, "api")?.flag("--requests-per-second", "1").start().await?;
    let person = Api::sign_in(&server.url, ADMIN_PASSWORD).await?;
    let script = person.with_token(&person.new_token(Value::Null).await?);
    let mut replies = Vec::new();
    for _ in 0..100 {
        replies.push(script.send(Method::GET, "/auth/me", Value::Null).await?);
    }
    assert!(replies[..10].iter().all(|reply| reply.status.is_success()), "a burst is let through");
    let refusal = replies.into_iter().find(|reply| !reply.status.is_success()).context("none was refused")?;
    assert_eq!((refusal.status, refusal.header("retry-after")), (StatusCode::TOO_MANY_REQUESTS, Some("1")));
    refusal.problem("too-many-requests")?.mentions("--requests-per-second")?;
    person.get("/auth/me").await.map(drop)
}

#[tokio::test]
async fn every_page_size_has_a_ceiling() -> Result<()> {
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&frozen().await?.url]).await?;
    let (document, mut tried) = (deck.api.get("/openapi.json").await?, 0);
    for (route, operations) in document["paths"].as_object().context("no paths")? {
        let parameters = operations["get"]["parameters"].as_array().cloned().unwrap_or_default();
        let path = route.trim_start_matches("/api/v1").replace("/clusters/{id}", &cluster.path(""));
        // The client API cuts a page to size instead.
        if path.contains('{')
            || path.ends_with("/clients")
            || !parameters.iter().any(|parameter| parameter["name"] == "limit")
        {
            continue;
        }
        let needed = if path.ends_with("/messages") {
            "&queue=orders"
        } else if path.contains("/search") {
            "&text=x"
        } else {
            ""
        };
        let request = deck.api.request(Method::GET, &format!("{path}?limit=1001{needed}"));
        Reply::to(request)
            .await?
            .problem("invalid-request")
            .and_then(|problem| problem.mentions("limit"))
            .context(path)?;
        tried += 1;
    }
    assert!(tried >= 15, "{tried}");
    Ok(())
}

#[tokio::test]
async fn a_body_or_a_list_that_is_too_long_is_refused_with_its_limit() -> Result<()> {
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&frozen().await?.url]).await?;
    let just_over = |mebibytes: usize| " ".repeat((mebibytes << 20) + 1);
    let (send, import) = (cluster.path("/messages/send"), cluster.path("/messages/import?queue=orders"));
    for (path, mebibytes) in [("/auth/login", 1), ("/clusters", 1), (&send, 64), (&import, 64)] {
        let reply = Reply::to(deck.api.request(Method::POST, path).body(just_over(mebibytes))).await?;
        reply.problem("request-too-large")?.mentions(&format!("{mebibytes} MiB"))?;
    }
    let agent = deck.api.with_token(&deck.token(Value::Null).await?).request_at_root(Method::POST, "/mcp");
    let call = agent
        .header("content-type", "application/json")
        .header("accept", "application/json, text/event-stream");
    assert_eq!(Reply::to(call.body(just_over(4))).await?.status, StatusCode::PAYLOAD_TOO_LARGE);

    let many = |count: usize| Vec::from_iter((0..count).map(|number| number.to_string()));
    for (route, body, limit) in [
        ("/messages/delete", json!({"queue": "orders", "node": "frozen", "ids": many(10_001)}), "10,000"),
        ("/messages/delete", json!({"queue": "orders", "filter": "x".repeat(100_001)}), "100,000"),
        ("/runs", json!({"kind": "pause", "queues": many(101)}), "100"),
        ("/captures", json!({"pattern": many(11).join(",")}), "10"),
    ] {
        let reply = cluster.try_change(&format!("{route}?dryRun=true"), &body).await?;
        assert_eq!(reply.status, StatusCode::BAD_REQUEST, "{route}: {}", reply.body);
        reply.body["detail"].mentions(limit)?;
    }
    let lines = "{\"body\":\"\"}\n".repeat(100_001);
    let reply =
        Reply::to(deck.api.request(Method::POST, &format!("{import}&dryRun=true")).body(lines)).await?;
    reply.body["detail"].mentions("100,000")
}
