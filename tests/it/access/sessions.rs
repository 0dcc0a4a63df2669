//! Signing in, passwords and tokens.

use anyhow::Result;
use brokerdeck_tests::api::{Api, Reply};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::server::{ADMIN_PASSWORD, ADMIN_USERNAME};
use brokerdeck_tests::wait;
use chrono::{TimeDelta, Utc};
use futures_util::future::try_join_all;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::deck::{Deck, HA_INTERVAL, USER_PASSWORD};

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
    assert!(
        issued["lastUsedAt"].is_null()
            && deck.api.get("/tokens").await?["items"][0]["lastUsedAt"].is_string()
    );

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

#[tokio::test]
async fn the_throttle_holds_across_api_nodes() -> Result<()> {
    let deck = Deck::start().await?;
    let (_node, elsewhere) = deck.another_api_node().await?;
    for api in [&deck.api, &elsewhere].iter().cycle().take(5) {
        api.login(ADMIN_USERNAME, "guess").await?.problem("bad-credentials")?;
    }
    for api in [&deck.api, &elsewhere] {
        api.login(ADMIN_USERNAME, ADMIN_PASSWORD).await?.problem("login-throttled")?;
    }
    Ok(())
}

#[tokio::test]
async fn other_requests_overtake_a_burst_of_sign_ins() -> Result<()> {
    let deck = Deck::start().await?;
    let burst = try_join_all(
        (0..60).map(|_| async { deck.api.login(ADMIN_USERNAME, ADMIN_PASSWORD).await?.success() }),
    );
    let mut answered = 0;
    let others = async {
        while me(&deck.api).await?.success().is_ok() {
            answered += 1;
        }
        anyhow::bail!("a request failed during the burst")
    };
    tokio::select! {
        signed_in = burst => drop(signed_in?),
        failed = others => return failed,
    }
    assert!(answered >= 20, "only {answered} were answered meanwhile");
    Ok(())
}

#[tokio::test]
async fn an_administrator_cannot_set_their_own_password_without_the_old_one() -> Result<()> {
    let deck = Deck::start().await?;
    let path = format!("/users/{}", me(&deck.api).await?.success()?["userId"].text()?);
    for api in [&deck.api, &deck.api.with_token(&deck.token(Value::Null).await?)] {
        api.send(Method::PATCH, &path, json!({"password": "another password"}))
            .await?
            .problem("forbidden")?;
    }
    Ok(())
}

#[tokio::test]
async fn changing_a_password_needs_the_old_one_and_ends_only_the_other_sessions() -> Result<()> {
    let deck = Deck::start().await?;
    let (_, here) = deck.user("sam", json!([])).await?;
    let there = Api::sign_in_as(&deck.server.url, "SAM", USER_PASSWORD).await?;
    let script = here.with_token(&here.new_token(Value::Null).await?);
    let change = |current: &str| json!({"currentPassword": current, "newPassword": " pässword 2 "});
    here.send(Method::POST, "/auth/password", change("wrong"))
        .await?
        .problem("invalid-request")?
        .mentions("currentPassword")?;
    here.post("/auth/password", change(USER_PASSWORD)).await?;

    me(&there).await?.problem("unauthenticated")?;
    for api in [&here, &script] {
        me(api).await?.success()?;
    }
    here.login("sam", USER_PASSWORD).await?.problem("bad-credentials")?;
    here.login("sam", " pässword 2 ").await?.success()?;
    assert!(!deck.database.dump().await?.contains("pässword"));
    Ok(())
}
