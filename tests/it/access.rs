//! Signing in, tokens, and keeping out everyone else.

use anyhow::Result;
use brokerdeck_tests::api::{Api, Reply};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::server::{ADMIN_PASSWORD, ADMIN_USERNAME};
use brokerdeck_tests::wait;
use chrono::{TimeDelta, Utc};
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::deck::{Deck, HA_INTERVAL};

async fn me(api: &Api) -> Result<Reply> {
    api.send(Method::GET, "/auth/me", Value::Null).await
}

/// Every operation in the API description, with its path parameters filled in.
async fn operations(api: &Api) -> Result<Vec<(Method, String)>> {
    let description = api.get("/openapi.json").await?;
    let mut operations = Vec::new();
    for (template, methods) in description["paths"].as_object().into_iter().flatten() {
        let segments = template.trim_start_matches("/api/v1").split('/');
        let filled =
            segments.map(|part| if part.starts_with('{') { Uuid::nil().to_string() } else { part.into() });
        let path = filled.collect::<Vec<_>>().join("/");
        for method in methods.as_object().into_iter().flat_map(|methods| methods.keys()) {
            operations.push((method.to_uppercase().parse()?, path.clone()));
        }
    }
    Ok(operations)
}

#[tokio::test]
async fn every_route_refuses_a_caller_who_is_not_signed_in() -> Result<()> {
    let deck = Deck::start().await?;
    let anonymous = Api::anonymous(&deck.server.url)?;
    let mut operations = operations(&anonymous).await?;
    operations.retain(|(_, path)| path != "/auth/login" && path != "/openapi.json");
    assert!(operations.len() > 20, "{operations:?}");

    for caller in [anonymous.with_token("bd_made-up"), anonymous] {
        for (method, path) in &operations {
            let reply = caller.send(method.clone(), path, json!({})).await?;
            assert_eq!(reply.status, StatusCode::UNAUTHORIZED, "{method} {path}");
            reply.problem("unauthenticated")?;
        }
    }
    Ok(())
}

#[tokio::test]
async fn a_token_for_the_client_api_can_do_nothing_else() -> Result<()> {
    let deck = Deck::start().await?;
    let narrowed = deck.api.with_token(&deck.token(json!([{"role": "client-reader"}])).await?);
    let mut operations = operations(&deck.api).await?;
    operations.retain(|(_, path)| {
        !path.starts_with("/auth/") && path != "/openapi.json" && !path.contains("/clients")
    });
    let mut forbidden = 0;
    for (method, path) in operations {
        let reply = narrowed.send(method.clone(), &path, json!({})).await?;
        // A request that lacks its fields is turned away before its caller's rights are looked at.
        assert!(
            [StatusCode::FORBIDDEN, StatusCode::BAD_REQUEST].contains(&reply.status),
            "{method} {path}: {reply:?}"
        );
        forbidden += usize::from(reply.status == StatusCode::FORBIDDEN);
    }
    assert!(forbidden > 20);
    Ok(())
}

#[tokio::test]
async fn a_session_lasts_from_signing_in_to_signing_out() -> Result<()> {
    let deck = Deck::start().await?;
    let login = deck.api.login(ADMIN_USERNAME, ADMIN_PASSWORD).await?;
    let cookie = login.header("set-cookie").unwrap();
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite="), "{cookie}");

    let second = Api::sign_in(&deck.server.url, ADMIN_PASSWORD).await?;
    me(&second).await?.success()?.fits(&json!({"username": "admin", "tokenName": null}))?;
    second.post("/auth/logout", Value::Null).await?;
    me(&second).await?.problem("unauthenticated")?;
    me(&deck.api).await?.success().map(drop)
}

#[tokio::test]
async fn guessing_passwords_is_throttled_and_reveals_no_user_names() -> Result<()> {
    let deck = Deck::start().await?;
    let unknown_user = deck.api.login("nobody", "guess").await?.problem("bad-credentials")?;
    let wrong_password = deck.api.login(ADMIN_USERNAME, "guess").await?.problem("bad-credentials")?;
    assert_eq!(unknown_user["detail"], wrong_password["detail"]);

    let mut guesses = 0;
    while deck.api.login(ADMIN_USERNAME, "guess").await?.status != StatusCode::TOO_MANY_REQUESTS {
        guesses += 1;
        assert!(guesses < 20, "twenty wrong passwords were not throttled");
    }
    // Otherwise the reply would still tell a right guess from a wrong one.
    deck.api.login(ADMIN_USERNAME, ADMIN_PASSWORD).await?.problem("login-throttled")?;
    me(&deck.api).await?.success().map(drop)
}

#[tokio::test]
async fn another_site_cannot_use_the_cookie_to_change_anything() -> Result<()> {
    let deck = Deck::start().await?;
    let mut changes = operations(&deck.api).await?;
    changes.retain(|(method, _)| method != Method::GET);
    let foreign = [
        ("sec-fetch-site", "cross-site"),
        ("sec-fetch-site", "same-site"),
        ("origin", "http://other.example"),
    ];
    for (method, path) in changes {
        for (header, value) in foreign {
            let reply =
                Reply::to(deck.api.request(method.clone(), &path).header(header, value).json(&json!({})))
                    .await?;
            assert_eq!(reply.status, StatusCode::FORBIDDEN, "{method} {path} with {header}: {value}");
            reply.problem("cross-site-request")?;
        }
    }

    let change =
        |api: &Api| api.request(Method::PUT, &format!("/settings/{HA_INTERVAL}")).json(&json!({"value": 2}));
    Reply::to(change(&deck.api).header("sec-fetch-site", "same-origin")).await?.success()?;
    Reply::to(change(&deck.api).header("origin", &deck.server.url)).await?.success()?;
    // A browser never attaches a token by itself, so a token needs no such guard.
    let token = deck.api.post("/tokens", json!({"name": "script"})).await?;
    let script = deck.api.with_token(token["token"].text()?);
    Reply::to(change(&script).header("origin", "http://other.example")).await?.success().map(drop)
}

#[tokio::test]
async fn a_token_works_until_it_is_revoked() -> Result<()> {
    let deck = Deck::start().await?;
    let issued = deck.api.post("/tokens", json!({"name": "deploy"})).await?;
    assert!(issued["token"].text()?.starts_with("bd_"));
    let script = deck.api.with_token(issued["token"].text()?);
    me(&script).await?.success()?.fits(&json!({"username": "admin", "tokenName": "deploy"}))?;
    script.send(Method::POST, "/tokens", json!({"name": "offspring"})).await?.problem("forbidden")?;
    deck.api.get("/tokens").await?["items"].fits(&json!([{"id": issued["id"], "name": "deploy"}]))?;

    deck.api.delete(&format!("/tokens/{}", issued["id"].text()?)).await?;
    me(&script).await?.problem("unauthenticated").map(drop)
}

#[tokio::test]
async fn a_token_works_until_it_expires() -> Result<()> {
    let deck = Deck::start().await?;
    let expiring = |seconds| json!({"name": "brief", "expiresAt": (Utc::now() + TimeDelta::seconds(seconds)).to_rfc3339()});
    deck.api.send(Method::POST, "/tokens", expiring(-1)).await?.problem("invalid-request")?;

    let script = deck.api.with_token(deck.api.post("/tokens", expiring(4)).await?["token"].text()?);
    me(&script).await?.success()?;
    wait::until("the token to expire", async || me(&script).await?.problem("unauthenticated").map(drop)).await
}
