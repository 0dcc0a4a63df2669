//! A real Prometheus, and the metrics ports that it scrapes.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::guardian::scratch_dir;
use crate::json::Json;
use crate::ports::Port;
use crate::process::Process;
use crate::server::{Launch, Server};
use crate::{http, wait};

/// A process of the binary with a metrics port.
pub struct Target {
    pub server: Server,
    /// Also its `instance` label.
    pub address: String,
    _port: Port,
}

impl Target {
    pub async fn start(launch: Launch) -> Result<Self> {
        let port = Port::reserve()?;
        let address = format!("127.0.0.1:{}", port.number);
        Ok(Self { server: launch.flag("--metrics-listen", &address).start().await?, address, _port: port })
    }

    pub async fn scrape(&self) -> Result<Scrape> {
        let reply = http::client().build()?.get(format!("http://{}/metrics", self.address)).send().await?;
        Ok(Scrape(reply.error_for_status()?.text().await?))
    }

    /// Waits for a scrape in which the series of each `(name, text in its labels)` have just these values.
    pub async fn await_values(&self, expected: &[(&str, &str, &[f64])]) -> Result<Scrape> {
        wait::until("the metrics", async || {
            let scrape = self.scrape().await?;
            for (name, labels, values) in expected {
                let found = scrape.values(name, labels);
                ensure!(found == *values, "{name} with {labels} is {found:?}, not {values:?}");
            }
            Ok(scrape)
        })
        .await
    }
}

pub struct Scrape(pub String);

impl Scrape {
    pub fn values(&self, name: &str, labels: &str) -> Vec<f64> {
        let series = self.0.lines().filter_map(|line| line.strip_prefix(name)?.rsplit_once(' '));
        let series =
            series.filter(|(own, _)| (own.is_empty() || own.starts_with('{')) && own.contains(labels));
        series.filter_map(|(_, value)| value.parse().ok()).collect()
    }

    /// The metrics that it declares, whether or not they have series now.
    pub fn families(&self) -> impl Iterator<Item = &str> {
        self.0.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next())
    }

    /// Has promtool parse and lint it.
    pub async fn check(&self) -> Result<()> {
        let file = scratch_dir("scrape")?.join("metrics");
        fs::write(&file, &self.0)?;
        let output = tokio::process::Command::new("promtool")
            .args(["check", "metrics"])
            .stdin(fs::File::open(file)?)
            .output()
            .await
            .context("cannot run promtool")?;
        ensure!(output.status.success(), "promtool: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }
}

pub struct Prometheus {
    url: String,
    _process: Process,
    _port: Port,
}

impl Prometheus {
    pub async fn scraping(targets: &[&Target]) -> Result<Self> {
        let (dir, port) = (scratch_dir("prometheus")?, Port::reserve()?);
        let targets = Vec::from_iter(targets.iter().map(|target| &target.address));
        let job = json!({"job_name": "brokerdeck", "scrape_interval": "1s", "static_configs": [{"targets": targets}]});
        // JSON is YAML.
        fs::write(dir.join("config.yaml"), json!({"scrape_configs": [job]}).to_string())?;
        let address = format!("127.0.0.1:{}", port.number);
        let mut command = Command::new("prometheus");
        command.current_dir(&dir).args(["--config.file=config.yaml", "--storage.tsdb.path=data"]);
        command.args(["--web.listen-address", &address]);
        let (mut process, url) =
            (Process::spawn("prometheus", &mut command, Signal::SIGKILL)?, format!("http://{address}"));
        let client = http::client().build()?;
        process
            .ready(async |_| Ok(client.get(format!("{url}/-/ready")).send().await?.error_for_status()?))
            .await?;
        Ok(Self { url, _process: process, _port: port })
    }

    /// Each series as its labels, with `value` among them. It fails if the query is not valid.
    pub async fn query(&self, promql: &str) -> Result<Value> {
        let request = http::client().build()?.get(format!("{}/api/v1/query", self.url));
        let reply: Value = request.query(&[("query", promql)]).send().await?.json().await?;
        ensure!(reply["status"] == "success", "{promql}: {reply}");
        let flatten = |series: &Value| {
            let mut labels = series["metric"].clone();
            labels["value"] = series["value"][1].clone();
            labels
        };
        Ok(reply["data"]["result"].list()?.iter().map(flatten).collect())
    }

    pub async fn await_fit(&self, promql: &str, pattern: Value) -> Result<()> {
        wait::until(promql, async || self.query(promql).await?.fits(&pattern)).await
    }
}
