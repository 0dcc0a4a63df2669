//! What Brokerdeck costs a broker, counted by a proxy in front of it.

use std::time::{Duration, Instant};

use anyhow::Result;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::Proxy;
use futures_util::future::{join_all, try_join_all};
use serde_json::json;

use crate::deck::{
    BUSY_INTERVAL, CALLS_PER_SECOND, Deck, HA_POLL, LISTING, NEVER, SMALL_NODE_QUEUES, SWEEP_INTERVAL,
    await_listening,
};
use crate::shared_brokers::frozen;

#[tokio::test]
async fn a_tick_is_one_call_and_the_broker_is_looked_up_once() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::with(&[(SMALL_NODE_QUEUES, 0)]).await?);
    await_listening(&deck.watch(&[&proxy.url]).await?).await?;
    let (already, start) = (proxy.calls().len(), Instant::now());
    proxy.await_calls(LISTING, 4).await?;

    let calls = proxy.calls().split_off(already);
    let count = |marker| calls.iter().filter(|call| call.body.contains(marker)).count();
    let ticks = start.elapsed().as_secs() as usize + 2;
    assert!(count(LISTING) <= ticks && count(HA_POLL) <= ticks, "in {ticks} ticks: {calls:#?}");
    assert_eq!(count(LISTING) + count(HA_POLL), calls.len(), "{calls:#?}");
    assert_eq!(count(r#""search""#), 0);
    Ok(())
}

#[tokio::test]
async fn ten_viewers_cost_the_broker_what_one_does() -> Result<()> {
    let proxy = Proxy::to(frozen().await?).await?;
    let deck = Deck::with(&[(BUSY_INTERVAL, NEVER), (SWEEP_INTERVAL, NEVER)]).await?;
    let cluster = deck.watch(&[&proxy.url]).await?;
    await_listening(&cluster).await?;
    let beyond_polling = || proxy.calls().iter().filter(|call| !call.body.contains(HA_POLL)).count();
    let before = beyond_polling();

    let screens = ["", "/queues", "/queues?q=orders", "/topology", "/capabilities"];
    try_join_all(screens.repeat(10).into_iter().map(|screen| cluster.get(screen))).await?;
    assert_eq!(beyond_polling(), before, "stored figures need no call");

    let orders = Queue::anycast("orders");
    for answer in try_join_all((0..10).map(|_| cluster.live(&orders))).await? {
        answer.fits(&json!({"nodes": [{"queue": {"messageCount": 40}}]}))?;
    }
    assert_eq!(beyond_polling(), before + 1, "ten live reads share one call");
    Ok(())
}

#[tokio::test]
async fn the_call_ceiling_holds_under_demand_and_ha_polls_go_first() -> Result<()> {
    const CEILING: usize = 3;
    let proxy = Proxy::to(frozen().await?).await?;
    let deck = Deck::with(&[(CALLS_PER_SECOND, CEILING as u64)]).await?;
    let cluster = deck.watch(&[&proxy.url]).await?;
    let already = proxy.calls().len();

    // Different queues, so that no answer can be shared. Some reads may be turned away.
    let queues: Vec<_> = (0..20).map(|number| Queue::anycast(format!("absent-{number}"))).collect();
    let (_, polled) =
        tokio::join!(join_all(queues.iter().map(|queue| cluster.live(queue))), proxy.await_calls(HA_POLL, 6));
    polled?;

    let calls = proxy.calls().split_off(already);
    let span = |first: Instant, last: Instant| last.duration_since(first);
    assert!(calls.iter().filter(|call| call.body.contains("absent-")).count() >= CEILING, "there was demand");
    // Calls are timed on arrival, and a busy machine can bunch them a little.
    for run in calls.windows(3 * CEILING + 1) {
        let took = span(run[0].arrived, run[3 * CEILING].arrived);
        assert!(took > Duration::from_millis(2_500), "three seconds' worth of calls came in {took:?}");
    }
    let polls: Vec<_> = calls.iter().filter(|call| call.body.contains(HA_POLL)).collect();
    let longest_gap = polls.windows(2).map(|pair| span(pair[0].arrived, pair[1].arrived)).max().unwrap();
    assert!(longest_gap < Duration::from_secs(3), "an HA poll waited {longest_gap:?}");
    Ok(())
}
