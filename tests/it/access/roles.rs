//! Grants by environment and by cluster, taking them away, and the last administrator.

use anyhow::Result;
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::Proxy;
use brokerdeck_tests::stream::Stream;
use reqwest::Method;
use serde_json::{Value, json};

use crate::deck::{Deck, USER_PASSWORD};
use crate::shared_brokers::{frozen, sandbox};

/// A cluster in prod, and one in test.
async fn estate() -> Result<(Deck, Cluster, Cluster)> {
    let deck = Deck::start().await?;
    let (prod, test) =
        (deck.watch(&[&frozen().await?.url]).await?, deck.watch(&[&sandbox().await?.url]).await?);
    deck.api
        .patch(&prod.path(""), json!({"environment": " Prod "}))
        .await?
        .fits(&json!({"environment": "prod"}))?;
    deck.api.patch(&test.path(""), json!({"environment": "test"})).await?;
    Ok((deck, prod, test))
}

#[tokio::test]
async fn a_cluster_that_may_not_be_read_is_absent_from_lists_streams_and_the_audit_trail() -> Result<()> {
    let (deck, prod, test) = estate().await?;
    let (path, user) = deck.user("tester", json!([{"role": "Operator", "environment": "TEST"}])).await?;
    let stored = json!({"username": "tester", "grants": [{"role": "operator", "environment": "test"}]});
    deck.api.get(&path).await?.fits(&stored)?;
    let listed = user.get("/clusters").await?["items"].take();
    listed.fits(&json!([{"id": test.id, "environment": "test"}]))?;
    listed[0]["permissions"].mentions("messages.change")?;

    let unknown = Cluster { id: uuid::Uuid::new_v4().to_string(), ..prod.clone() };
    for (method, rest) in [(Method::GET, "/queues"), (Method::DELETE, ""), (Method::GET, "/clients")] {
        let hidden = user.send(method.clone(), &prod.path(rest), Value::Null).await?.problem("not-found")?;
        assert_eq!(hidden, user.send(method, &unknown.path(rest), Value::Null).await?.body);
    }
    let mut seen = user.get("/audit").await?["items"].column("clusterId")?.list()?.to_vec();
    seen.dedup();
    assert_eq!(seen, [json!(test.id)]);
    assert!(user.get("/audit/facets").await?.mentions("auth.login").is_err());

    let mut stream = Stream::open(&user, &[("topics", "health")]).await?;
    for cluster in [&prod, &test] {
        deck.api.patch(&cluster.path(""), json!({"name": cluster.id})).await?;
    }
    assert_eq!(stream.next("health").await?.data["clusterId"], test.id);
    Ok(())
}

#[tokio::test]
async fn a_revocation_holds_at_once_on_another_api_node_for_tokens_and_open_streams() -> Result<()> {
    let (deck, prod, test) = estate().await?;
    let (node, _) = deck.another_api_node().await?;
    deck.api
        .post("/roles", json!({"name": "reader", "permissions": ["cluster.read", "messages.read"]}))
        .await?;
    let (path, user) = deck.user("sam", json!([{"role": "reader"}])).await?;
    let script = user
        .with_token(&user.new_token(json!([{"role": "admin", "environment": "prod"}])).await?)
        .at(&node.url);
    let browse = async |cluster: &Cluster| {
        script.send(Method::GET, &cluster.path("/messages?queue=orders"), Value::Null).await
    };
    browse(&prod).await?.success()?;
    browse(&test).await?.problem("not-found")?;
    script.send(Method::DELETE, &prod.path(""), Value::Null).await?.problem("forbidden")?;
    let (mut of_prod, mut of_all) = (
        Stream::open(&script, &[("clusterId", &prod.id)]).await?,
        Stream::open(&user.at(&node.url), &[]).await?,
    );

    deck.api.patch("/roles/reader", json!({"permissions": ["cluster.read"]})).await?;
    browse(&prod).await?.problem("forbidden")?.mentions("messages.read")?;
    of_all.next("access").await?;
    let started = std::time::Instant::now();
    deck.api.patch(&prod.path(""), json!({"environment": ""})).await?;
    of_prod.end().await?;
    deck.api.patch(&path, json!({"disabled": true})).await?;
    of_all.end().await?;
    assert!(started.elapsed().as_secs() < 10, "the streams waited for their next ping");
    browse(&prod).await?.problem("unauthenticated")?;
    user.login("sam", USER_PASSWORD).await?.problem("bad-credentials")?;
    deck.api
        .send(Method::DELETE, "/roles/reader", Value::Null)
        .await?
        .problem("conflict")?
        .mentions("the user sam")
}

