//! A real PgBouncer in front of a test's database.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use nix::sys::signal::Signal;
use nix::unistd::Uid;
use tokio::net::TcpStream;
use url::Url;

use crate::guardian::scratch_dir;
use crate::ports::Port;
use crate::postgres::Database;
use crate::process::Process;

/// Debian keeps it off an ordinary user's PATH.
const DEBIAN_PATH: &str = "/usr/sbin/pgbouncer";

pub struct PgBouncer {
    pub url: String,
    _process: Process,
    _port: Port,
}

impl PgBouncer {
    /// `settings` are lines such as `pool_mode = session`.
    pub async fn start(database: &Database, settings: &str) -> Result<Self> {
        let (mut url, port, file) =
            (Url::parse(&database.url)?, Port::reserve()?, scratch_dir("pgbouncer")?.join("ini"));
        let (server_port, password) = (url.port().context("no port")?, url.password().unwrap_or_default());
        let configuration = format!(
            "[databases]\n* = host=127.0.0.1 port={server_port} user={} password={password}\n\
             [pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {}\nunix_socket_dir =\nauth_type = any\n{settings}\n",
            url.username(),
            port.number
        );
        fs::write(&file, configuration)?;
        let mut command =
            Command::new(if Path::new(DEBIAN_PATH).exists() { DEBIAN_PATH } else { "pgbouncer" });
        if Uid::effective().is_root() {
            command.args(["--user", "nobody"]);
        }
        let mut process = Process::spawn("pgbouncer", command.arg(file), Signal::SIGKILL)?;
        process.ready(async |_| Ok(TcpStream::connect(("127.0.0.1", port.number)).await?)).await?;
        url.set_port(Some(port.number)).ok();
        Ok(Self { url: url.into(), _process: process, _port: port })
    }
}
