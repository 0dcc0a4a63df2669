//! A child process whose output goes to files, and which ends when its handle is dropped.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use nix::sys::signal::{self, Signal};
use nix::unistd::Pid;
use tokio::time::{sleep, timeout};

use crate::guardian::{Watch, scratch_dir};
use crate::wait;

/// Long enough for a first Maven download, or a JVM on a crowded machine.
const SLOWEST_STEP: Duration = Duration::from_secs(600);
const FAREWELL_GRACE: Duration = Duration::from_secs(10);
const EXIT_POLL: Duration = Duration::from_millis(25);
const TAIL_LINES: usize = 40;

pub struct Process {
    name: String,
    child: Child,
    farewell: Signal,
    output_dir: PathBuf,
    /// Given up once the child is reaped, since its id may then be reused.
    watch: Option<Watch>,
}

impl Process {
    /// Starts `command`. `farewell` is the quickest signal after which it leaves nothing behind.
    pub fn spawn(name: &str, command: &mut Command, farewell: Signal) -> Result<Self> {
        let output_dir = scratch_dir(&format!("{name}-output"))?;
        let child = command
            // Ctrl-C reaches only the rig, which then stops its children in order.
            .process_group(0)
            .stdin(Stdio::null())
            .stdout(File::create(output_dir.join("stdout"))?)
            .stderr(File::create(output_dir.join("stderr"))?)
            .spawn()
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let mut process = Self { name: name.to_owned(), child, farewell, output_dir, watch: None };
        process.watch = Some(Watch::new(process.pid(), farewell)?);
        Ok(process)
    }

    /// Runs `command` to its end, and fails with its output unless it succeeds.
    pub async fn run(name: &str, command: &mut Command) -> Result<()> {
        let mut process = Self::spawn(name, command, Signal::SIGKILL)?;
        let status = process.exit_within(SLOWEST_STEP).await?;
        ensure!(status.success(), "{name} failed ({status}):\n{}", process.tail());
        Ok(())
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.id().cast_signed())
    }

    pub fn signal(&self, signal: Signal) -> Result<()> {
        ensure!(self.watch.is_some(), "{} has already ended", self.name);
        signal::kill(self.pid(), signal).with_context(|| format!("sending {signal} to {}", self.name))
    }

    /// Sends `signal` and waits for the process to end.
    pub async fn end(&mut self, signal: Signal) -> Result<ExitStatus> {
        self.signal(signal)?;
        self.exit_within(wait::PATIENCE).await
    }

    pub async fn exit(&mut self) -> Result<ExitStatus> {
        loop {
            match self.exit_status()? {
                Some(status) => return Ok(status),
                None => sleep(EXIT_POLL).await,
            }
        }
    }

    pub async fn exit_within(&mut self, limit: Duration) -> Result<ExitStatus> {
        timeout(limit, self.exit())
            .await
            .with_context(|| format!("{} still runs after {limit:?}", self.name))?
    }

    /// Retries `probe` until it succeeds, but gives up at once if the process ends.
    pub async fn ready<T>(&mut self, mut probe: impl AsyncFnMut(&Self) -> Result<T>) -> Result<T> {
        let what = format!("{} to be ready", self.name);
        let outcome = wait::within(SLOWEST_STEP / 4, &what, async || match self.exit_status()? {
            Some(status) => Ok(Err(status)),
            None => probe(self).await.map(Ok),
        })
        .await;
        match outcome {
            Ok(Ok(value)) => Ok(value),
            Ok(Err(status)) => bail!("{} ended while starting ({status}):\n{}", self.name, self.tail()),
            Err(error) => bail!("{error:#}\n{}", self.tail()),
        }
    }

    pub fn exit_status(&mut self) -> Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        if status.is_some() {
            self.watch = None;
        }
        Ok(status)
    }

    pub fn stdout(&self) -> String {
        self.output("stdout")
    }

    pub fn stderr(&self) -> String {
        self.output("stderr")
    }

    /// The last lines of both outputs, for error messages.
    pub fn tail(&self) -> String {
        let output = self.stdout() + &self.stderr();
        let lines: Vec<_> = output.lines().collect();
        lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
    }

    fn output(&self, file: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.output_dir.join(file)).unwrap_or_default()).into_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.signal(self.farewell);
        // A frozen process cannot act on a signal.
        let _ = self.signal(Signal::SIGCONT);
        let deadline = Instant::now() + FAREWELL_GRACE;
        while matches!(self.exit_status(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(EXIT_POLL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
