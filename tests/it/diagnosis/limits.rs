use anyhow::Result;
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use serde_json::json;

use super::{await_end, await_finding, clinic, diagnosing, evidence};

fn kilobytes(count: usize) -> Vec<Message> {
    vec![Message::bytes(vec![7; 1024]); count]
}

/// Sends one by one until the broker refuses.
async fn overfill(broker: &Broker, queue: &Queue, count: usize) {
    assert!(broker.jolokia.send(queue, count).await.is_err(), "{} took them all", queue.name);
}

#[tokio::test]
async fn the_address_limit_the_page_limit_and_plain_paging_are_told_apart() -> Result<()> {
    let (broker, blocked, capped) =
        (clinic().await?, Queue::anycast("limit.blocked"), Queue::anycast("limit.capped"));
    let subscriptions = ["ticker", "archive", "audit"].map(|name| Queue::subscription("limit.prices", name));
    let small = json!({"maxSizeBytes": 20_480, "pageSizeBytes": 10_240});
    let with = |more: serde_json::Value| {
        serde_json::Value::from_iter(
            small
                .as_object()
                .into_iter()
                .chain(more.as_object())
                .flatten()
                .map(|(key, value)| (key.clone(), value.clone())),
        )
    };
    broker.jolokia.configure(&blocked.address, with(json!({"addressFullMessagePolicy": "BLOCK"}))).await?;
    broker
        .jolokia
        .configure(&capped.address, with(json!({"pageLimitBytes": 30_720, "pageFullMessagePolicy": "FAIL"})))
        .await?;
    broker.jolokia.configure("limit.prices", small.clone()).await?;
    broker
        .jolokia
        .stage([&blocked, &capped].into_iter().chain(&subscriptions).map(|queue| (queue.clone(), 0)))
        .await?;
    // A management send is not held back, so it can fill the address without waiting for credit.
    broker.jolokia.send(&blocked, 100).await?;
    broker.hold("limit-app", &blocked, 1).await?;
    overfill(broker, &capped, 500).await;
    for subscription in [&subscriptions[0], &subscriptions[2]] {
        let named_in_full = Queue::anycast(format!("limit.prices::{}", subscription.name));
        broker.subscribe(Protocol::Core, &subscription.name, &named_in_full, "").await?;
    }
    broker.produce(Protocol::Core, &subscriptions[1], &kilobytes(200)).await?;
    let (_deck, cluster) = diagnosing(&[&broker.url]).await?;

    let full = await_finding(&cluster, "addressLimit", "is held up by the consumer limit-app at").await?;
    full["summary"]
        .mentions("Producers to limit.blocked are blocked on clinic by its max-size-bytes, with ")?;
    full.fits(&json!({"severity": "critical", "remedy": {"action": {"kind": "closeSession"}}}))?;
    assert_eq!(evidence(&full, "max-size-bytes")?, "20.0 KiB");
    let one_incident =
        json!({"items": [{"id": full["id"]}, {"kind": "stalledConsumer", "partOf": full["id"]}]});
    cluster.await_fit("/findings?queue=limit.blocked", one_incident).await?;

    let pages = await_finding(
        &cluster,
        "pageLimit",
        "Producers to limit.capped are refused on clinic by its page-limit-bytes",
    )
    .await?;
    assert_eq!((evidence(&pages, "Used")?, evidence(&pages, "page-limit-bytes")?), ("40.0 KiB", "30.0 KiB"));
    let paging = await_finding(
        &cluster,
        "paging",
        "blocks no producer, because the subscription archive holds 200 messages and has no consumer",
    )
    .await?;
    paging.fits(&json!({"severity": "info", "address": "limit.prices"}))?;

    broker.release("limit-app").await?;
    broker.jolokia.drain(&blocked).await?;
    await_end(&cluster, &full).await
}

#[tokio::test]
async fn the_global_limit_and_a_full_disk_stop_a_node_and_a_restart_without_persistence_is_a_loss()
-> Result<()> {
    let mut broker = Broker::create_solo("cramped").await?;
    broker.edit(
        "broker.xml",
        "<persistence-enabled>true<",
        "<global-max-size>200000</global-max-size><persistence-enabled>false<",
    )?;
    broker.start().await?;
    let (hog, victim) = (Queue::anycast("hog"), Queue::anycast("victim"));
    broker
        .jolokia
        .configure("#", json!({"addressFullMessagePolicy": "FAIL", "maxDeliveryAttempts": -1}))
        .await?;
    broker.jolokia.stage([(hog.clone(), 0), (victim.clone(), 1)]).await?;
    overfill(&broker, &hog, 500).await;
    overfill(&broker, &victim, 1).await;
    let (_deck, cluster) = diagnosing(&[&broker.url]).await?;

    let global = await_finding(&cluster, "globalLimit", "used of 195.3 KiB: the queue hog holds").await?;
    assert!(evidence(&global, "Addresses that do not page")?.contains("victim"));
    await_finding(&cluster, "persistenceOff", "Persistence is off on cramped").await?;
    await_finding(&cluster, "endlessRedelivery", "addresses").await?;
    let held = broker.jolokia.depth(&hog).await?;

    broker.stop().await?;
    broker.edit(
        "broker.xml",
        "<persistence-enabled>false<",
        "<security-enabled>false</security-enabled><persistence-enabled>true<",
    )?;
    // Whatever this machine's disk holds is over the limit.
    broker.edit("broker.xml", "<max-disk-usage>100<", "<max-disk-usage>1<")?;
    broker.start().await?;
    let disk = await_finding(&cluster, "diskFull", "Producers are blocked on cramped, whose disk is").await?;
    assert_eq!((&disk["severity"], evidence(&disk, "max-disk-usage")?), (&json!("critical"), "1%"));
    await_finding(
        &cluster,
        "messagesLost",
        &format!("About {} messages of hog, victim were missing when cramped came back.", held + 1),
    )
    .await?;
    await_finding(&cluster, "securityOff", "cramped").await?;
    cluster.get("/losses?kind=restart").await?["items"].column("count")?.fits(&json!([1, held]))?;
    await_end(&cluster, &global).await
}
