//! Replies on a queue that requesters share.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::json::Json;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use super::Trace;
use crate::scene::Scene;

#[tokio::test]
async fn a_thousand_healthy_calls_across_two_nodes_all_complete() -> Result<()> {
    let (scene, west) = Scene::on_pair("trace.healthy").await?;
    let (ask, answer) = (scene.queue("ask", 0).await?, scene.queue("answer", 0).await?);
    west.jolokia.stage([(ask.clone(), 0), (answer.clone(), 0)]).await?;
    for broker in [scene.broker, west] {
        broker.jolokia.configure(&scene.name("#"), json!({"redistributionDelay": 0})).await?;
    }
    let trace =
        Trace::start(&scene.cluster, json!({"requestAddress": ask.name, "replyAddress": answer.name}))
            .await?;
    use Protocol::*;
    for (requester, responder, count, options) in [
        (Core, Core, 700, json!({})),
        (Core, Amqp, 50, json!({"ttl": 60_000})),
        (Amqp, Core, 50, json!({"correlate": true})),
        (Amqp, Amqp, 100, json!({})),
        (OpenWire, OpenWire, 50, json!({})),
        (OpenWire, Core, 50, json!({"correlate": true})),
    ] {
        let mut options: Value = options;
        options["replyQueue"] = json!(answer.name);
        west.respond(responder, "trace.healthy", &ask).await?;
        assert_eq!(scene.broker.call(requester, &ask, count, options).await?, count);
        west.release("trace.healthy").await?;
    }
    let total = trace.counts(json!({"completed": 1000})).await?;
    assert!(total["timeoutPercent"] == 0.0 && total["latency"]["p50"].as_i64() < Some(1000), "{total}");
    let flow = trace.latest("COMPLETED").await?;
    flow.fits(&json!({"inferred": false, "request": {"nodeName": "east"}, "reply": {"nodeName": "west"}, "replyBody": {"body": "pong"}}))?;
    assert_eq!(scene.deck.database.sql.query("SELECT FROM trace_sample", &[]).await?.len(), 20);
    Ok(())
}

#[tokio::test]
async fn each_failure_gets_its_state_a_late_reply_revises_one_and_an_alert_fires() -> Result<()> {
    let scene = Scene::start("trace.states").await?;
    let (broker, _) = (scene.broker, scene.dead_letter_queue().await?);
    let (ask, answer) = (scene.queue("ask", 0).await?, scene.queue("answer", 0).await?);
    let trace = Trace::start(
        &scene.cluster,
        json!({"requestAddress": ask.name, "replyAddress": answer.name, "deadlineMillis": 2500}),
    )
    .await?;
    let call = async |delay: i32| {
        broker
            .call(Protocol::Core, &ask, 1, json!({"replyQueue": answer.name, "delay": delay, "wait": 1}))
            .await
    };
    let condition =
        json!({"type": "threshold", "metric": "timeoutPercent", "comparison": "above", "value": 50});
    let rule =
        scene.deck.api.post("/alerts/rules", json!({"name": "Timeouts", "condition": condition})).await?;

    call(0).await?;
    broker.reject(&ask, 1).await?;
    trace.counts(json!({"awaitingReply": 1})).await?;
    trace.counts(json!({"timedOut": 1})).await?;
    trace.latest("TIMED_OUT").await?["reason"].mentions("dead-lettered to trace.states.dead")?;

    call(-1).await?;
    broker.receive(Protocol::Core, &ask, 1).await?;
    call(0).await?;
    broker
        .produce(
            Protocol::Core,
            &answer,
            &[Message::text("?").with("JMSCorrelationID", "string", "nobody's")],
        )
        .await?;
    broker
        .produce(
            Protocol::Core,
            &ask,
            &[Message::text("?").with("JMSReplyTo", "string", "queue://astray").with("delay", "int", -1)],
        )
        .await?;
    trace.counts(json!({"timedOut": 2, "responderDropped": 1, "orphanedReply": 1, "unknown": 1})).await?;
    trace.latest("TIMED_OUT").await?["reason"]
        .mentions("still waiting in trace.states.ask on sandbox, which has no consumer")?;
    trace
        .latest("RESPONDER_DROPPED")
        .await?
        .fits(&json!({"inferred": true, "requestBody": {"body": "ping"}}))?;
    trace.latest("UNKNOWN").await?["reason"].mentions("astray, which this expectation does not tap")?;

    broker.respond(Protocol::Core, "trace.states", &ask).await?;
    trace.counts(json!({"completed": 1, "late": 1, "timedOut": 1, "responderDropped": 1, "orphanedReply": 1, "unknown": 1})).await?;
    let missed = scene.cluster.get(&format!("{}/flows?missedDeadline=true", trace.path)).await?;
    missed["items"].fits(&json!([{"late": true}, {"state": "RESPONDER_DROPPED"}, {"state": "TIMED_OUT"}]))?;
    let all_time =
        format!("{}/summary?from=0001-01-01T00:00:00Z&to=9999-01-01T00:00:00Z&points=2", trace.path);
    let steps = json!({"steps": [{"counts": {"completed": 0}}, {"counts": {"completed": 1}}]});
    scene.cluster.get(&all_time).await?.fits(&steps)?;
    let revised = trace.latest("COMPLETED").await?;
    revised.fits(&json!({"revisedFrom": "TIMED_OUT", "timeline": [{"kind": "requested"}, {"kind": "deadline"}, {"kind": "replied"}]}))?;

    let alerts = format!("/alerts?ruleId={}", rule["id"].text()?);
    let firing = json!({"items": [{"state": "firing", "summary": "The timeout rate of trace.states.ask is 100%, above 50%."}]});
    brokerdeck_tests::wait::until("the alert", async || scene.deck.api.get(&alerts).await?.fits(&firing))
        .await?;
    let slow = json!({"name": "Slow", "condition": {"type": "threshold", "metric": "replyLatency", "comparison": "above", "value": 2500}});
    scene
        .deck
        .api
        .query("/alerts/preview", &[("definition", &slow.to_string())])
        .await?
        .mentions("The p95 reply latency of trace.states.ask is")?;
    let agent = scene.deck.api.with_token(&scene.deck.token(Value::Null).await?);
    let told = agent
        .tool(
            "trace",
            &json!({"cluster": scene.cluster.id, "expectation": ask.name, "state": "RESPONDER_DROPPED"}),
        )
        .await?;
    told.fits(&json!({"total": {"timeoutPercent": 100.0}, "items": [{"inferred": true}]}))?;
    broker.release("trace.states").await
}

