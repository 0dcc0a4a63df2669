//! The Core client against real brokers, with the broker's own Java clients as the other end.

mod browsing;
mod interop;
mod sessions;

use anyhow::{Result, ensure};
use brokerdeck_core_client::{Content, Delivery, Limits, Message, Mode, Options, Session};
use brokerdeck_tests::broker::{Broker, PASSWORD, USERNAME};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::wait::PATIENCE;
use brokerdeck_tests::{clients, java};

fn options(broker: &Broker, mode: Mode) -> Options {
    Options {
        host: "127.0.0.1".into(),
        port: broker.ports().messaging.number,
        tls: None,
        credentials: Some((USERNAME.into(), PASSWORD.to_owned().into())),
        mode,
        limits: Limits { timeout: PATIENCE, ..Limits::default() },
    }
}

async fn connect(broker: &Broker) -> Result<Session> {
    Ok(Session::connect(&options(broker, Mode::AutoCommit)).await?)
}

fn text(queue: &Queue, body: &str) -> Message {
    Message::new(&queue.address, &Content::Text(Some(body.into())))
}

async fn browse_all(session: &mut Session, queue: &Queue, filter: Option<&str>) -> Result<Vec<Delivery>> {
    let mut browser = session.browse(&queue.name, filter).await?;
    let mut deliveries = Vec::new();
    while let Some(delivery) = browser.next().await? {
        deliveries.push(delivery);
    }
    browser.close().await?;
    Ok(deliveries)
}

fn texts(deliveries: &[Delivery]) -> Vec<String> {
    let text = |delivery: &Delivery| match delivery.message.content() {
        Content::Text(Some(text)) => text,
        _ => "not text".to_owned(),
    };
    deliveries.iter().map(text).collect()
}

/// Bytes that do not compress, and that `Peer.java` can make too.
fn noise(length: usize) -> Content {
    Content::Bytes(clients::noise(length).into())
}

/// Runs a task of `Peer.java`, and gives what it printed.
async fn java_peer(task: &str, broker: &Broker, queue: &Queue) -> Result<String> {
    let port = broker.ports().messaging.number.to_string();
    let arguments = [task, &port, USERNAME, PASSWORD, &queue.name];
    let mut peer = java::spawn("Peer", include_str!("Peer.java"), arguments).await?;
    ensure!(peer.exit_within(PATIENCE * 2).await?.success(), "{}", peer.tail());
    Ok(peer.stdout())
}
