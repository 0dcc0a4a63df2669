use brokerdeck_model::access::{self, Permission, Scope};
use brokerdeck_model::broker::BrokerRecord;
use brokerdeck_model::cluster::{
    Cluster, ClusterPatch, ClusterRecord, Connection, ConnectionEdit, CoreSettings, ProbeTarget, edit_core,
};
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::text::{capitalised, count, label};

use super::connection::objection;
use super::read_back;
use crate::service::gate::{Action, Command, Permit, Planned};
use crate::service::workers::Route;
use crate::service::{OpContext, Services};

pub(crate) struct EditCluster {
    pub id: ClusterId,
    pub patch: ClusterPatch,
}

pub(crate) struct ClusterEdit {
    old: ClusterRecord,
    name: Option<String>,
    environment: Option<Option<String>>,
    connection: Option<Connection>,
    core: Option<CoreSettings>,
}

impl Command for EditCluster {
    type Plan = ClusterEdit;
    type Output = Cluster;

    fn action(&self) -> Action {
        Action::new("cluster.edit", Permission::ManageClusters)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.id)
    }

    fn target(&self) -> String {
        self.id.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<ClusterEdit>> {
        let Self {
            id,
            patch:
                ClusterPatch { name, environment, username, password, origin, tls, core, allow_unreachable },
        } = self;
        let old = services.editable_cluster(context, id).await?;
        let name = name.map(|name| label("name", &name)).transpose()?.filter(|name| *name != old.name);
        if let Some(name) = &name {
            services.check_name_is_free(name, id).await?;
        }
        let environment = environment
            .map(|typed| access::environment(&typed))
            .transpose()?
            .filter(|new| *new != old.environment);
        // The label decides who may do what, so it takes the right to manage all that it leaves and joins.
        for name in environment.iter().flat_map(|new| [&old.environment, new]) {
            context.meets(
                Permission::ManageClusters.into(),
                name.as_deref().map_or(Scope::Everywhere, Scope::Environment),
            )?;
        }
        let edit = ConnectionEdit { username, password, origin, tls };
        let connection = Some(edit.apply_to(old.connection.clone(), &services.key.sealing_for(id))?)
            .filter(|new| *new != old.connection);
        let core = Some(edit_core(old.core.clone(), core, &services.key.sealing_for(id))?)
            .filter(|new| *new != old.core);

        let moved = |new: &Option<String>| {
            new.as_ref().map_or("takes it out of its environment".into(), |new| format!("puts it in {new}"))
        };
        let changes = [
            name.as_ref().map(|name| format!("renames it to {name}")),
            environment.as_ref().map(moved),
            (connection.is_some() || core.is_some()).then(|| "changes how Brokerdeck connects to it".into()),
        ];
        let summary = match Vec::from_iter(changes.into_iter().flatten()).join(", and ") {
            changes if changes.is_empty() => format!("Leaves {} as it is.", old.name),
            changes => capitalised(&changes.replacen(" it", &format!(" {}", old.name), 1)) + ".",
        };
        let target =
            |broker: &BrokerRecord| ProbeTarget { url: broker.url.clone(), origin: broker.origin.clone() };
        let targets = old.brokers.iter().map(target).collect();
        let planned = Planned::new(
            ClusterEdit { old, name, environment, connection: connection.clone(), core },
            summary,
        );
        let Some(connection) = connection else { return Ok(planned) };
        let probe = services.workers.probe(Route::Owner(id), id, &connection, targets).await?;
        let objection = objection(&probe, allow_unreachable);
        Ok(planned.tested(probe, objection))
    }

    async fn apply(
        ClusterEdit { old, name, environment, connection, core }: ClusterEdit,
        permit: &mut Permit<'_>,
    ) -> Result<Cluster> {
        if let Some(connection) = connection {
            resume_polling(&old, permit).await?;
            permit.change().await?.cluster_set_connection(old.id, &connection).await?;
        }
        if let Some(core) = core {
            let change = permit.revise(old.id).await?;
            change.cluster_set_core(old.id, &core).await?;
            for broker in &old.brokers {
                change.broker_forget_core_status(broker.id).await?;
            }
        }
        let change = permit.change().await?;
        if let Some(name) = name {
            change.cluster_rename(old.id, &name).await?;
        }
        if let Some(environment) = environment {
            change.cluster_set_environment(old.id, environment.as_deref()).await?;
        }
        read_back(change, old.id).await
    }
}

/// Tries the stored credentials once more on the brokers that refused them.
pub(crate) struct RetryCluster(pub ClusterId);

impl Command for RetryCluster {
    type Plan = ClusterRecord;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("cluster.retry", Permission::ManageClusters)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.0)
    }

    fn target(&self) -> String {
        self.0.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<ClusterRecord>> {
        let cluster = services.cluster_record(context, self.0).await?;
        let summary = match cluster.brokers.iter().filter(|broker| broker.state.refusal().is_some()).count() {
            0 => format!("Polls the brokers of {} again now.", cluster.name),
            refused => format!(
                "Tries the stored credentials of {} once more on {}. Three failures in a row lock the account.",
                cluster.name,
                count(refused as i64, "broker")
            ),
        };
        Ok(Planned::new(cluster, summary))
    }

    async fn apply(cluster: ClusterRecord, permit: &mut Permit<'_>) -> Result<()> {
        resume_polling(&cluster, permit).await
    }
}

async fn resume_polling(cluster: &ClusterRecord, permit: &mut Permit<'_>) -> Result<()> {
    let change = permit.revise(cluster.id).await?;
    for broker in &cluster.brokers {
        change.broker_forget_refusals(broker.id).await?;
    }
    Ok(())
}
