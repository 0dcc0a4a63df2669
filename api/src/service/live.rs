//! Addresses, diverts and what clients have open, read from the brokers on request.

use brokerdeck_model::client::{ClientConnection, ClientSession, Consumer, Producer};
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

    pub async fn connection_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &LiveQuery,
    ) -> Result<LivePage<ClientConnection>> {
        self.cluster_record(context, cluster).await?;
        self.workers.connections(cluster, query).await
    }

    pub async fn session_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &LiveQuery,
    ) -> Result<LivePage<ClientSession>> {
        self.cluster_record(context, cluster).await?;
        self.workers.sessions(cluster, query).await
    }

    pub async fn consumer_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &LiveQuery,
    ) -> Result<LivePage<Consumer>> {
        self.cluster_record(context, cluster).await?;
        self.workers.consumers(cluster, query).await
    }

    pub async fn producer_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &LiveQuery,
    ) -> Result<LivePage<Producer>> {
        self.cluster_record(context, cluster).await?;
        self.workers.producers(cluster, query).await
    }
}
