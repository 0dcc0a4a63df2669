//! A real, durable PostgreSQL that `serve` runs as its child, from installed binaries.

mod binaries;
mod instance;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::bail;
use brokerdeck_runtime::backoff::Backoff;
use brokerdeck_store::Store;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tokio::process::Child;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use self::instance::Instance;
use crate::data_dir::DataDir;

/// Recovery after a crash replays the log, which can take a while.
const START_TIMEOUT: Duration = Duration::from_secs(120);
/// After a kill, the old server's processes take a moment to notice, and until then a new one refuses to start.
const LEFTOVER_GRACE: Duration = Duration::from_secs(10);
const READY_POLL: Duration = Duration::from_millis(50);
const RESTART: Backoff = Backoff::new(Duration::from_millis(250), Duration::from_secs(10));

pub struct PrivatePostgres {
    instance: Instance,
    server: Child,
    _lock: File,
}

impl PrivatePostgres {
    pub async fn start(data_dir: &DataDir, bin: Option<&Path>) -> anyhow::Result<Self> {
        let lock = data_dir.lock()?;
        let instance = Instance::prepare(Self::directory(data_dir), bin)?;
        instance.initialise_if_new().await?;
        instance.stop_leftover().await;
        let server = launch(&instance).await?;
        tracing::info!(directory = %data_dir.path().display(), "started a private PostgreSQL");
        Ok(Self { instance, server, _lock: lock })
    }

    pub fn directory(data_dir: &DataDir) -> PathBuf {
        data_dir.path().join("postgres")
    }

    pub fn exists(data_dir: &DataDir) -> bool {
        Self::directory(data_dir).exists()
    }

    /// One of the programs of its own major version.
    pub fn program(data_dir: &DataDir, bin: Option<&Path>, name: &str) -> anyhow::Result<PathBuf> {
        Ok(Instance::prepare(Self::directory(data_dir), bin)?.program(name))
    }

    /// Gives `work` the URL of the one that a running `serve` has started, or else runs one for that long.
    pub async fn using(
        data_dir: &DataDir,
        bin: Option<&Path>,
        work: impl AsyncFnOnce(String) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        if Self::exists(data_dir) {
            let url = Instance::prepare(Self::directory(data_dir), bin)?.url();
            if data_dir.lock().is_err() && Store::new(&url)?.ping().await.is_ok() {
                return work(url).await;
            }
        }
        let (postgres, done) = (Self::start(data_dir, bin).await?, CancellationToken::new());
        let url = postgres.url();
        let working = async {
            let _stop_postgres = done.clone().drop_guard();
            work(url).await
        };
        tokio::join!(working, postgres.supervise(&done)).0
    }

    pub fn url(&self) -> String {
        self.instance.url()
    }

    /// Restarts the server whenever it dies, and shuts it down on `stop`.
    pub async fn supervise(mut self, stop: &CancellationToken) {
        while stop.run_until_cancelled(self.server.wait()).await.is_some() {
            tracing::warn!("the private PostgreSQL stopped; starting it again");
            let mut backoff = RESTART;
            while !stop.is_cancelled() {
                match launch(&self.instance).await {
                    Ok(server) => {
                        self.server = server;
                        break;
                    }
                    Err(error) => tracing::error!("{error:#}"),
                }
                stop.run_until_cancelled(backoff.wait()).await;
            }
        }
        shut_down(&mut self.server).await;
    }
}

async fn launch(instance: &Instance) -> anyhow::Result<Child> {
    let (store, started) = (Store::new(&instance.url())?, Instant::now());
    instance.remove_stale_locks();
    let mut server = instance.spawn()?;
    while store.ping().await.is_err() {
        if server.try_wait()?.is_some() {
            if started.elapsed() > LEFTOVER_GRACE {
                bail!("the private PostgreSQL does not start. {}", instance.log_tail());
            }
            sleep(LEFTOVER_GRACE / 20).await;
            server = instance.spawn()?;
        } else if started.elapsed() > START_TIMEOUT {
            shut_down(&mut server).await;
            bail!("the private PostgreSQL does not accept connections. {}", instance.log_tail());
        }
        sleep(READY_POLL).await;
    }
    Ok(server)
}

/// SIGINT is PostgreSQL's fast, clean shutdown.
async fn shut_down(server: &mut Child) {
    if let Some(pid) = server.id().and_then(|pid| i32::try_from(pid).ok()) {
        kill(Pid::from_raw(pid), Signal::SIGINT).ok();
    }
    server.wait().await.ok();
}
