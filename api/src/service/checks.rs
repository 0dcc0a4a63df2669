//! The restart gate, which the cluster's owner judges from what the brokers say now.

use brokerdeck_model::fault::Result;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::readiness::{CheckKind, CheckQuery, Readiness};

use super::{OpContext, Services};

impl Services {
    pub async fn node_check(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        check: CheckKind,
        query: CheckQuery,
    ) -> Result<Readiness> {
        self.cluster_record(context, cluster).await?;
        let (node, accepted) = query.check()?;
        Ok(self.workers.check_node(cluster, check, &node).await?.accepting(&accepted))
    }
}
