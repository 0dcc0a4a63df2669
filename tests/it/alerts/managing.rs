use anyhow::Result;
use brokerdeck_tests::cluster::registration;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::stream::Stream;
use reqwest::Method;
use serde_json::{Value, json};

use super::{GROUP_WAIT, Rule, deeper_than, start};
use crate::deck::{NEVER, watch};
use crate::shared_brokers::{frozen, sandbox};

#[tokio::test]
async fn fifty_queues_make_one_notification() -> Result<()> {
    let (broker, deck) = tokio::try_join!(sandbox(), start())?;
    let cluster = deck.watch(&[&broker.url]).await?;
    let mut stream = Stream::open(&deck.api, &[("topics", "alerts")]).await?;
    deck.api.set(GROUP_WAIT, NEVER).await?;
    let rule = Rule::create(&deck.api, deeper_than(0, "alerts.fifty.*")).await?;
    for numbers in [0..20, 20..50] {
        let queues = numbers.clone().map(|number| (Queue::anycast(format!("alerts.fifty.{number}")), 1));
        broker.jolokia.stage(queues).await?;
        rule.await_open(json!({"firingCount": numbers.end})).await?;
    }
    stream.next("alerts").await?;
    deck.api.set("alerts.max-per-rule", 10).await?;
    deck.api.set(GROUP_WAIT, 1).await?;
    let path = format!("/alerts?cluster={}&rule={}", cluster.id, rule.id);
    rule.await_told(&deck, &[(50, 0)]).await?.fits(&json!({"path": path, "ruleName": "Deep"}))?;

    let first = deck.api.query("/alerts", &[("ruleId", &rule.id), ("limit", "30")]).await?;
    let rest =
        deck.api.query("/alerts", &[("ruleId", &rule.id), ("cursor", first["nextCursor"].text()?)]).await?;
    assert_eq!(rest["items"].list()?.len(), 20);

    let bounded = Rule::create(&deck.api, deeper_than(0, "alerts.fifty.*")).await?;
    bounded.await_open(json!({"firingCount": 10, "overflows": [{"omittedCount": 40}]})).await?;
    deck.api.delete(&rule.path()).await?;
    rule.await_ended(&["ruleDeleted"; 50]).await?;
    rule.await_told(&deck, &[(50, 0), (0, 50)]).await.map(drop)
}

#[tokio::test]
async fn a_rule_is_previewed_silenced_acknowledged_and_edited() -> Result<()> {
    let (broker, deck) = tokio::try_join!(frozen(), start())?;
    let (api, cluster) = (&deck.api, deck.watch(&[&broker.url]).await?);
    let seeded = api.get("/alerts/rules").await?["items"].column("definition")?;
    seeded.column("enabled")?.fits(&json!([true, true, true, true]))?;

    let definition = deeper_than(10, "");
    let matches =
        json!([{"summary": "The depth of orders is 40, above 10."}, {"subject": {"name": "archive"}}]);
    let preview = api.query("/alerts/preview", &[("definition", &definition.to_string())]).await?;
    preview.fits(&json!({"clusters": [{"matchCount": 2, "matches": matches, "missingData": null}]}))?;

    let silence = json!({"queues": "ord*", "durationSeconds": NEVER, "reason": "Migration"});
    let silence = api.post("/alerts/silences", silence).await?;
    let rule = Rule::create(api, definition).await?;
    rule.await_told(&deck, &[(1, 0)]).await?["path"]
        .mentions("name=archive&address=prices&routingType=MULTICAST")?;
    let open = rule.await_open(json!({"items": [{"silence": null}, {"silence": {"by": "admin"}}]})).await?;
    api.delete(&format!("/alerts/silences/{}", silence["id"].text()?)).await?;
    rule.await_told(&deck, &[(1, 0), (2, 0)]).await?;
    api.get("/alerts/silences")
        .await?
        .fits(&json!({"items": [{"endedBy": "admin", "manageable": false}]}))?;

    let ids = open["items"].column("id")?;
    api.post(&cluster.path("/alerts/acknowledge"), json!({"ids": ids, "note": "Looking"})).await?;
    api.post(&cluster.path("/alerts/unacknowledge"), json!({"ids": [ids[0]]})).await?;
    let one = json!({"scope": {"clusterId": cluster.id}, "alertId": ids[0], "durationSeconds": 60, "reason": "Known"});
    api.post("/alerts/silences?dryRun=true", one).await?["summary"].mentions("covers 1 open alert now")?;

    let agent = api.with_token(&deck.token(Value::Null).await?);
    agent.tool("alerts", &json!({"limit": 1})).await?["items"].column("state")?.fits(&json!(["firing"]))?;
    let mute = json!({
        "cluster": cluster.id, "action": "silence", "ids": [ids[1]], "reason": "Asked", "durationSeconds": 60, "dryRun": false,
    });
    agent.tool("alert_action", &mute).await?.fits(&json!({"subject": {"name": "orders"}}))?;
    api.set("mcp.read-only", 1).await?;
    agent.tool("alert_action", &mute).await?.fits(&json!({"error": {"code": "feature-off"}}))?;

    api.send(Method::PUT, &rule.path(), deeper_than(20, "")).await?.success()?;
    rule.await_ended(&["ruleEdited"])
        .await?
        .fits(&json!({"items": [{"id": ids[0], "acknowledgement": null}]}))?;
    let kept = json!({"id": ids[1], "acknowledgement": {"by": "admin", "note": "Looking"}});
    rule.await_open(json!({"items": [kept], "unattended": null})).await.map(drop)
}

