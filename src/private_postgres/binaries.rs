//! Finds installed PostgreSQL binaries. Data files open only with the major version that made them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::bail;

/// The first with `idle_session_timeout`, which frees a frozen worker's locks.
const OLDEST_MAJOR: u32 = 14;
/// Each holds a directory for every installed version: Debian, Red Hat, and Homebrew twice.
const VERSION_PARENTS: [&str; 4] = ["/usr/lib/postgresql", "/usr", "/opt/homebrew/opt", "/usr/local/opt"];
const INSTALL_HINT: &str = "\
Install it with one of:
  sudo apt-get install postgresql
  sudo dnf install postgresql-server
  brew install postgresql@17
Or name its directory with --postgres-bin, or use another server with --database-url.";

/// The newest that is installed, unless existing data needs one major version.
pub fn find(given: Option<&Path>, needed: Option<u32>) -> anyhow::Result<PathBuf> {
    let directories = given.map_or_else(usual_directories, |given| vec![given.to_owned()]);
    let installed =
        directories.into_iter().filter_map(|directory| Some((major_version(&directory)?, directory)));
    let usable =
        installed.filter(|(major, _)| needed.map_or(*major >= OLDEST_MAJOR, |needed| *major == needed));
    let place = given.map(|given| format!(" in {}", given.display())).unwrap_or_default();
    match (usable.max(), needed) {
        (Some((_, directory)), _) => Ok(std::path::absolute(directory)?),
        (None, Some(major)) => {
            bail!("the data needs PostgreSQL {major}, which was not found{place}.\n{INSTALL_HINT}")
        }
        (None, None) => bail!("PostgreSQL {OLDEST_MAJOR} or later was not found{place}.\n{INSTALL_HINT}"),
    }
}

fn usual_directories() -> Vec<PathBuf> {
    let on_path =
        env::var_os("PATH").map(|path| env::split_paths(&path).collect::<Vec<_>>()).unwrap_or_default();
    let versions =
        VERSION_PARENTS.into_iter().filter_map(|parent| fs::read_dir(parent).ok()).flatten().flatten();
    on_path.into_iter().chain(versions.map(|version| version.path().join("bin"))).collect()
}

/// `None` for a directory that has only the client programs.
fn major_version(directory: &Path) -> Option<u32> {
    if !directory.join("initdb").is_file() {
        return None;
    }
    parse_major(
        &String::from_utf8(Command::new(directory.join("postgres")).arg("--version").output().ok()?.stdout)
            .ok()?,
    )
}

fn parse_major(version: &str) -> Option<u32> {
    version.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_major_version_is_the_first_number() {
        assert_eq!(parse_major("postgres (PostgreSQL) 15.18 (Debian 15.18-0+deb12u1)\n"), Some(15));
        assert_eq!(parse_major("postgres (PostgreSQL) 19beta1"), Some(19));
    }

    #[test]
    fn missing_binaries_are_named_with_the_command_to_run() {
        let empty = tempfile::tempdir().unwrap();
        let message = find(Some(empty.path()), Some(15)).unwrap_err().to_string();
        assert!(message.contains("PostgreSQL 15") && message.contains("apt-get install"), "{message}");
    }
}
