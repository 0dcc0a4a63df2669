//! Addresses and diverts, read from the brokers on request.

use brokerdeck_model::fault::Result;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::live::{LivePage, LiveQuery};
use brokerdeck_model::routing::{Address, Divert};

use super::{OpContext, Services};

impl Services {
    pub async fn address_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &LiveQuery,
    ) -> Result<LivePage<Address>> {
        self.cluster_record(context, cluster).await?;
        self.workers.addresses(cluster, query).await
    }

    pub async fn divert_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &LiveQuery,
    ) -> Result<LivePage<Divert>> {
        self.cluster_record(context, cluster).await?;
        self.workers.diverts(cluster, query).await
    }
}
