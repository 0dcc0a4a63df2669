//! Two API nodes and two workers on a PostgreSQL of their own, watching one broker through a proxy.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::ports::Port;
use brokerdeck_tests::postgres::{Database, Postgres};
use brokerdeck_tests::proxy::Proxy;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch, Server};
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;

use super::load::Load;
use crate::capture::name_role;
use crate::deck::{CALLS_PER_SECOND, poll_fast, show_log, watch};
use crate::shared_brokers::sandbox;

pub struct Installation {
    pub api_nodes: [Member; 2],
    pub workers: [Member; 2],
    /// Through the second API node.
    pub cluster: Cluster,
    pub proxy: Proxy,
    pub database: Database,
    pub postgres: Postgres,
}

/// A process that comes back on the same port.
pub struct Member {
    pub server: Server,
    launch: Launch,
    _port: Port,
}

impl Member {
    async fn start(database: &Database, role: &str) -> Result<Self> {
        let port = Port::reserve()?;
        let mut launch =
            Launch::on(database, role)?.env("BROKERDECK_LISTEN", format!("127.0.0.1:{}", port.number));
        Ok(Self { server: launch.start().await?, launch, _port: port })
    }

    pub async fn restart(&mut self, signal: Signal) -> Result<()> {
        let status = self.server.process.end(signal).await?;
        ensure!(signal == Signal::SIGKILL || status.success(), "{}", self.server.process.tail());
        self.server = self.launch.start().await?;
        Ok(())
    }
}

impl Installation {
    pub async fn under_load(prefix: &str) -> Result<(Self, Load)> {
        let (broker, postgres) = tokio::try_join!(sandbox(), Postgres::start(None))?;
        let (database, proxy) = (Database::on(&postgres).await?, Proxy::to(broker).await?);
        let start = async |role| Member::start(&database, role).await;
        let (one, other, first, second) =
            tokio::try_join!(start("api"), start("api"), start("worker"), start("worker"))?;
        let api = Api::sign_in(&other.server.url, ADMIN_PASSWORD).await?;
        poll_fast(&api).await?;
        api.set(CALLS_PER_SECOND, 100).await?;
        name_role(&api, "amq").await?;
        let cluster = watch(&api, registration(prefix, &[&proxy.url])).await?;
        let load = Load::start(prefix, broker, &cluster, &one.server.url).await?;
        Ok((
            Self { api_nodes: [one, other], workers: [first, second], cluster, proxy, database, postgres },
            load,
        ))
    }

    /// Their places in `workers`.
    pub async fn owner_and_other(&self) -> Result<(usize, usize)> {
        let claim = self.database.sql.query_one("SELECT address FROM cluster_claim", &[]).await?;
        let owns = |worker: &Member| claim.get::<_, Option<&str>>(0) == Some(&worker.server.url);
        let owner = self.workers.iter().position(owns).context("nobody owns it")?;
        Ok((owner, 1 - owner))
    }

    pub async fn await_owner(&self, place: usize, limit: Duration) -> Result<()> {
        wait::within(limit, "the takeover", async || {
            ensure!(self.owner_and_other().await?.0 == place, "it has not moved");
            Ok(())
        })
        .await
    }
}

impl Drop for Installation {
    fn drop(&mut self) {
        self.api_nodes.iter().chain(&self.workers).for_each(|member| show_log(&member.server));
    }
}