#[tokio::test]
async fn a_clash_of_urls_does_not_name_a_hidden_cluster() -> Result<()> {
    let (deck, prod, _) = estate().await?;
    deck.api.patch(&prod.path(""), json!({"name": "secret"})).await?;
    let (_, user) = deck.user("sam", json!([{"role": "admin", "environment": "test"}])).await?;
    let mut request = registration("third", &[&frozen().await?.url]);
    request["environment"] = json!("test");
    for (api, is_named) in [(&deck.api, true), (&user, false)] {
        let problem = api.send(Method::POST, "/clusters", request.clone()).await?.problem("conflict")?;
        assert_eq!(problem.to_string().contains("secret"), is_named, "{problem}");
    }
    Ok(())
}

#[tokio::test]
async fn managing_one_environment_gives_no_way_into_or_out_of_another() -> Result<()> {
    let (deck, prod, test) = estate().await?;
    let (_, user) = deck
        .user(
            "sam",
            json!([{"role": "admin", "environment": "test"}, {"role": "admin", "clusterId": prod.id}]),
        )
        .await?;
    for (cluster, environment) in [(&test, "prod"), (&test, ""), (&prod, "test")] {
        user.send(Method::PATCH, &cluster.path(""), json!({"environment": environment}))
            .await?
            .problem("forbidden")?;
    }
    let proxy = Proxy::to(frozen().await?).await?;
    let mut request = registration("third", &[&proxy.url]);
    user.send(Method::POST, "/clusters", request.clone()).await?.problem("forbidden")?;
    assert!(proxy.calls().is_empty());
    request["environment"] = json!("Test");
    Cluster::register(&user, request).await?.get("").await?.fits(&json!({"environment": "test"}))?;
    user.send(Method::GET, "/users", Value::Null).await?.problem("forbidden").map(drop)
}

#[tokio::test]
async fn the_last_administrator_cannot_be_removed_by_any_route_or_race() -> Result<()> {
    let deck = Deck::start().await?;
    let (api, own) = (&deck.api, format!("/users/{}", deck.api.get("/auth/me").await?["userId"].text()?));
    api.post("/groups", json!({"name": "admins", "grants": [{"role": "admin"}]})).await?;
    for (method, body) in [
        (Method::DELETE, Value::Null),
        (Method::PATCH, json!({"disabled": true})),
        (Method::PATCH, json!({"grants": [{"role": "admin", "environment": "prod"}]})),
    ] {
        for path in [format!("{own}?dryRun=true"), own.clone()] {
            api.send(method.clone(), &path, body.clone())
                .await?
                .problem("conflict")?
                .mentions("no administrator")?;
        }
    }
    api.post("/roles", json!({"name": "Key holder", "permissions": ["access.manage"]})).await?;
    api.patch(&own, json!({"grants": [{"role": "key-holder"}]})).await?;
    api.send(Method::PATCH, "/roles/key-holder", json!({"permissions": ["cluster.read"]}))
        .await?
        .problem("conflict")?;

    let (other_path, other) = deck.user("sam", json!([{"role": "admin"}])).await?;
    let (one, two) = tokio::join!(api.delete(&other_path), other.delete(&own));
    assert_ne!(one.is_ok(), two.is_ok(), "{one:?}, {two:?}");
    Ok(())
}
