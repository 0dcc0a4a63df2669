//! The real `brokerdeck` binary, as a separate process.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use nix::sys::signal::Signal;
use tokio::io::AsyncWriteExt;
use tokio::time::timeout;

use crate::api::Api;
use crate::guardian::scratch_dir;
use crate::postgres::Database;
use crate::process::Process;
use crate::wait::PATIENCE;

pub const ADMIN_USERNAME: &str = "admin";
pub const ADMIN_PASSWORD: &str = "rig-admin-password";
/// In base64: "the rig's own 32-byte secret key".
pub const SECRET_KEY: &str = "dGhlIHJpZydzIG93biAzMi1ieXRlIHNlY3JldCBrZXk=";

/// The binary named by `RIG_BINARY`, or else the one that cargo built beside the running program.
pub fn binary() -> Result<PathBuf> {
    if let Some(path) = env::var_os("RIG_BINARY") {
        return Ok(path.into());
    }
    // Tests run from target/PROFILE/deps, and examples from target/PROFILE/examples.
    let program = env::current_exe()?;
    let path = program.ancestors().nth(2).context("not inside a target directory")?.join("brokerdeck");
    ensure!(path.is_file(), "{} is missing; run `cargo build --workspace`", path.display());
    Ok(path)
}

/// A command line for the binary. It can be started again after the process has ended.
pub struct Launch {
    subcommand: String,
    command: Command,
}

impl Launch {
    /// Nothing is inherited from the developer's own `BROKERDECK_*` and `OTEL_*` variables.
    pub fn new(binary: &Path, subcommand: &str) -> Self {
        let mut command = Command::new(binary);
        command.arg(subcommand).env("BROKERDECK_LISTEN", "127.0.0.1:0");
        for (name, _) in env::vars_os() {
            let is_ours =
                ["BROKERDECK_", "OTEL_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix));
            if is_ours && name != "BROKERDECK_LISTEN" {
                command.env_remove(name);
            }
        }
        Self { subcommand: subcommand.to_owned(), command }
    }

    /// A role on `database`, with the rig's secret key and admin password.
    pub fn on(database: &Database, subcommand: &str) -> Result<Self> {
        Ok(Self::of(&binary()?, database, subcommand))
    }

    pub fn of(binary: &Path, database: &Database, subcommand: &str) -> Self {
        Self::new(binary, subcommand)
            .env("BROKERDECK_DATABASE_URL", &database.url)
            .env("BROKERDECK_SECRET_KEY", SECRET_KEY)
            .env("BROKERDECK_ADMIN_PASSWORD", ADMIN_PASSWORD)
    }

    pub fn flag(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.arg(name).arg(value);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Runs a command that ends by itself, with this on its standard input.
    pub async fn run(mut self, arguments: &[&str], input: &str) -> Result<Finished> {
        self.command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = tokio::process::Command::from(self.command).kill_on_drop(true).spawn()?;
        // It may have ended without reading.
        child.stdin.take().context("no standard input")?.write_all(input.as_bytes()).await.ok();
        let Output { status, stdout, stderr } = timeout(PATIENCE, child.wait_with_output()).await??;
        Ok(Finished {
            code: status.code(),
            stdout: String::from_utf8(stdout)?,
            stderr: String::from_utf8(stderr)?,
        })
    }

    /// Starts the process without waiting for it.
    pub fn spawn(&mut self) -> Result<Process> {
        // SIGTERM lets `serve` stop its private PostgreSQL.
        Process::spawn(&self.subcommand, &mut self.command, Signal::SIGTERM)
    }

    /// Starts the process, and waits until it says where it is ready.
    pub async fn start(&mut self) -> Result<Server> {
        let mut process = self.spawn()?;
        let url = process.ready(async |process| announced(&process.stdout(), " is ready at ")).await?;
        Ok(Server { url, process })
    }
}

#[derive(Debug)]
pub struct Finished {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Checks the exit code, and that these words were printed.
    pub fn with(self, code: i32, words: &str) -> Result<Self> {
        ensure!(
            self.code == Some(code) && (self.stdout.contains(words) || self.stderr.contains(words)),
            "expected {code} and {words:?}: {self:#?}"
        );
        Ok(self)
    }
}

pub struct Server {
    /// The HTTP address of an API node, or the gRPC address of a worker.
    pub url: String,
    pub process: Process,
}

impl Server {
    /// The `host:port` of the client API, if it was given `--grpc-listen`.
    pub fn grpc_address(&self) -> Result<String> {
        announced(&self.process.stdout(), " takes gRPC at ")
    }
}

/// `brokerdeck serve` with its private PostgreSQL, in a new data directory.
pub struct Standalone {
    pub data_dir: PathBuf,
    pub launch: Launch,
}

impl Standalone {
    /// With no `binary`, runs the default one.
    pub fn new(binary: Option<PathBuf>) -> Result<Self> {
        let data_dir = scratch_dir("data")?;
        let launch =
            Launch::new(&binary.map_or_else(self::binary, Ok)?, "serve").flag("--data-dir", &data_dir);
        Ok(Self { data_dir, launch })
    }

    /// Starts the server, and signs in.
    pub async fn start(&mut self) -> Result<(Server, Api)> {
        let server = self.launch.start().await?;
        let api = Api::sign_in(&server.url, &self.admin_password()?).await?;
        Ok((server, api))
    }

    /// The password that the first start generated.
    pub fn admin_password(&self) -> Result<String> {
        Ok(fs::read_to_string(self.data_dir.join("admin-password"))?.trim().to_owned())
    }
}

fn announced(stdout: &str, words: &str) -> Result<String> {
    let (_, rest) = stdout.split_once(words).with_context(|| format!("it has not said that it{words}…"))?;
    let (url, _) = rest.split_once('\n').context("the line is not complete")?;
    Ok(url.to_owned())
}
