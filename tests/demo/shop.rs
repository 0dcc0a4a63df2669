//! The demo's story: an online shop whose warehouse cannot keep up.

use anyhow::{Result, ensure};
use brokerdeck_tests::broker::{Broker, PASSWORD, USERNAME};
use brokerdeck_tests::java;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::process::Process;

/// Starts deepest and grows fastest.
pub const BACKLOG: &str = "orders.fulfilment";
const PAUSED: &str = "billing.invoices";
/// Its consumer rejects everything, which fills the dead-letter queue.
const POISONED: &str = "payments.refunds";
/// Has producers, but its consumer is gone.
const ABANDONED: &str = "reports.nightly-export";

/// Its responder is sometimes slow, and sometimes never answers.
pub const QUOTES: [&str; 2] = ["shipping.quote", "shipping.quote-replies"];

const TOPIC: &str = "catalog.updates";
const ATTENDED_SUBSCRIPTIONS: [&str; 2] = ["search-indexer", "cache-warmer"];
const UNATTENDED_SUBSCRIPTION: &str = "analytics-archive";
const AMQP_SERVICES: [&str; 2] = ["mailer", "risk-engine"];

/// Queue, producer, consumer, and messages a minute. The consumers keep up.
const HEALTHY: [(&str, &str, &str, u32); 10] = [
    ("orders.placed", "checkout", "order-service", 240),
    ("orders.cancelled", "storefront", "order-service", 12),
    ("payments.authorise", "checkout", "payment-gateway", 180),
    ("payments.capture", "order-service", "payment-gateway", 120),
    ("inventory.reserve", "order-service", "stock-keeper", 150),
    ("shipping.labels", "warehouse", "carrier-link", 60),
    ("shipping.tracking", "carrier-link", "storefront", 90),
    ("notifications.email", "order-service", "mailer", 120),
    ("notifications.sms", "carrier-link", "texter", 30),
    ("fraud.screening", "checkout", "risk-engine", 60),
];

/// Queues with no clients, and what was left on them.
const QUIET: [(&str, usize); 16] = [
    ("billing.credit-notes", 0),
    ("billing.dunning", 7),
    ("customers.erasure-requests", 2),
    ("customers.sign-ups", 0),
    ("fraud.manual-review", 23),
    ("inventory.recount", 0),
    ("inventory.restock", 0),
    ("loyalty.points", 0),
    ("notifications.push", 0),
    ("orders.amended", 0),
    ("payments.chargebacks", 4),
    ("returns.inspected", 0),
    ("returns.requested", 11),
    ("reviews.moderation", 38),
    ("shipping.customs", 0),
    ("suppliers.price-lists", 0),
];

/// Creates the shop's queues on both live nodes, and starts its clients.
pub async fn open(east: &Broker, west: &Broker) -> Result<Process> {
    for node in [east, west] {
        let busy =
            HEALTHY.iter().map(|flow| flow.0).chain([BACKLOG, PAUSED, POISONED, ABANDONED]).chain(QUOTES);
        let subscriptions = ATTENDED_SUBSCRIPTIONS.into_iter().chain([UNATTENDED_SUBSCRIPTION]);
        let queues =
            busy.map(Queue::anycast).chain(subscriptions.map(|name| Queue::subscription(TOPIC, name)));
        node.jolokia.stage(queues.map(|queue| (queue, 0))).await?;
        node.jolokia.pause(&Queue::anycast(PAUSED)).await?;
        node.jolokia.divert("tell-the-customer", "orders.cancelled", "notifications.email").await?;
    }
    east.jolokia.stage(QUIET.map(|(name, depth)| (Queue::anycast(name), depth))).await?;
    // Not every queue is on every node.
    west.jolokia.stage(QUIET.iter().step_by(2).map(|(name, _)| (Queue::anycast(*name), 0))).await?;
    start_clients(clients(east, west)).await
}

fn clients(east: &Broker, west: &Broker) -> Vec<String> {
    let mut clients = Vec::new();
    let mut add = |kind, node: &Broker, service, destination: &str, per_minute: u32, head_start: u32| {
        let scheme = if AMQP_SERVICES.contains(&service) { "amqp" } else { "tcp" };
        let (url, id) = (node.messaging_url().replace("tcp", scheme), format!("{service}-{}", clients.len()));
        clients.push(format!("{kind} {url} {id} {destination} {per_minute} {head_start}"));
    };
    for (index, (queue, producer, consumer, rate)) in HEALTHY.into_iter().enumerate() {
        add("send", [east, west][index % 2], producer, queue, rate, 0);
        add("consume", east, consumer, queue, rate, 0);
        add("consume", west, consumer, queue, rate, 0);
    }
    for (node, head_start) in [(east, 2_600), (west, 1_500)] {
        add("send", node, "order-service", BACKLOG, 150, head_start);
    }
    for node in [east, west] {
        add("consume", node, "warehouse", BACKLOG, 60, 0);
    }
    add("send", east, "order-service", PAUSED, 20, 340);
    add("consume", east, "invoicer", PAUSED, 60, 0);
    add("send", west, "storefront", POISONED, 3, 17);
    add("reject", west, "payment-gateway", POISONED, 30, 0);
    add("send", west, "scheduler", ABANDONED, 2, 96);
    add("answer", west, "carrier-link", QUOTES[0], 6000, 0);
    add("consume", east, "checkout", QUOTES[1], 6000, 0);
    add("ask", east, "checkout", QUOTES[0], 90, 0);
    add("publish", east, "catalog", TOPIC, 30, 60);
    for subscription in ATTENDED_SUBSCRIPTIONS {
        add("consume", east, subscription, &format!("{TOPIC}::{subscription}"), 240, 0);
        add("consume", west, subscription, &format!("{TOPIC}::{subscription}"), 240, 0);
    }
    clients
}

async fn start_clients(clients: Vec<String>) -> Result<Process> {
    let arguments = [USERNAME, PASSWORD].into_iter().chain(clients.iter().map(String::as_str));
    let mut traffic = java::spawn("Traffic", include_str!("Traffic.java"), arguments).await?;
    traffic
        .ready(async |traffic| {
            ensure!(traffic.stdout().contains("flowing"), "its clients are still connecting");
            Ok(())
        })
        .await?;
    Ok(traffic)
}
