use brokerdeck_model::access::{Permission, Scope};
use brokerdeck_model::fault::Result;
use brokerdeck_model::status::{ClusterStatus, Status};
use chrono::Utc;

use super::{OpContext, Services};

impl Services {
    pub async fn status(&self, context: &OpContext) -> Result<Status> {
        context.require_to_see_settings()?;
        let may = |permission| context.principal.rights.allows(permission, Scope::Everywhere);
        let (mut workers, mut api_node) = (self.store.worker_list().await?, self.process.clone());
        for worker in &mut workers {
            worker.cluster_ids.retain(|id| context.may_read(*id));
        }
        if !may(Permission::ManageSettings) {
            let processes = workers.iter_mut().filter_map(|worker| worker.process.as_mut());
            processes.chain([&mut api_node]).for_each(|process| process.flags.clear());
        }
        let mut clusters = self.store.facts_list().await?;
        clusters.retain(|facts| context.may_read(facts.id));
        clusters.sort_by_key(|facts| facts.name.to_lowercase());
        let settings = self.store.settings().await?;
        Ok(Status {
            clusters: clusters.iter().map(|facts| ClusterStatus::new(facts, &workers, Utc::now())).collect(),
            call_ceiling: settings.call_ceiling(),
            settings: settings.list(),
            database: self.store.database_status().await?,
            // Its faults may name any cluster.
            clusters_file: self.store.clusters_file().await?.filter(|_| may(Permission::Read)),
            api_node,
            workers,
        })
    }
}
