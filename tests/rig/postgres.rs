//! One real PostgreSQL for the whole process, and a database of its own for each test.
//!
//! A schema each would not do: advisory locks and NOTIFY reach across schemas.

use std::fs::Permissions;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use nix::sys::signal::Signal;
use nix::unistd::{Uid, User};
use tokio::sync::OnceCell;
use tokio_postgres::{Client, NoTls};
use url::Url;
use uuid::Uuid;

use crate::certificates::{Authority, Identity};
use crate::guardian::scratch_dir;
use crate::ports::Port;
use crate::process::Process;

const SETTINGS: [&str; 5] = [
    "listen_addresses=127.0.0.1",
    "unix_socket_directories=",
    "max_connections=400",
    "fsync=off",
    "full_page_writes=off",
];

static POSTGRES: OnceCell<Postgres> = OnceCell::const_new();

pub struct Database {
    pub url: String,
    /// For watching what the product stores.
    pub sql: Client,
}

impl Database {
    /// A new, empty database.
    pub async fn create() -> Result<Self> {
        Self::on(POSTGRES.get_or_try_init(|| Postgres::start(None)).await?).await
    }

    /// The same on a second server, which offers TLS, with its authority in PEM. The first does not, since
    /// every client would take the offer.
    pub async fn with_tls() -> Result<(Self, &'static str)> {
        static SERVER: OnceCell<(Postgres, String)> = OnceCell::const_new();
        let start = async || {
            let authority = Authority::new()?;
            anyhow::Ok((Postgres::start(Some(authority.issue()?)).await?, authority.certificate()))
        };
        let (postgres, authority) = SERVER.get_or_try_init(start).await?;
        Ok((Self::on(postgres).await?, authority))
    }

    pub async fn on(postgres: &Postgres) -> Result<Self> {
        let name = format!("test_{}", Uuid::new_v4().simple());
        let maintenance = connect(&format!("{}/postgres", postgres.url)).await?;
        maintenance.batch_execute(&format!("CREATE DATABASE {name}")).await?;
        let url = format!("{}/{name}", postgres.url);
        Ok(Self { sql: connect(&url).await?, url })
    }

    /// Creates another user with every right, and returns its name and its URL for this database.
    pub async fn new_role(&self) -> Result<(String, String)> {
        let (role, mut url) = (format!("role_{}", Uuid::new_v4().simple()), Url::parse(&self.url)?);
        let password = url.password().unwrap_or_default();
        self.sql.batch_execute(&format!("CREATE ROLE {role} SUPERUSER LOGIN PASSWORD '{password}'")).await?;
        url.set_username(&role).ok().context("the URL cannot hold a user name")?;
        Ok((role, url.into()))
    }

    /// Of what [`crate::broker::Broker::announce`] sent: how many are stored, and how many events are counted as dropped.
    pub async fn announced(&self) -> Result<(i64, i64)> {
        let sql = "SELECT (SELECT count(*) FROM broker_event WHERE event ->> 'type' = 'CONSUMER_SLOW'), dropped_count FROM event_log";
        let row = self.sql.query_one(sql, &[]).await?;
        Ok((row.try_get(0)?, row.try_get(1)?))
    }

    /// From `pg_dump`, as SQL that needs no `psql` and leaves the session's search path alone.
    pub async fn backup(&self) -> Result<String> {
        let mut dump = tokio::process::Command::new(binaries()?.join("pg_dump"));
        let output = dump
            .args(["--no-owner", "--no-privileges", "--rows-per-insert=1000", &self.url])
            .output()
            .await?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let is_needed = |line: &&str| {
            !line.is_empty()
                && !["--", "\\", "SET ", "SELECT pg_catalog.set_config"]
                    .iter()
                    .any(|start| line.starts_with(start))
        };
        Ok(String::from_utf8(output.stdout)?
            .lines()
            .filter(is_needed)
            .flat_map(|line| [line, "\n"])
            .collect())
    }

