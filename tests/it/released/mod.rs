//! What a release leaves in `tests/released/VERSION`, and what later code owes it.

mod contract;
mod database;
mod staging;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::Value;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("released")
}

fn releases() -> Result<Vec<PathBuf>> {
    let releases: Vec<_> = fs::read_dir(root())?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    ensure!(!releases.is_empty(), "no release is recorded");
    Ok(releases)
}

fn read_json(path: &Path) -> Result<Value> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

/// With `RECORD_RELEASE` set, keeps a file for this version. One that is there is never replaced.
fn record(name: &str, contents: &str) -> Result<()> {
    let directory = root().join(env!("CARGO_PKG_VERSION"));
    if std::env::var_os("RECORD_RELEASE").is_some() && !directory.join(name).exists() {
        fs::create_dir_all(&directory)?;
        fs::write(directory.join(name), contents)?;
    }
    Ok(())
}