#[tokio::test]
async fn a_finding_fires_for_those_who_may_read_its_cluster() -> Result<()> {
    let (broker, deck) = tokio::try_join!(frozen(), start())?;
    deck.api.set("diagnosis.window-seconds", 2).await?;
    deck.api.set("diagnosis.interval-seconds", 1).await?;
    let mut in_prod = registration("shop", &[&broker.url]);
    in_prod["environment"] = "prod".into();
    let cluster = watch(&deck.api, in_prod).await?;
    let operator = async |environment: &str| {
        let token = deck.token(json!([{"role": "operator", "environment": environment}])).await?;
        anyhow::Ok(deck.api.with_token(&token))
    };
    let (insider, outsider) = (operator("prod").await?, operator("test").await?);

    let mut paused = json!({"name": "Paused", "condition": {"type": "finding", "kinds": ["paused"]}});
    insider.send(Method::POST, "/alerts/rules", paused.clone()).await?.problem("forbidden")?;
    paused["scope"] = json!({"environment": "Prod"});
    let rule = Rule::create(&insider, paused.clone()).await?;
    let open =
        rule.await_open(json!({"items": [{"state": "firing", "subject": {"name": "refunds"}}]})).await?;
    let preview = insider.query("/alerts/preview", &[("ruleId", &rule.id)]).await?;
    preview.fits(&json!({"clusters": [{"matchCount": 1}]}))?;

    outsider.get("/alerts").await?.fits(&json!({"items": [], "firingCount": 0}))?;
    let seeded = outsider.get("/alerts/rules").await?["items"].take();
    seeded.column("manageable")?.fits(&json!([false, false, false, false]))?;
    let (mut taken, seeded) = (paused.clone(), format!("/alerts/rules/{}", seeded[0]["id"].text()?));
    taken["scope"] = json!({"environment": "test"});
    let on_cluster = json!({"scope": {"clusterId": cluster.id}, "durationSeconds": 60, "reason": "No"});
    for (method, path, body, code) in [
        (Method::PUT, rule.path(), taken.clone(), "not-found"),
        (Method::PUT, seeded.clone(), taken, "forbidden"),
        (Method::DELETE, seeded, Value::Null, "forbidden"),
        (Method::POST, "/alerts/silences".into(), on_cluster, "not-found"),
        (
            Method::POST,
            cluster.path("/alerts/acknowledge"),
            json!({"ids": [open["items"][0]["id"]]}),
            "not-found",
        ),
    ] {
        outsider.send(method, &path, body).await?.problem(code)?;
    }

    paused["enabled"] = false.into();
    insider.send(Method::PUT, &rule.path(), paused).await?.success()?;
    rule.await_ended(&["ruleDisabled"]).await?;
    outsider.get("/alerts/history").await?.fits(&json!({"items": []}))
}
