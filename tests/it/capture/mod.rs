//! Captures on real brokers.

mod storing;
mod surviving;
mod tapping;

use anyhow::Result;
use brokerdeck_tests::api::Api;
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::{Value, json};

use crate::scene::Scene;

pub async fn name_role(api: &Api, role: &str) -> Result<()> {
    api.set("capture.interval-seconds", 1).await?;
    api.send(Method::PUT, "/settings/capture.broker-role", json!({"value": role})).await?.success().map(drop)
}

pub async fn scene(prefix: &'static str) -> Result<Scene> {
    let scene = Scene::start(prefix).await?;
    name_role(&scene.deck.api, "amq").await.map(|()| scene)
}

pub struct Capture {
    pub cluster: Cluster,
    /// Under the cluster.
    pub path: String,
}

impl Capture {
    /// Waits until its taps are drained.
    pub async fn start(cluster: &Cluster, request: Value) -> Result<Self> {
        let id = cluster.api.post(&cluster.path("/captures"), request).await?["id"].text()?.to_owned();
        let cluster = Cluster { api: cluster.api.clone(), id: cluster.id.clone() };
        let capture = Self { cluster, path: format!("/captures/{id}") };
        capture.shows(json!({"state": "running"})).await.map(|_| capture)
    }

    pub async fn shows(&self, pattern: Value) -> Result<Value> {
        self.cluster.await_fit(&self.path, pattern).await
    }

    pub async fn messages(&self) -> Result<Value> {
        Ok(self.cluster.get(&format!("{}/messages?limit=1000", self.path)).await?["items"].take())
    }

    pub async fn stop(&self) -> Result<Value> {
        self.cluster.api.post(&self.cluster.path(&format!("{}/stop", self.path)), json!({})).await
    }
}

async fn prefix(cluster: &Cluster) -> Result<String> {
    Ok(cluster.get("/captures").await?["prefix"].text()?.to_owned())
}

/// The addresses, queues and diverts under a prefix, as the broker itself lists them.
async fn names_under(broker: &Broker, prefix: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for attribute in ["AddressNames", "QueueNames", "DivertNames"] {
        let listed: Vec<String> = serde_json::from_value(broker.jolokia.attribute(attribute).await?)?;
        names.extend(listed.into_iter().filter(|name| name.starts_with(prefix)));
    }
    Ok(names)
}

async fn await_none_under(broker: &Broker, prefix: &str) -> Result<()> {
    wait::until("the taps to go", async || json!(names_under(broker, prefix).await?).fits(&json!([]))).await
}

/// What the broker applies to an address: its full policy, and what each role may do.
async fn settings_of(broker: &Broker, address: &str) -> Result<Value> {
    let read = async |operation| {
        let json = broker.jolokia.invoke(operation, json!([address])).await?;
        anyhow::Ok(serde_json::from_str::<Value>(json.text()?)?)
    };
    let (settings, roles) = (
        read("getAddressSettingsAsJSON(java.lang.String)").await?,
        read("getRolesAsJSON(java.lang.String)").await?,
    );
    let amq = roles.list()?.iter().find(|role| role["name"] == "amq").cloned();
    Ok(json!({"policy": settings["addressFullMessagePolicy"], "amq": amq}))
}
