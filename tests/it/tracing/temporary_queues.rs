//! Replies on each requester's own queue, which only the broker's notifications show.

use anyhow::Result;
use brokerdeck_tests::broker::{Broker, Release};
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use serde_json::json;

use super::Trace;
use crate::deck::Deck;
use crate::scene::Scene;

async fn thousand_healthy_calls(broker: &Broker, ask: &Queue) -> Result<()> {
    broker.respond(Protocol::Core, &ask.name, ask).await?;
    for (protocol, count, per_queue) in [
        (Protocol::Core, 600, 600),
        (Protocol::Core, 200, 1),
        (Protocol::Amqp, 100, 10),
        (Protocol::OpenWire, 100, 10),
    ] {
        assert_eq!(broker.call(protocol, ask, count, json!({"perQueue": per_queue})).await?, count);
    }
    Ok(())
}

#[tokio::test]
async fn on_a_stock_broker_healthy_calls_are_unknown_and_the_fix_that_is_shown_makes_every_state_visible()
-> Result<()> {
    let scene = Scene::start("trace.stock").await?;
    let ask = scene.queue("ask", 0).await?;
    let request = json!({"requestAddress": ask.name, "deadlineMillis": 3000});
    let trace = Trace::start(&scene.cluster, request.clone()).await?;
    thousand_healthy_calls(scene.broker, &ask).await?;
    trace.counts(json!({"unknown": 1000})).await?;
    let remedy = trace.latest("UNKNOWN").await?["remedy"].take();
    remedy["advice"].mentions("broker-wide lock")?;
    scene.cluster.get(&trace.path).await?["obstacles"].fits(&json!([remedy]))?;
    // A queue that is still there, and has never had a message, shows a failure without any plugin.
    tokio::select! {
        counted = trace.counts(json!({"unknown": 1000, "responderDropped": 1})) => counted?,
        ended = scene.broker.call(Protocol::Core, &ask, 1, json!({"delay": -1, "wait": 30_000})) => anyhow::bail!("{ended:?}"),
    };
    scene.broker.release(&ask.name).await?;

    let (mut broker, deck) = tokio::try_join!(Broker::create_solo("announcing"), Deck::start())?;
    broker.add_core_xml(remedy["fix"]["snippet"].text()?)?;
    broker.start().await?;
    broker.jolokia.stage([(ask.clone(), 0)]).await?;
    let trace = Trace::start(&deck.watch(&[&broker.url]).await?, request).await?;
    thousand_healthy_calls(&broker, &ask).await?;
    trace.counts(json!({"completed": 1000})).await?;
    let flow = trace.latest("COMPLETED").await?;
    flow.fits(&json!({"inferred": true, "timeline": [{"kind": "requested"}, {"kind": "delivered"}, {"kind": "replied"}]}))?;

    let call = async |options| broker.call(Protocol::Core, &ask, 1, options).await;
    tokio::try_join!(
        call(json!({"delay": -1, "wait": 200})),
        call(json!({"delay": -1, "wait": 1000, "ttl": 1000}))
    )?;
    broker.release(&ask.name).await?;
    tokio::try_join!(call(json!({"wait": 3500})), async {
        let waiting = json!({"items": [{"reply": null, "leftAt": null}]});
        trace.cluster.await_fit(&format!("{}/flows?state=AWAITING_REPLY&limit=1", trace.path), waiting).await
    })?;
    trace.counts(json!({"completed": 1000, "orphaned": 1, "responderDropped": 1, "timedOut": 1})).await?;
    trace.latest("ORPHANED").await?["timeline"][2].fits(&json!({"kind": "requesterLeft"}))?;
    trace.cluster.get(&trace.path).await?.fits(&json!({"obstacles": []}))?;

    // The second of three calls on one queue is dropped, so the third's reply could answer either.
    broker.respond(Protocol::Core, &ask.name, &ask).await?;
    assert_eq!(broker.call(Protocol::Core, &ask, 3, json!({"drop": 1, "wait": 1000})).await?, 2);
    trace.counts(json!({"completed": 1002, "orphaned": 2, "responderDropped": 1, "timedOut": 1})).await?;
    trace.cluster.get(&format!("{}/flows?limit=3", trace.path)).await?["items"].fits(&json!([
        {"state": "ORPHANED", "ambiguous": true},
        {"state": "COMPLETED", "ambiguous": true, "inferred": true},
        {"state": "COMPLETED", "ambiguous": false},
    ]))?;
    broker.release(&ask.name).await?;
    a_wildcard_divert_would_see_such_replies_but_lose_messages(&broker).await
}

/// Why the one other way to see them is not used.
async fn a_wildcard_divert_would_see_such_replies_but_lose_messages(broker: &Broker) -> Result<()> {
    let (ask, copies, unattended) = (
        Queue::anycast("wild.ask"),
        Queue::subscription("wild.copies", "wild.copies"),
        Queue::subscription("news", "none"),
    );
    broker.jolokia.stage([(ask.clone(), 0), (copies.clone(), 0)]).await?;
    broker.jolokia.configure("news", json!({"sendToDLAOnNoRoute": true})).await?;
    broker.produce(Protocol::Core, &unattended, &[Message::text("kept")]).await?;
    broker.jolokia.await_depths(&[(&Queue::anycast("DLQ"), 1)]).await?;

    let text = "java.lang.String";
    let divert = json!([
        "wild",
        "wild",
        "*",
        copies.address,
        false,
        "JMSCorrelationID IS NOT NULL",
        null,
        "MULTICAST"
    ]);
    broker
        .jolokia
        .invoke(&format!("createDivert({text},{text},{text},{text},boolean,{text},{text},{text})"), divert)
        .await?;
    broker.produce(Protocol::Core, &unattended, &[Message::text("lost")]).await?;
    broker.respond(Protocol::Core, "wild", &ask).await?;
    broker.call(Protocol::Core, &ask, 3, json!({"perQueue": 1})).await?;
    // The newest release does not count a divert whose filter the message fails.
    let kept = if Release::chosen()? < Release::NEWEST { 1 } else { 2 };
    broker.jolokia.await_depths(&[(&copies, 3), (&Queue::anycast("DLQ"), kept)]).await?;
    broker.release("wild").await
}
