//! Checks shared by the commands that change how a cluster is reached.

use brokerdeck_model::broker::BrokerUrl;
use brokerdeck_model::cluster::{ClusterRecord, ProbeReport};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;

use crate::service::{OpContext, Services};

/// Why a change must not be saved after this test.
pub(super) fn objection(probe: &ProbeReport, allow_unreachable: bool) -> Option<Fault> {
    probe.first_fault().filter(|_| !allow_unreachable)
}

impl Services {
    /// A declared cluster is not: the file would undo the change.
    pub(super) async fn editable_cluster(&self, context: &OpContext, id: ClusterId) -> Result<ClusterRecord> {
        let cluster = self.cluster_record(context, id).await?;
        if cluster.declared.is_some() { Err(declared_elsewhere(&cluster)) } else { Ok(cluster) }
    }

    pub(super) async fn check_name_is_free(&self, name: &str, own: ClusterId) -> Result<()> {
        match self.store.cluster_id_named(name).await? {
            Some(other) if other != own => {
                Err(Fault::new(ErrorCode::Conflict, format!("A cluster named {name} already exists.")))
            }
            _ => Ok(()),
        }
    }

    pub(super) async fn check_url_is_free(&self, context: &OpContext, url: &BrokerUrl) -> Result<()> {
        match self.store.cluster_using(url).await? {
            Some((id, name)) => {
                let place = if context.may_read(id) { format!(", in {name}") } else { String::new() };
                Err(Fault::new(ErrorCode::Conflict, format!("{url} is already registered{place}.")))
            }
            None => Ok(()),
        }
    }
}

pub(super) fn declared_elsewhere(cluster: &ClusterRecord) -> Fault {
    Fault::new(ErrorCode::ClusterDeclared, format!("{} comes from the clusters file.", cluster.name))
        .advise("Make the change there, or in the Helm values.")
}
