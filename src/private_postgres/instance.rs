//! The files and programs of the private database.
//!
//! It listens only on a Unix socket in a directory that no other user can enter, so it needs no password.

use std::fs::{self, DirBuilder, OpenOptions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, chown};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, bail, ensure};
use nix::unistd::{Gid, Uid, User};
use tokio::process::{Child, Command};

use super::binaries;

const ROLE: &str = "brokerdeck";
const SOCKET: &str = ".s.PGSQL.5432";
/// An argument by which our servers are recognised.
const SERVER_NAME: &str = "--cluster-name=brokerdeck";
/// The system allows about 100 bytes for a socket's whole path.
const MAX_SOCKET_DIRECTORY_BYTES: usize = 85;
const LOG_LINES_SHOWN: usize = 8;

pub(super) struct Instance {
    bin: PathBuf,
    home: PathBuf,
    socket_directory: PathBuf,
    /// Set when we are root, as whom PostgreSQL refuses to run.
    run_as: Option<(Uid, Gid)>,
}

impl Instance {
    pub fn prepare(home: PathBuf, bin: Option<&Path>) -> anyhow::Result<Self> {
        let major =
            fs::read_to_string(home.join("data/PG_VERSION")).ok().and_then(|text| text.trim().parse().ok());
        let (bin, run_as) = (binaries::find(bin, major)?, run_as(&home)?);
        let instance = Self { bin, socket_directory: socket_directory(&home), home, run_as };
        instance.create_private_directory(&instance.home)?;
        instance.create_private_directory(&instance.socket_directory)?;
        Ok(instance)
    }

    /// Beside the real server, which may have been found through a link.
    pub fn program(&self, name: &str) -> PathBuf {
        let server = self.bin.join("postgres");
        fs::canonicalize(&server).unwrap_or(server).with_file_name(name)
    }

    pub fn url(&self) -> String {
        let host: String = self
            .socket_directory
            .as_os_str()
            .as_encoded_bytes()
            .iter()
            .map(|byte| format!("%{byte:02X}"))
            .collect();
        format!("postgres://{ROLE}@{host}:5432/postgres")
    }

    /// Made under another name and then renamed, so that a crash cannot leave half a database.
    pub async fn initialise_if_new(&self) -> anyhow::Result<()> {
        if self.data().exists() {
            return Ok(());
        }
        let draft = self.home.join("data.new");
        if draft.exists() {
            fs::remove_dir_all(&draft)?;
        }
        let mut initdb = self.command("initdb");
        initdb.arg("--pgdata").arg(&draft).args([
            "--username",
            ROLE,
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C",
        ]);
        let output = initdb.output().await.context("cannot run initdb")?;
        if !output.status.success() {
            let hint = "\nPostgreSQL does not run as root, so other users must be able to enter every directory above --data-dir.";
            let hint = if self.run_as.is_some() { hint } else { "" };
            bail!("initdb failed: {}{hint}", String::from_utf8_lossy(&output.stderr).trim());
        }
        Ok(fs::rename(draft, self.data())?)
    }

    /// Stops a server that a killed Brokerdeck left running.
    pub async fn stop_leftover(&self) {
        // Without an answer, the recorded process id may be someone else's by now.
        if UnixStream::connect(self.socket_directory.join(SOCKET)).is_ok() {
            let mut pg_ctl = self.command("pg_ctl");
            pg_ctl.args(["stop", "--mode=fast", "--wait", "--pgdata"]).arg(self.data());
            pg_ctl.output().await.ok();
        }
    }

    /// After a reboot the recorded process id may be in use again, and PostgreSQL would then refuse to start.
    pub fn remove_stale_locks(&self) {
        let pid_file = self.data().join("postmaster.pid");
        let pid =
            fs::read_to_string(&pid_file).ok().and_then(|text| text.lines().next()?.parse::<u32>().ok());
        let command_line = pid.and_then(|pid| fs::read(format!("/proc/{pid}/cmdline")).ok());
        let is_ours =
            |line: &[u8]| line.split(|byte| *byte == 0).any(|argument| argument == SERVER_NAME.as_bytes());
        if command_line.is_some_and(|line| !is_ours(&line)) {
            fs::remove_file(pid_file).ok();
            fs::remove_file(self.socket_directory.join(format!("{SOCKET}.lock"))).ok();
        }
    }

    pub fn spawn(&self) -> anyhow::Result<Child> {
        let log = OpenOptions::new().create(true).append(true).mode(0o600).open(self.log_path())?;
        let mut postgres = self.command("postgres");
        postgres.arg("-D").arg(self.data()).arg("-k").arg(format!("\"{}\"", self.socket_directory.display()));
        postgres.args([
            SERVER_NAME,
            "-p",
            "5432",
            "-c",
            "listen_addresses=",
            "-c",
            "random_page_cost=1.1",
            "-c",
            "log_checkpoints=off",
        ]);
        postgres.stdout(log.try_clone()?).stderr(log).spawn().context("cannot run postgres")
    }

    pub fn log_tail(&self) -> String {
        let log = fs::read_to_string(self.log_path()).unwrap_or_default();
        let lines: Vec<_> = log.lines().collect();
        format!(
            "{} ends:\n{}",
            self.log_path().display(),
            lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n")
        )
    }

    fn data(&self) -> PathBuf {
        self.home.join("data")
    }

    fn log_path(&self) -> PathBuf {
        self.home.join("postgres.log")
    }

    /// In its own process group, so that Ctrl-C reaches only us, and without our secrets.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(self.bin.join(program));
        let inherited = std::env::vars_os()
            .filter(|(name, _)| ["PATH", "LD_LIBRARY_PATH", "TZ"].iter().any(|kept| name == kept));
        command.env_clear().envs(inherited).current_dir("/").stdin(Stdio::null()).process_group(0);
        if let Some((user, group)) = self.run_as {
            command.uid(user.as_raw()).gid(group.as_raw());
        }
        command
    }

    fn create_private_directory(&self, path: &Path) -> anyhow::Result<()> {
        let (user, group) = self.run_as.unwrap_or((Uid::effective(), Gid::effective()));
        if !path.exists() {
            DirBuilder::new()
                .mode(0o700)
                .create(path)
                .with_context(|| format!("cannot create {}", path.display()))?;
            chown(path, Some(user.as_raw()), Some(group.as_raw()))?;
        }
        let found = fs::symlink_metadata(path)?;
        let is_private = found.uid() == user.as_raw() && (found.is_symlink() || found.mode() & 0o077 == 0);
        ensure!(is_private, "{} must belong to user {user} and have mode 700", path.display());
        Ok(())
    }
}

/// Existing data keeps its owner.
fn run_as(home: &Path) -> anyhow::Result<Option<(Uid, Gid)>> {
    if !Uid::effective().is_root() {
        return Ok(None);
    }
    if let Some(found) = fs::metadata(home).ok().filter(|found| found.uid() != 0) {
        return Ok(Some((found.uid().into(), found.gid().into())));
    }
    let user = ["postgres", "nobody"].into_iter().find_map(|name| User::from_name(name).ok().flatten());
    let user =
        user.context("PostgreSQL does not run as root, and there is no user named postgres or nobody")?;
    Ok(Some((user.uid, user.gid)))
}

fn socket_directory(home: &Path) -> PathBuf {
    if home.as_os_str().len() <= MAX_SOCKET_DIRECTORY_BYTES && !home.to_string_lossy().contains('"') {
        return home.to_owned();
    }
    let mut hasher = DefaultHasher::new();
    home.hash(&mut hasher);
    PathBuf::from(format!("/tmp/brokerdeck-{:016x}", hasher.finish()))
}
