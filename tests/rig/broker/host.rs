//! Faults of the machine that a broker runs on. Linux only.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::Broker;

/// A file system that is small enough to be filled by whole percents.
pub struct Disk(TempDir);

impl Broker {
    /// Puts its clock this far ahead of the machine's, with libfaketime. Call it before the start, and again to set the
    /// clock of the running broker, which takes a second.
    pub fn skew_clock(&mut self, seconds: i64) -> Result<()> {
        let (offset, draft) = (self.dir.join("clock"), self.dir.join("clock.new"));
        fs::write(&draft, format!("{seconds:+}"))?;
        fs::rename(draft, &offset)?;
        self.command
            .env("LD_PRELOAD", libfaketime()?)
            .env("FAKETIME_TIMESTAMP_FILE", offset)
            .env("FAKETIME_CACHE_DURATION", "1")
            // Without these, every timed wait of the JVM ends at once.
            .env("FAKETIME_DONT_FAKE_MONOTONIC", "1")
            .env("FAKETIME_FORCE_MONOTONIC_FIX", "0");
        Ok(())
    }

    /// Keeps its journal in shared memory. Call it before the start.
    pub fn use_small_disk(&self) -> Result<Disk> {
        let (disk, data) = (tempfile::tempdir_in("/dev/shm")?, self.dir.join("data"));
        fs::remove_dir_all(&data)?;
        std::os::unix::fs::symlink(disk.path(), data)?;
        self.edit("broker.xml", "<disk-scan-period>5000<", "<disk-scan-period>200<")?;
        Ok(Disk(disk))
    }
}

impl Disk {
    pub fn used_percent(&self) -> Result<f64> {
        let space = nix::sys::statvfs::statvfs(self.0.path())?;
        Ok(100.0 - 100.0 * space.blocks_available() as f64 / space.blocks() as f64)
    }

    /// The space is taken for as long as the file is open.
    pub fn take_percent(&self, percent: f64) -> Result<fs::File> {
        let space = nix::sys::statvfs::statvfs(self.0.path())?;
        let bytes = space.blocks() as f64 * space.fragment_size() as f64 * percent / 100.0;
        let mut file = tempfile::tempfile_in(self.0.path())?;
        io::copy(&mut io::repeat(0).take(bytes as u64), &mut file)?;
        Ok(file)
    }
}

fn libfaketime() -> Result<PathBuf> {
    let roots = fs::read_dir("/usr/lib")?.flatten().map(|entry| entry.path());
    let roots = roots.chain(["/usr/lib", "/usr/lib64"].map(PathBuf::from));
    let mut candidates = roots.map(|root| root.join("faketime/libfaketimeMT.so.1"));
    candidates.find(|path| path.exists()).context("libfaketime is missing: run scripts/setup checks")
}