    /// Every row of every table as text, with binary columns in hex.
    pub async fn dump(&self) -> Result<String> {
        let tables = "SELECT quote_ident(tablename) FROM pg_tables WHERE schemaname = 'public'";
        let mut dump = String::new();
        for table in self.sql.query(tables, &[]).await? {
            let rows =
                format!("SELECT coalesce(string_agg(t::text, ' '), '') FROM {} t", table.get::<_, &str>(0));
            dump.push_str(self.sql.query_one(&rows, &[]).await?.get(0));
        }
        Ok(dump)
    }
}

/// A test that breaks one starts its own.
pub struct Postgres {
    url: String,
    command: Command,
    process: Process,
    _port: Port,
}

impl Postgres {
    pub async fn start(tls: Option<Identity>) -> Result<Self> {
        let dir = scratch_dir("postgres")?;
        let owner = unprivileged_user()?;
        if let Some(owner) = &owner {
            chown(&dir, Some(owner.uid.as_raw()), Some(owner.gid.as_raw()))?;
        }
        let binaries = binaries()?;
        let command = |program: &str| {
            let mut command = Command::new(binaries.join(program));
            command.current_dir(&dir).args(["-D", "data"]);
            if let Some(owner) = &owner {
                command.uid(owner.uid.as_raw()).gid(owner.gid.as_raw());
            }
            command
        };

        let password = Uuid::new_v4().simple().to_string();
        fs::write(dir.join("password"), &password)?;
        let mut initdb = command("initdb");
        // Not SCRAM, which takes an unoptimized build a tenth of a second for each connection.
        initdb.args(["--username=rig", "--pwfile=password", "--auth=password"]);
        Process::run("initdb", initdb.args(["--encoding=UTF8", "--no-locale", "--no-sync"])).await?;
        fs::remove_file(dir.join("password"))?;

        let port = Port::reserve()?;
        let mut postgres = command("postgres");
        postgres.arg(format!("--port={}", port.number)).args(SETTINGS.map(|setting| format!("--{setting}")));
        if let Some(Identity { certificate, key }) = tls {
            for (name, pem) in [("server.crt", certificate), ("server.key", key)] {
                let file = dir.join("data").join(name);
                fs::write(&file, pem)?;
                fs::set_permissions(&file, Permissions::from_mode(0o600))?;
                chown(&file, owner.as_ref().map(|owner| owner.uid.as_raw()), None)?;
            }
            postgres.arg("--ssl=on");
        }
        let url = format!("postgres://rig:{password}@127.0.0.1:{}", port.number);
        Ok(Self { process: Self::launch(&mut postgres, &url).await?, url, command: postgres, _port: port })
    }

    /// Ends it without a checkpoint, so that it comes back through crash recovery.
    pub async fn crash_and_restart(&mut self, database: &mut Database) -> Result<()> {
        self.process.end(Signal::SIGQUIT).await?;
        self.process = Self::launch(&mut self.command, &self.url).await?;
        database.sql = connect(&database.url).await?;
        Ok(())
    }

    async fn launch(command: &mut Command, url: &str) -> Result<Process> {
        // After SIGKILL it would leave its shared memory behind.
        let mut process = Process::spawn("postgres", command, Signal::SIGQUIT)?;
        process.ready(async |_| connect(&format!("{url}/postgres")).await).await?;
        Ok(process)
    }
}

async fn connect(url: &str) -> Result<Client> {
    let (client, connection) = tokio_postgres::connect(url, NoTls).await?;
    // The task ends when the client is dropped.
    tokio::spawn(connection);
    Ok(client)
}

/// PostgreSQL refuses to run as root.
fn unprivileged_user() -> Result<Option<User>> {
    if !Uid::effective().is_root() {
        return Ok(None);
    }
    let user = ["postgres", "nobody"].iter().find_map(|name| User::from_name(name).ok().flatten());
    user.context("there is no `postgres` or `nobody` user to run PostgreSQL as").map(Some)
}

/// On the PATH, or else the newest of the versions that Debian keeps off it.
fn binaries() -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let debian = (14..40).rev().map(|major| PathBuf::from(format!("/usr/lib/postgresql/{major}/bin")));
    let has_server =
        |dir: &Path| ["initdb", "postgres", "pg_dump"].iter().all(|program| dir.join(program).is_file());
    env::split_paths(&path)
        .chain(debian)
        .find(|dir| has_server(dir))
        .context("PostgreSQL's server programs are not installed; run scripts/setup")
}
