//! The Core client against real brokers, with the broker's own Java clients as the other end.

mod browsing;
mod interop;
mod sessions;

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use brokerdeck_core_client::{Content, Delivery, Limits, Message, Mode, Options, Session};
use brokerdeck_tests::broker::{Broker, PASSWORD, SMALL_JVM, USERNAME, maven};
use brokerdeck_tests::guardian::scratch_dir;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::process::Process;
use brokerdeck_tests::wait::PATIENCE;
use nix::sys::signal::Signal;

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
    let step = |state: &u32| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
    let states = std::iter::successors(Some(1), step).skip(1);
    Content::Bytes(states.take(length).map(|state| (state >> 24) as u8).collect())
}

/// Runs a task of `Peer.java`, and gives what it printed.
async fn java_peer(task: &str, broker: &Broker, queue: &Queue) -> Result<String> {
    let dir = scratch_dir("peer")?;
    fs::write(dir.join("Peer.java"), include_str!("Peer.java"))?;
    let mut java = Command::new("java");
    java.current_dir(dir)
        .args(SMALL_JVM.split_whitespace())
        .args(["-Dfile.encoding=UTF-8", "-Dlog4j2.level=OFF", "--class-path"])
        .arg(maven::distribution().await?.join("lib/*"))
        .args([
            "Peer.java",
            task,
            &broker.ports().messaging.number.to_string(),
            USERNAME,
            PASSWORD,
            &queue.name,
        ]);
    let mut peer = Process::spawn("peer", &mut java, Signal::SIGKILL)?;
    ensure!(peer.exit_within(PATIENCE * 2).await?.success(), "{}", peer.tail());
    Ok(peer.stdout())
}