#[tokio::test]
async fn an_open_flow_survives_a_takeover_and_is_timed_by_the_broker() -> Result<()> {
    let mut scene = Scene::start("trace.takeover").await?;
    let (ask, answer) = (scene.queue("ask", 0).await?, scene.queue("answer", 0).await?);
    let trace = Trace::start(
        &scene.cluster,
        json!({"requestAddress": ask.name, "replyAddress": answer.name, "deadlineMillis": 60_000}),
    )
    .await?;
    scene.broker.call(Protocol::Core, &ask, 1, json!({"replyQueue": answer.name, "wait": 1})).await?;
    trace.counts(json!({"awaitingReply": 1})).await?;

    scene.deck.server.process.end(Signal::SIGKILL).await?;
    scene.broker.respond(Protocol::Core, "trace.takeover", &ask).await?;
    scene.broker.receive(Protocol::Core, &answer, 1).await?;
    let answered_by = chrono::Utc::now();
    scene.deck.restart().await?;
    let trace = Trace { cluster: Cluster { api: scene.deck.api.clone(), ..trace.cluster }, ..trace };
    trace.counts(json!({"completed": 1})).await?;
    assert!(
        trace.latest("COMPLETED").await?["reply"]["at"].text()?.parse::<chrono::DateTime<chrono::Utc>>()?
            <= answered_by
    );
    scene.broker.release("trace.takeover").await
}

#[tokio::test]
async fn without_taps_browsing_gives_a_labelled_sample() -> Result<()> {
    let scene = Scene::start("trace.sample").await?;
    let ask = scene.queue("ask", 0).await?;
    scene.broker.call(Protocol::Core, &ask, 2, json!({"wait": 20})).await?;
    let request = json!({"requestAddress": ask.name, "deadlineMillis": 1, "taps": false});
    let created = scene.deck.api.post(&scene.cluster.path("/expectations"), request).await?;
    created.fits(&json!({"capture": null}))?;
    let sample = scene.cluster.get(&format!("/expectations/{}/sample", created["id"].text()?)).await?;
    sample.fits(&json!({"waitingCount": 2, "items": [{"overdue": true}, {"overdue": true}]}))?;
    sample["notice"].mentions("sample from browsing")
}
