//! The directory that `serve` keeps its own data in. It is created only when something is put there.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use brokerdeck_model::secret::Secret;
use nix::unistd::Uid;

/// PostgreSQL will not run as root, and its own user cannot enter root's home.
const ROOT_DEFAULT: &str = "/var/lib/brokerdeck";

pub struct DataDir(PathBuf);

impl DataDir {
    pub fn new(given: Option<PathBuf>) -> anyhow::Result<Self> {
        let xdg = || std::env::var_os("XDG_DATA_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let for_user =
            || Some(xdg().or_else(|| Some(std::env::home_dir()?.join(".local/share")))?.join("brokerdeck"));
        let path = given.or_else(|| if Uid::effective().is_root() { None } else { for_user() });
        Ok(Self(
            std::path::absolute(path.unwrap_or_else(|| ROOT_DEFAULT.into()))
                .context("--data-dir is not a path")?,
        ))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Held for as long as the file is open. The system releases it however the process ends.
    pub fn lock(&self) -> anyhow::Result<File> {
        let file = self.create_file("lock")?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => {
                bail!("another Brokerdeck is using {}; stop it, or set --data-dir", self.0.display())
            }
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock {}", self.0.display()))
            }
        }
    }

    /// On disk, whole or not at all, before anything comes to depend on it.
    pub fn write_secret(&self, name: &str, secret: &Secret) -> anyhow::Result<()> {
        let draft = format!("{name}.new");
        let mut file = self.create_file(&draft)?;
        writeln!(file, "{}", secret.expose())?;
        file.sync_all()?;
        fs::rename(self.0.join(draft), self.0.join(name))?;
        Ok(File::open(&self.0)?.sync_all()?)
    }

    fn create_file(&self, name: &str) -> anyhow::Result<File> {
        let create = || {
            fs::create_dir_all(&self.0)?;
            OpenOptions::new().write(true).create(true).truncate(true).mode(0o600).open(self.0.join(name))
        };
        create().with_context(|| format!("cannot write to {}; choose another --data-dir", self.0.display()))
    }
}
