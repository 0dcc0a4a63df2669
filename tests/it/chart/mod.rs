//! The Helm chart, installed on a real API server.

mod installing;
mod kubelet;
mod network;
mod refusals;
mod rights;
mod running;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::kubernetes::Namespace;
use serde_json::{Value, json};

const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../helm");
/// A flag for Helm.
const EVERYTHING: &str = concat!("--values=", env!("CARGO_MANIFEST_DIR"), "/it/chart/everything.yaml");
const TRIAL: &str = "--set=database.bundled.enabled=true";

/// A release called `brokerdeck`, in a namespace that enforces restricted Pod Security.
struct Release {
    namespace: Namespace,
}

impl Release {
    async fn prepare() -> Result<Self> {
        let namespace = Namespace::create().await?;
        let labels = json!({"pod-security.kubernetes.io/enforce": "restricted"});
        let metadata = json!({"name": namespace.name, "labels": labels});
        namespace.apply(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})).await?;
        Ok(Self { namespace })
    }

    /// Ready for [`EVERYTHING`].
    async fn beside_prometheus_operator() -> Result<Self> {
        let release = Self::prepare().await?;
        for kind in ["ServiceMonitor", "PodMonitor", "PrometheusRule"] {
            let plural = format!("{}s", kind.to_lowercase());
            release.namespace.define("monitoring.coreos.com/v1", kind, &plural).await?;
        }
        Ok(release)
    }

    /// Runs `install`, `upgrade` or `template`, and gives what it printed. `values` come last.
    async fn helm(&self, action: &str, flags: &[&str], values: Value) -> Result<String> {
        let arguments = [&[action, "brokerdeck", CHART], flags, &["--values=-"]].concat();
        Ok(self.namespace.run("helm", &arguments, &values.to_string()).await?.with(0, "")?.stdout)
    }

    /// The pod template of `deployment/NAME` or `statefulset/NAME`.
    async fn template(&self, workload: &str) -> Result<Value> {
        Ok(self.namespace.get(workload).await?["spec"]["template"].take())
    }

    async fn put_secret(&self, name: &str, data: Value) -> Result<()> {
        let secret =
            json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": data});
        self.namespace.apply(secret).await
    }

    async fn secret(&self, name: &str, key: &str) -> Result<String> {
        decoded(&self.namespace.get(&format!("secret/{name}")).await?["data"][key])
    }
}

fn decoded(base64: &Value) -> Result<String> {
    Ok(String::from_utf8(BASE64_STANDARD.decode(base64.text()?)?)?)
}

/// The element of `list` that has this `name`.
fn named<'a>(list: &'a Value, name: &str) -> Result<&'a Value> {
    list.list()?
        .iter()
        .find(|element| element["name"] == name)
        .with_context(|| format!("no {name} in {list}"))
}

/// Kubernetes leaves an empty list out.
fn elements(list: &Value) -> &[Value] {
    list.list().unwrap_or_default()
}
