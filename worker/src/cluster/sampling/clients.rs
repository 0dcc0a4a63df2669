//! One sweep of the clients. Each node's are committed as soon as it answers.

use brokerdeck_jolokia::Sampled;
use brokerdeck_model::fault::Fault;
use brokerdeck_model::id::BrokerId;
use brokerdeck_model::sampling::NodeSample;
use brokerdeck_model::topology::Site;
use brokerdeck_store::{ClientRun, ClientSet, Result};
use futures_util::future::try_join_all;

use super::taken;
use crate::cluster::OwnedCluster;

pub(super) async fn sweep(cluster: &OwnedCluster, sites: &[Site]) -> Result<()> {
    let collect = async |site: &Site| {
        let (answer, write) = (read(cluster, site).await, cluster.fenced().await?);
        match answer {
            Ok((sample, run, clients)) => write.client_swap(&sample, &run, &clients).await?,
            Err(fault) => {
                write
                    .client_node_fault_put(&NodeSample { fault: Some(fault), ..NodeSample::absent(site) })
                    .await?
            }
        }
        write.commit().await
    };
    try_join_all(sites.iter().map(collect)).await.map(drop)
}

async fn read(
    cluster: &OwnedCluster,
    site: &Site,
) -> std::result::Result<(NodeSample, ClientRun, ClientSet), Fault> {
    let broker = cluster.broker_at(site)?;
    let Sampled { run, mut found, gaps } = broker.client.sample_clients().await?;
    cluster.name_pods(&mut found.connections).await?;
    let capped = gaps.truncated.iter().find(|truncation| truncation.listing == "connections");
    let total = capped.map_or(found.connections.len(), |capped| capped.rows_total);
    let run = ClientRun {
        broker: broker.id,
        started_at: run.started_at,
        endpoint: endpoint(cluster, broker.id).await?,
    };
    Ok((taken(site, gaps), run, ClientSet::new(found.profiles(), total)))
}

async fn endpoint(cluster: &OwnedCluster, broker: BrokerId) -> Result<Option<String>> {
    let brokers = cluster.context.store.cluster_find(cluster.id()).await?.map(|record| record.brokers);
    Ok(brokers
        .into_iter()
        .flatten()
        .find(|record| record.id == broker)
        .and_then(|record| record.core_status?.address))
}
