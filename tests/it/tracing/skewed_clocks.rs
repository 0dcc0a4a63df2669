//! Calls between two nodes whose clocks are minutes apart.

use anyhow::Result;
use brokerdeck_tests::broker::{Broker, Role};
use brokerdeck_tests::clients::Protocol;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use chrono::{DateTime, TimeDelta, Utc};
use serde_json::json;

use super::Trace;
use crate::deck::Deck;

#[tokio::test]
async fn latency_and_deadlines_are_by_our_clock() -> Result<()> {
    let mut brokers =
        Broker::create_cluster([("slow", Role::Unreplicated), ("fast", Role::Unreplicated)]).await?;
    brokers[0].skew_clock(-20)?;
    brokers[1].skew_clock(15)?;
    Broker::start_cluster(&mut brokers).await?;
    let ([slow, fast], [ask, answer]) = (&brokers, ["ask", "answer"].map(Queue::anycast));
    for broker in &brokers {
        broker.jolokia.stage([(ask.clone(), 0), (answer.clone(), 0)]).await?;
        broker.jolokia.configure("#", json!({"redistributionDelay": 0})).await?;
    }
    let deck = Deck::start().await?;
    let request = json!({"requestAddress": "ask", "replyAddress": "answer", "deadlineMillis": 5000});
    let trace = Trace::start(&deck.watch(&[&slow.url, &fast.url]).await?, request).await?;

    for (requester, responder, completed) in [(slow, fast, 3), (fast, slow, 6)] {
        let began_at = Utc::now();
        responder.respond(Protocol::Core, "skewed", &ask).await?;
        requester.call(Protocol::Core, &ask, 3, json!({"replyQueue": "answer", "delay": 1000})).await?;
        let ended_at = Utc::now();
        responder.release("skewed").await?;
        trace.counts(json!({"completed": completed})).await?;
        let flow = trace.latest("COMPLETED").await?;
        flow.fits(&json!({"request": {"nodeName": requester.name}, "reply": {"nodeName": responder.name}}))?;
        let started_at: DateTime<Utc> = flow["startedAt"].text()?.parse()?;
        assert!((began_at..ended_at + TimeDelta::seconds(1)).contains(&started_at), "{flow}");
        assert!((Some(500)..Some(3000)).contains(&flow["latencyMillis"].as_i64()), "{flow}");
    }
    slow.call(Protocol::Core, &ask, 1, json!({"replyQueue": "answer", "wait": 1})).await?;
    trace.counts(json!({"completed": 6, "awaitingReply": 1})).await?;
    trace.counts(json!({"completed": 6, "timedOut": 1})).await.map(drop)
}
