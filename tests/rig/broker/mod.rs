//! Real Artemis brokers on loopback.
//!
//! A broker is first created, so that its files can be edited, and then started. It keeps its
//! ports and its journal across restarts.

mod embedded;
mod host;
mod instance;
pub mod maven;
mod release;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use nix::sys::signal::Signal;

pub use self::instance::Role;
pub use self::release::Release;
use crate::jolokia::Jolokia;
use crate::ports::BrokerPorts;
use crate::process::Process;
use crate::wait;

pub const USERNAME: &str = "operator";
/// Unlike any other text, so that a test can search logs and tables for it.
pub const PASSWORD: &str = "rig-broker-password";

/// Starts small and uses only the quick compiler. The heap may grow: 10,000 queues need over 512 MB.
pub const SMALL_JVM: &str = "-Xms48M -Xmx2G -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData";

pub struct Broker {
    pub name: String,
    /// Where an operator would point Brokerdeck.
    pub url: String,
    /// The rig's own way in, for staging data and checking what the broker really holds.
    pub jolokia: Jolokia,
    role: Role,
    dir: PathBuf,
    command: Command,
    process: Option<Process>,
    ports: BrokerPorts,
}

impl Broker {
    /// A running broker that belongs to no cluster.
    pub async fn solo(name: &str) -> Result<Self> {
        let mut broker = Self::create_solo(name).await?;
        broker.start().await?;
        Ok(broker)
    }

    pub async fn create_solo(name: &str) -> Result<Self> {
        Self::create(name, Release::chosen()?, Role::Unreplicated, BrokerPorts::reserve()?, &[]).await
    }

    /// A running cluster, with every backup in sync and every node known to the first member.
    pub async fn cluster<const N: usize>(members: [(&str, Role); N]) -> Result<[Self; N]> {
        let mut brokers = Self::create_cluster(members).await?;
        Self::start_cluster(&mut brokers).await?;
        Ok(brokers)
    }

    pub async fn create_cluster<const N: usize>(members: [(&str, Role); N]) -> Result<[Self; N]> {
        let ports = members.iter().map(|_| BrokerPorts::reserve()).collect::<Result<Vec<_>>>()?;
        let everyone: Vec<_> = ports.iter().map(|ports| ports.messaging.number).collect();
        let creations = members.into_iter().zip(ports).map(async |((name, role), ports)| {
            let peers: Vec<_> =
                everyone.iter().copied().filter(|&port| port != ports.messaging.number).collect();
            Self::create(name, Release::chosen()?, role, ports, &peers).await
        });
        try_join_all(creations).await?.try_into().ok().context("one broker for each member")
    }

    pub async fn start_cluster(brokers: &mut [Self]) -> Result<()> {
        try_join_all(brokers.iter_mut().map(Self::start)).await?;
        for backup in brokers.iter().filter(|broker| broker.role == Role::Backup) {
            backup.await_flag("ReplicaSync").await?;
        }
        let nodes = brokers.iter().filter(|broker| broker.role != Role::Backup).count();
        let first = brokers.first().context("a cluster needs a member")?;
        wait::until("the cluster to form", async || {
            let known = first.jolokia.topology().await?;
            ensure!(known.len() == nodes, "{} knows {known:?}", first.name);
            Ok(())
        })
        .await
    }

    /// Starts the process, and waits until it can be managed.
    pub async fn start(&mut self) -> Result<()> {
        let flag = if self.role == Role::Backup { "Started" } else { "Active" };
        let process = self.process.insert(Process::spawn(&self.name, &mut self.command, Signal::SIGKILL)?);
        process.ready(async |_| self.jolokia.require_flag(flag).await).await
    }

    /// Ends the process without warning, as a power cut would.
    pub fn kill(&mut self) {
        self.process = None;
    }

    /// Kills the broker and deletes its journal, so that it starts next as a new node.
    pub fn wipe(&mut self) -> Result<()> {
        self.kill();
        Ok(std::fs::remove_dir_all(self.dir.join("data"))?)
    }

    /// Shuts the broker down in good order.
    pub async fn stop(&mut self) -> Result<()> {
        self.process.take().context("the broker is not running")?.end(Signal::SIGTERM).await.map(drop)
    }

    /// Waits until a boolean attribute of the broker, such as `Active`, is true.
    pub async fn await_flag(&self, attribute: &str) -> Result<()> {
        let what = format!("{attribute} on {}", self.name);
        wait::until(&what, async || self.jolokia.require_flag(attribute).await).await
    }

    pub fn pid(&self) -> Option<i32> {
        self.process.as_ref().map(|process| process.pid().as_raw())
    }

    pub fn ports(&self) -> &BrokerPorts {
        &self.ports
    }

    pub fn messaging_url(&self) -> String {
        messaging_url(self.ports.messaging.number)
    }
}

fn messaging_url(port: u16) -> String {
    format!("tcp://127.0.0.1:{port}")
}
