//! A real Alertmanager, alone on loopback, which passes nothing on.

use std::fs;
use std::process::Command;

use anyhow::Result;
use nix::sys::signal::Signal;
use serde_json::Value;

use crate::guardian::scratch_dir;
use crate::json::Json;
use crate::ports::Port;
use crate::process::Process;
use crate::{http, wait};

pub struct Alertmanager {
    pub url: String,
    process: Option<Process>,
    port: Port,
}

impl Alertmanager {
    /// Has its address, but does not run yet.
    pub fn reserve() -> Result<Self> {
        let port = Port::reserve()?;
        Ok(Self { url: format!("http://127.0.0.1:{}", port.number), process: None, port })
    }

    /// If it runs, it is killed first, and forgets its alerts.
    pub async fn start(&mut self) -> Result<()> {
        self.process = None;
        let dir = scratch_dir("alertmanager")?;
        fs::write(dir.join("config.yaml"), "{route: {receiver: nobody}, receivers: [{name: nobody}]}")?;
        let mut command = Command::new("prometheus-alertmanager");
        command.current_dir(dir).arg(format!("--web.listen-address=127.0.0.1:{}", self.port.number));
        command.args(["--config.file=config.yaml", "--storage.path=data", "--cluster.listen-address="]);
        let mut process = Process::spawn("alertmanager", &mut command, Signal::SIGKILL)?;
        process.ready(async |_| self.active().await).await?;
        self.process = Some(process);
        Ok(())
    }

    /// The alerts that have not ended, by queue.
    pub async fn active(&self) -> Result<Value> {
        let reply = http::client().build()?.get(format!("{}/api/v2/alerts", self.url)).send().await?;
        let mut alerts: Vec<Value> = reply.error_for_status()?.json().await?;
        alerts.sort_by_key(|alert| alert["labels"]["queue"].to_string());
        Ok(alerts.into())
    }

    pub async fn await_active(&self, pattern: Value) -> Result<()> {
        wait::until("Alertmanager's alerts", async || self.active().await?.fits(&pattern)).await
    }
}
