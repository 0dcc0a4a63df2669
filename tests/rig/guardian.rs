//! Ends the rig's processes and removes its files when the rig's own process is gone.
//!
//! Destructors do not run for statics, or after `kill -9`. So a shell waits on a pipe that only
//! this process holds: the kernel closes it however we end, and the shell cleans up.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use nix::sys::signal::Signal;
use nix::unistd::Pid;

static GUARDIAN: Mutex<Option<Guardian>> = Mutex::new(None);

/// While this lives, the guardian will end the process if the rig dies first.
pub struct Watch(Pid);

impl Watch {
    /// The process gets `farewell`, and SIGKILL if it is still there ten seconds later.
    pub fn new(pid: Pid, farewell: Signal) -> Result<Self> {
        with_guardian(|guardian| {
            guardian.watched.insert(pid, farewell);
            guardian.report()
        })?;
        Ok(Self(pid))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = with_guardian(|guardian| {
            guardian.watched.remove(&self.0);
            guardian.report()
        });
    }
}

/// A new, empty directory that lasts as long as this process.
pub fn scratch_dir(label: &str) -> Result<PathBuf> {
    with_guardian(|guardian| {
        guardian.directories += 1;
        let dir = guardian.scratch.join(format!("{:03}-{label}", guardian.directories));
        fs::create_dir(&dir)?;
        make_traversable(&dir)?;
        Ok(dir)
    })
}

struct Guardian {
    lifeline: ChildStdin,
    watched: BTreeMap<Pid, Signal>,
    scratch: PathBuf,
    directories: u32,
}

impl Guardian {
    fn start() -> Result<Self> {
        let scratch = tempfile::Builder::new().prefix("brokerdeck-rig-").tempdir()?.keep();
        make_traversable(&scratch)?;
        let keep_files = std::env::var_os("RIG_KEEP_FILES").is_some();
        let lifeline = Command::new("sh")
            .args(["-c", include_str!("guardian.sh"), "rig-guardian"])
            .arg(if keep_files { Path::new("") } else { &scratch })
            // Its own group, so that the Ctrl-C which ends us does not end it too.
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .context("starting the guardian shell")?
            .stdin
            .context("the guardian has no input")?;
        Ok(Self { lifeline, watched: BTreeMap::new(), scratch, directories: 0 })
    }

    fn report(&mut self) -> Result<()> {
        let words: Vec<_> = self
            .watched
            .iter()
            .map(|(pid, signal)| format!("{}:{pid}", signal.as_str().trim_start_matches("SIG")))
            .collect();
        writeln!(self.lifeline, "{}", words.join(" ")).context("the guardian shell is gone")
    }
}

fn with_guardian<T>(action: impl FnOnce(&mut Guardian) -> Result<T>) -> Result<T> {
    let mut slot = GUARDIAN.lock().unwrap_or_else(PoisonError::into_inner);
    match &mut *slot {
        Some(guardian) => action(guardian),
        None => action(slot.insert(Guardian::start()?)),
    }
}

/// Under root, PostgreSQL runs as another user, who has to reach its data directory.
fn make_traversable(dir: &Path) -> Result<()> {
    Ok(fs::set_permissions(dir, Permissions::from_mode(0o711))?)
}
