//! A real SMTP server, aiosmtpd, which relays nothing. It refuses mail for `nobody@`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use tokio::net::TcpStream;

use crate::certificates::Authority;
use crate::guardian::scratch_dir;
use crate::ports::Port;
use crate::process::Process;

pub const MAIL_USERNAME: &str = "deck";
pub const MAIL_PASSWORD: &str = "rig-mail-password";

pub struct MailServer {
    security: &'static str,
    authority: Option<Authority>,
    process: Option<Process>,
    port: Port,
}

impl MailServer {
    /// Has its address, but does not run yet. `security` is `starttls`, `tls` or `none`.
    pub fn reserve(security: &'static str) -> Result<Self> {
        let authority = (security != "none").then(Authority::new).transpose()?;
        Ok(Self { security, authority, process: None, port: Port::reserve()? })
    }

    pub async fn start(&mut self) -> Result<()> {
        let dir = scratch_dir("smtp")?;
        if let Some(identity) = self.authority.as_ref().map(Authority::issue).transpose()? {
            fs::write(dir.join("identity.pem"), identity.certificate + &identity.key)?;
        }
        // Debian's package is only for its own Python, which need not be first on the PATH.
        let python = ["/usr/bin/python3", "python3"].into_iter().find(|python| {
            Command::new(python)
                .args(["-c", "import aiosmtpd"])
                .output()
                .is_ok_and(|run| run.status.success())
        });
        let mut command = Command::new(python.context("aiosmtpd is not installed; run scripts/setup")?);
        command.current_dir(dir).args(["-c", include_str!("smtp.py"), &self.port.number.to_string()]);
        command.args([self.security, MAIL_USERNAME, MAIL_PASSWORD]);
        let mut process = Process::spawn("smtp", &mut command, Signal::SIGKILL)?;
        process.ready(async |_| Ok(TcpStream::connect(("127.0.0.1", self.port.number)).await?)).await?;
        self.process = Some(process);
        Ok(())
    }

    /// The request for a channel that leads here.
    pub fn channel(&self) -> Value {
        json!({
            "name": format!("mail {}", self.security), "kind": "email",
            "host": "localhost", "port": self.port.number, "security": self.security,
            "username": MAIL_USERNAME, "password": MAIL_PASSWORD,
            "caCertificate": self.authority.as_ref().map(Authority::certificate),
            "from": "deck@example.test", "to": ["oncall@example.test"],
        })
    }

    /// Each has `recipients`, `signedIn`, `headers` and `text`.
    pub fn mails(&self) -> Result<Value> {
        let printed = self.process.as_ref().map(Process::stdout).unwrap_or_default();
        printed.lines().map(|line| Ok(serde_json::from_str::<Value>(line)?)).collect()
    }
}
