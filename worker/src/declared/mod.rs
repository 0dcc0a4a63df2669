//! Keeps the declared clusters registered: reads the clusters file, finds their brokers, and writes the difference.
//!
//! It looks again on a timer, since Kubernetes swaps a mounted file in ways that a file watch misses.

mod figures;
mod file;
mod kubernetes;
mod registrar;
mod revision;
mod wanted;

use std::collections::HashMap;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use brokerdeck_model::client::Pod;
use brokerdeck_model::fault::Fault;
use brokerdeck_model::id::WorkerId;
use brokerdeck_store::{Error, FileLease, Result};
use tokio::task::spawn_blocking;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use self::figures::Outcome;
use self::file::Declarations;
use self::kubernetes::Kubernetes;
use self::registrar::Registrar;
use self::wanted::Wanted;
use crate::context::Context;

const ROUND_INTERVAL: Duration = Duration::from_secs(2);
/// A change counts once it has stood for this long, so that half a password is never tried on a broker.
const SETTLE_TIME: Duration = Duration::from_millis(300);

#[derive(Debug, Clone)]
pub struct ClustersFileConfig {
    pub path: PathBuf,
    pub cluster_domain: String,
}

#[derive(Default)]
struct Reading {
    /// Of the inputs behind `last_good` or `fault`.
    digest: Option<u64>,
    last_good: Option<Declarations>,
    fault: Option<Fault>,
    kubernetes: Kubernetes,
    stored_pods: Option<HashMap<IpAddr, Pod>>,
}

pub(crate) async fn run(
    context: &Context,
    worker: WorkerId,
    config: Option<&ClustersFileConfig>,
    shutdown: &CancellationToken,
) {
    let (outcome, _observation) = figures::export();
    let Some(config) = config else { return shutdown.cancelled().await };
    let rounds = async {
        let (mut reading, path) = (Reading::default(), config.path.display().to_string());
        loop {
            let round = match context.store.clusters_file_lease(worker, &path).await {
                Ok(Some(lease)) => reading.round(context, lease, config).await,
                Ok(None) => Err(Error::Fenced),
                Err(error) => Err(error),
            };
            outcome.send_replace(round.as_ref().ok().copied());
            match round {
                Ok(_) => {}
                // What this worker remembers may be older than what the holder applies.
                Err(Error::Fenced) => reading = Reading::default(),
                Err(error @ Error::Unavailable(_)) => {
                    tracing::debug!(%error, "cannot apply the clusters file")
                }
                Err(error) => tracing::warn!(%error, "cannot apply the clusters file"),
            }
            sleep(ROUND_INTERVAL).await;
        }
    };
    shutdown.run_until_cancelled(rounds).await;
    timeout(ROUND_INTERVAL, context.store.clusters_file_release(worker)).await.ok();
}

impl Reading {
    async fn round(
        &mut self,
        context: &Context,
        lease: FileLease,
        config: &ClustersFileConfig,
    ) -> Result<Outcome> {
        self.reload(config).await?;
        let (mut faults, registrar) = (Vec::new(), Registrar { context, lease });
        if let Some(file) = &self.last_good {
            let wanted =
                Wanted::gather(file, &context.dns, &mut self.kubernetes, &config.cluster_domain).await;
            faults = registrar.apply(&wanted).await?;
            faults.extend(wanted.blind.into_values());
        } else if let Some(fault) = &self.fault {
            registrar.mark_undiscovered(fault).await?;
        }
        let (pods, pod_faults) = self.kubernetes.pods_by_ip();
        faults.extend(pod_faults);
        faults.dedup();

        let notes = context.store.file_notes(lease).await?;
        notes.file_checked(self.fault.as_ref(), &faults).await?;
        if self.stored_pods.take().as_ref() != Some(&pods) {
            notes.pod_swap(&pods).await?;
        }
        notes.commit().await?;
        self.stored_pods = Some(pods);
        let clusters = context.store.cluster_list().await?;
        let failing = clusters.iter().filter_map(|cluster| cluster.declared.as_ref()?.fault.as_ref());
        Ok(Outcome { is_rejected: self.fault.is_some(), fault_count: faults.len() + failing.count() })
    }

    async fn reload(&mut self, config: &ClustersFileConfig) -> Result<()> {
        let load = async || {
            let ClustersFileConfig { path, cluster_domain } = config.clone();
            spawn_blocking(move || file::load(&path, &cluster_domain)).await
        };
        let (loaded, digest) = load().await?;
        if Some(digest) == self.digest {
            return Ok(());
        }
        sleep(SETTLE_TIME).await;
        if load().await?.1 == digest {
            self.digest = Some(digest);
            self.fault = loaded.map(|file| self.last_good = Some(file)).err();
            match &self.fault {
                Some(fault) => tracing::error!("the clusters file is not applied: {fault}"),
                None => tracing::info!(path = %config.path.display(), "read the clusters file"),
            }
        }
        Ok(())
    }
}
