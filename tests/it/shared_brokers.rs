//! Brokers that start once for all the tests. A test that breaks a broker starts its own.

use anyhow::Result;
use brokerdeck_tests::broker::{Broker, Role};
use brokerdeck_tests::certificates::Authority;
use brokerdeck_tests::jolokia::Queue;
use tokio::sync::OnceCell;

/// What [`frozen`] holds besides the stock `DLQ` and `ExpiryQueue`, and its two subscriptions.
const CONTENTS: [(&str, usize); 6] =
    [("orders", 40), ("Orders.EU", 7), ("invoices", 7), ("refunds", 7), ("100%_done", 1), ("idle", 0)];

/// A broker called `frozen` whose queues never change. It holds 74 messages in 10 queues.
pub async fn frozen() -> Result<&'static Broker> {
    static BROKER: OnceCell<Broker> = OnceCell::const_new();
    BROKER
        .get_or_try_init(async || {
            let broker = Broker::solo("frozen").await?;
            // Only some releases make this one, and the counts should be the same on all.
            let mqtt_sessions = Queue::anycast("$sys.mqtt.sessions");
            if broker.jolokia.depth(&mqtt_sessions).await.is_ok() {
                broker.jolokia.destroy(&mqtt_sessions).await?;
            }
            broker.jolokia.stage(CONTENTS.map(|(name, depth)| (Queue::anycast(name), depth))).await?;
            let subscriptions = [("archive", 12), ("ticker", 0)];
            broker
                .jolokia
                .stage(subscriptions.map(|(name, depth)| (Queue::subscription("prices", name), depth)))
                .await?;
            broker.jolokia.pause(&Queue::anycast("refunds")).await?;
            Ok(broker)
        })
        .await
}

/// A broker with the queues `q00000` to `q09999`. The last holds 50 messages, and every twentieth one.
pub async fn large() -> Result<&'static Broker> {
    static BROKER: OnceCell<Broker> = OnceCell::const_new();
    BROKER
        .get_or_try_init(async || {
            let broker = Broker::solo("large").await?;
            let depth = |number| if number == 9_999 { 50 } else { usize::from(number % 20 == 0) };
            let queues = (0..10_000).map(|number| (Queue::anycast(format!("q{number:05}")), depth(number)));
            broker.jolokia.stage(queues).await?;
            Ok(broker)
        })
        .await
}

/// A broker called `sandbox` on which any test may create and change queues with names of its own.
pub async fn sandbox() -> Result<&'static Broker> {
    static BROKER: OnceCell<Broker> = OnceCell::const_new();
    BROKER.get_or_try_init(async || Broker::solo("sandbox").await).await
}

/// A new queue on [`sandbox`].
pub async fn sandbox_queue(name: &str, depth: usize) -> Result<(&'static Broker, Queue)> {
    let (broker, queue) = (sandbox().await?, Queue::anycast(name));
    broker.jolokia.stage([(queue.clone(), depth)]).await?;
    Ok((broker, queue))
}

/// Two clustered nodes, on which any test may create and change queues with names of its own.
pub struct Pair {
    /// It also takes Core over TLS, and knows [`COURIER`].
    pub east: Broker,
    /// Its heap is 256 MiB.
    pub west: Broker,
    pub tls_port: u16,
    /// The authority behind that port's certificate, in PEM.
    pub authority: String,
}

/// A user and password.
pub const COURIER: (&str, &str) = ("courier", "rig-courier-password");

pub async fn pair() -> Result<&'static Pair> {
    static PAIR: OnceCell<Pair> = OnceCell::const_new();
    PAIR.get_or_try_init(async || {
        let members = [("east", Role::Unreplicated), ("west", Role::Unreplicated)];
        let (mut brokers, authority) = (Broker::create_cluster(members).await?, Authority::new()?);
        let tls_port = brokers[0].add_core_tls(authority.issue()?)?;
        brokers[0].add_user(COURIER.0, COURIER.1)?;
        brokers[1].limit_heap(256);
        Broker::start_cluster(&mut brokers).await?;
        let [east, west] = brokers;
        Ok(Pair { east, west, tls_port, authority: authority.certificate() })
    })
    .await
}
