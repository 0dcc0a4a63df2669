//! The gRPC port as an outside tool sees it, knowing only what reflection says.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::process::Command;

use crate::broker::maven::cache_dir;
use crate::guardian::scratch_dir;

#[derive(Clone)]
pub struct Grpcurl {
    address: String,
    flags: Vec<String>,
}

impl Grpcurl {
    pub fn plaintext(address: String) -> Self {
        Self { address, flags: vec!["-plaintext".into()] }
    }

    /// `authority` is PEM.
    pub fn trusting(address: String, authority: &str) -> Result<Self> {
        let file = scratch_dir("grpcurl")?.join("authority.pem");
        fs::write(&file, authority)?;
        Ok(Self { address, flags: vec!["-cacert".into(), file.display().to_string()] })
    }

    #[must_use]
    pub fn with_token(&self, token: &str) -> Self {
        let header = ["-rpc-header".into(), format!("authorization: Bearer {token}")];
        Self { flags: [&self.flags[..], &header].concat(), ..self.clone() }
    }

    /// A refusal is an error that holds its code and message.
    pub async fn call(&self, method: &str, request: &Value) -> Result<Value> {
        Ok(serde_json::from_str(&self.run(&["-d", &request.to_string(), &self.address, method]).await?)?)
    }

    /// The services, or with one of them, its methods.
    pub async fn list(&self, service: Option<&str>) -> Result<Vec<String>> {
        let arguments = Vec::from_iter([&*self.address, "list"].into_iter().chain(service));
        Ok(self.run(&arguments).await?.lines().map(str::to_owned).collect())
    }

    async fn run(&self, arguments: &[&str]) -> Result<String> {
        let installed = cache_dir()?.join("grpcurl/bin/grpcurl");
        let mut command =
            Command::new(if installed.is_file() { installed } else { PathBuf::from("grpcurl") });
        command.args(["-max-time", "60", "-connect-timeout", "5"]).args(&self.flags).args(arguments);
        let output =
            command.kill_on_drop(true).output().await.context("cannot run grpcurl; run scripts/setup")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }
}
