//! Adding and moving brokers. Naming a URL here is what confirms that credentials may go to it.

use brokerdeck_model::access::Permission;
use brokerdeck_model::broker::{BrokerUrl, parse_origin};
use brokerdeck_model::cluster::{
    Broker, BrokerEntry, BrokerPatch, ClusterRecord, CoreSettings, NewBroker, ProbeTarget,
    check_broker_count, edit_core,
};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::{BrokerId, ClusterId};
use brokerdeck_store::Change;

use super::connection::objection;
use crate::service::gate::{Action, Command, Permit, Planned};
use crate::service::workers::Route;
use crate::service::{OpContext, Services};

pub(crate) struct AddBroker {
    pub cluster: ClusterId,
    pub request: NewBroker,
}

impl Command for AddBroker {
    type Plan = (ClusterId, BrokerEntry);
    type Output = Broker;

    fn action(&self) -> Action {
        Action::new("broker.add", Permission::ManageClusters)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    /// Not as typed, which might include a password.
    fn target(&self) -> String {
        BrokerUrl::parse(&self.request.url).map_or_else(|_| "an invalid URL".into(), |url| url.to_string())
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let cluster = services.editable_cluster(context, self.cluster).await?;
        check_broker_count(cluster.brokers.len() + 1)?;
        let url = BrokerUrl::parse(&self.request.url)?;
        services.check_url_is_free(context, &url).await?;
        let summary =
            format!("Adds {} to {}, and sends it the cluster's credentials.", url.authority(), cluster.name);
        let origin = parse_origin(self.request.origin.as_deref().unwrap_or_default())?;
        let core =
            edit_core(CoreSettings::default(), self.request.core, &services.key.sealing_for(cluster.id))?;
        let broker = BrokerEntry { id: BrokerId::random(), url, origin, core };
        test(services, &cluster, broker, summary, self.request.allow_unreachable).await
    }

    async fn apply((cluster, broker): Self::Plan, permit: &mut Permit<'_>) -> Result<Broker> {
        let change = permit.revise(cluster).await?;
        change.broker_create(cluster, &broker).await?;
        read_back(change, cluster, broker.id).await
    }
}

pub(crate) struct EditBroker {
    pub cluster: ClusterId,
    pub broker: BrokerId,
    pub patch: BrokerPatch,
}

impl Command for EditBroker {
    type Plan = (ClusterId, BrokerEntry);
    type Output = Broker;

    fn action(&self) -> Action {
        Action::new("broker.edit", Permission::ManageClusters)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        self.broker.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        let cluster = services.editable_cluster(context, self.cluster).await?;
        let old = cluster
            .brokers
            .iter()
            .find(|broker| broker.id == self.broker)
            .ok_or_else(|| Fault::not_found("broker"))?;
        let url = self.patch.url.as_deref().map_or(Ok(old.url.clone()), BrokerUrl::parse)?;
        if url != old.url {
            services.check_url_is_free(context, &url).await?;
        }
        let origin = self.patch.origin.as_deref().map_or(Ok(old.origin.clone()), parse_origin)?;
        let is_core_only = self.patch.core.is_some() && (&url, &origin) == (&old.url, &old.origin);
        let core = edit_core(old.core.clone(), self.patch.core, &services.key.sealing_for(cluster.id))?;
        let broker = BrokerEntry { id: old.id, url, origin, core };
        if is_core_only {
            return Ok(Planned::new(
                (cluster.id, broker),
                format!("Changes how {} is reached over Core.", old.name()),
            ));
        }
        let summary =
            format!("Reads {} at {}, and sends the cluster's credentials there.", old.name(), broker.url);
        test(services, &cluster, broker, summary, self.patch.allow_unreachable).await
    }

    async fn apply((cluster, broker): Self::Plan, permit: &mut Permit<'_>) -> Result<Broker> {
        let change = permit.revise(cluster).await?;
        change.broker_update(&broker).await?;
        change.broker_forget_refusals(broker.id).await?;
        read_back(change, cluster, broker.id).await
    }
}

async fn read_back(change: &Change, cluster: ClusterId, id: BrokerId) -> Result<Broker> {
    let stored = super::read_back(change, cluster).await?.brokers;
    stored.into_iter().find(|stored| stored.id == id).ok_or_else(|| Fault::not_found("broker"))
}

async fn test(
    services: &Services,
    cluster: &ClusterRecord,
    mut broker: BrokerEntry,
    summary: String,
    allow_unreachable: bool,
) -> Result<Planned<(ClusterId, BrokerEntry)>> {
    let target = ProbeTarget { url: broker.url.clone(), origin: broker.origin.clone() };
    let mut probe = services
        .workers
        .probe(Route::Owner(cluster.id), cluster.id, &cluster.connection, vec![target])
        .await?;
    if let Some(tested) = probe.brokers.first() {
        broker.url = tested.url.clone();
    }
    // Tested alone, it would report the cluster's other brokers as unregistered.
    probe.discovered.clear();
    let objection = objection(&probe, allow_unreachable);
    Ok(Planned::new((cluster.id, broker), summary).tested(probe, objection))
}
