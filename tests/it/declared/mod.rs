//! Clusters that come from the clusters file, and the discovery of their brokers.

mod dns;
mod file;
mod kubernetes;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::broker::{Broker, PASSWORD, USERNAME};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::guardian::scratch_dir;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use brokerdeck_tests::wait;
use serde_json::Value;
use tokio::sync::OnceCell;

use crate::deck::{Deck, poll_fast};

/// Two brokers with the name that the operator gives every one. The first holds 100 `orders`, the second none.
async fn twins() -> Result<&'static [Broker; 2]> {
    static TWINS: OnceCell<[Broker; 2]> = OnceCell::const_new();
    TWINS
        .get_or_try_init(async || {
            let (full, empty) = tokio::try_join!(Broker::solo("amq-broker"), Broker::solo("amq-broker"))?;
            full.jolokia.stage([(Queue::anycast("orders"), 100)]).await?;
            Ok([full, empty])
        })
        .await
}

struct ClustersFile(PathBuf);

impl ClustersFile {
    fn new(yaml: &str) -> Result<Self> {
        let file = Self(scratch_dir("declared")?.join("clusters.yaml"));
        file.put("password", PASSWORD)?;
        file.save(yaml).map(|()| file)
    }

    fn save(&self, yaml: &str) -> Result<()> {
        self.put("clusters.yaml", yaml)
    }

    /// Swaps a file beside it, as Kubernetes does.
    fn put(&self, name: &str, text: &str) -> Result<()> {
        fs::write(self.0.with_file_name("next"), text)?;
        Ok(fs::rename(self.0.with_file_name("next"), self.0.with_file_name(name))?)
    }

    async fn serve(&self, flags: impl FnOnce(Launch) -> Launch) -> Result<Deck> {
        let database = Database::create().await?;
        let server = flags(Launch::on(&database, "serve")?.flag("--clusters-file", &self.0)).start().await?;
        let api = Api::sign_in(&server.url, ADMIN_PASSWORD).await?;
        poll_fast(&api).await?;
        Ok(Deck { api, server, database })
    }
}

/// An entry of `clusters`, with the rig's login. `source` is such as `urls: host`.
fn entry(name: &str, source: &str) -> String {
    format!("  - name: {name}\n    {source}\n    username: {USERNAME}\n    passwordFile: password\n")
}

/// Waits until the cluster's line in the overview fits `pattern`.
async fn await_cluster(api: &Api, name: &str, pattern: Value) -> Result<Cluster> {
    wait::until(name, async || {
        let overview = api.get("/clusters").await?;
        let line = overview["items"].list()?.iter().find(|line| line["name"] == name);
        let line = line.with_context(|| format!("it is not in {overview}"))?;
        line.fits(&pattern)?;
        Ok(Cluster { api: api.clone(), id: line["id"].text()?.to_owned() })
    })
    .await
}

async fn await_file_mention(api: &Api, words: &str) -> Result<()> {
    wait::until("the file's status", async || api.get("/status").await?["clustersFile"].mentions(words)).await
}
