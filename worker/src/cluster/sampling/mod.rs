//! Samples the flow, or the clients, for as long as a lease asks for it. One sweep ends before the next begins.

mod clients;
mod flow;

use std::sync::Arc;

use brokerdeck_jolokia::Gaps;
use brokerdeck_model::sampling::{NodeSample, Sampler};
use brokerdeck_model::topology::Site;
use brokerdeck_store::{Error, Result};
use chrono::Utc;
use tokio::time::sleep;

use super::OwnedCluster;

pub(super) async fn run(cluster: Arc<OwnedCluster>, sampler: Sampler) -> Result<()> {
    let (mut demands, mut settings) =
        (cluster.context.demands.subscribe(), cluster.context.settings.subscribe());
    let mut meters = flow::Meters::default();
    loop {
        let current = settings.borrow_and_update().clone();
        let is_wanted =
            demands.borrow_and_update().contains(&(cluster.id(), sampler)) && sampler.is_on(&current);
        let mut wait = current.sample_interval(sampler);
        if is_wanted {
            // A call may wait for its turn for as long as it may then take.
            let write = cluster.fenced().await?;
            let lock = write.sampler_lock(cluster.claim, sampler, wait, current.timeout() * 2).await?;
            write.commit().await?;
            match lock {
                Ok(()) => {
                    sweep(&cluster, sampler, &mut meters).await?;
                    continue;
                }
                Err(remaining) => wait = remaining,
            }
        } else {
            meters.clear();
        }
        tokio::select! {
            () = sleep(wait) => {}
            _ = demands.changed() => {}
            _ = settings.changed() => {}
        }
    }
}

async fn sweep(cluster: &OwnedCluster, sampler: Sampler, meters: &mut flow::Meters) -> Result<()> {
    let (topology, serving) = cluster.topology().await.map_err(|fault| Error::Other(fault.detail))?;
    let sites = topology.sites(&serving, None).unwrap_or_default();
    match sampler {
        Sampler::Flow => flow::sweep(cluster, &sites, meters).await?,
        Sampler::Clients => clients::sweep(cluster, &sites).await?,
    }
    let write = cluster.fenced().await?;
    write.sampler_unlock(sampler, &Vec::from_iter(sites.iter().map(|site| site.node.as_str()))).await?;
    write.commit().await
}

fn taken(site: &Site, Gaps { truncated, fault }: Gaps) -> NodeSample {
    NodeSample { sampled_at: Some(Utc::now()), stale: false, fault, truncated, ..NodeSample::absent(site) }
}
