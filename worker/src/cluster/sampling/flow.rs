//! One sweep of the flow. Earlier readings live only here, so a new owner starts by measuring.

use std::collections::HashMap;

use brokerdeck_jolokia::{BrokerRun, Sampled};
use brokerdeck_model::flow::{FlowSample, Meter};
use brokerdeck_model::sampling::{NodeSample, Sampler};
use brokerdeck_model::topology::Site;
use brokerdeck_store::Result;
use futures_util::future::try_join_all;

use super::taken;
use crate::cluster::OwnedCluster;

const MAX_QUEUES_WITH_EXITS: usize = 100;

/// By node.
pub(super) type Meters = HashMap<String, (BrokerRun, Meter)>;

pub(super) async fn sweep(cluster: &OwnedCluster, sites: &[Site], meters: &mut Meters) -> Result<()> {
    let samples = Vec::from_iter(sites.iter().map(|site| sample(cluster, site, meters.remove(&site.node))));
    let next = try_join_all(samples).await?;
    *meters = sites.iter().zip(next).filter_map(|(site, meter)| Some((site.node.clone(), meter?))).collect();
    Ok(())
}

async fn sample(
    cluster: &OwnedCluster,
    site: &Site,
    mut last: Option<(BrokerRun, Meter)>,
) -> Result<Option<(BrokerRun, Meter)>> {
    let read = async {
        let broker = cluster.broker_at(site)?;
        let with_exits =
            cluster.context.store.queue_list_with_exits(broker.id, MAX_QUEUES_WITH_EXITS).await?;
        let mut sampled = broker.client.sample_flow(&with_exits).await?;
        cluster.name_pods(&mut sampled.found.producers).await?;
        cluster.name_pods(&mut sampled.found.consumers).await.map(|()| sampled)
    };
    let sample = match read.await {
        Ok(Sampled { run, found, gaps }) => {
            let mut meter = last
                .filter(|(earlier, _)| run.continues(earlier))
                .map(|(_, meter)| meter)
                .unwrap_or_default();
            let (clients, routes) = meter.measure(found, Sampler::Flow.fresh_for(&cluster.settings()));
            last = Some((run, meter));
            FlowSample { node: taken(site, gaps), clients, routes }
        }
        Err(fault) => FlowSample {
            node: NodeSample { fault: Some(fault), ..NodeSample::absent(site) },
            ..FlowSample::default()
        },
    };
    let write = cluster.fenced().await?;
    write.flow_swap(&sample).await?;
    write.commit().await?;
    Ok(last)
}
