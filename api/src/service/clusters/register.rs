use brokerdeck_model::access::{self, Permission, Scope};
use brokerdeck_model::broker::BrokerUrl;
use brokerdeck_model::cluster::{
    BrokerEntry, Cluster, Connection, ConnectionEdit, CoreSettings, NewCluster, ProbeTarget,
    check_broker_count, edit_core,
};
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::{BrokerId, ClusterId};
use brokerdeck_model::text::{count, label};

use super::connection::objection;
use super::read_back;
use crate::service::gate::{Action, Command, Permit, Planned};
use crate::service::workers::Route;
use crate::service::{OpContext, Services};

pub(crate) struct RegisterCluster {
    id: ClusterId,
    request: NewCluster,
}

pub(crate) struct Registration {
    id: ClusterId,
    name: String,
    environment: Option<String>,
    connection: Connection,
    core: CoreSettings,
    urls: Vec<BrokerUrl>,
}

impl RegisterCluster {
    pub fn new(request: NewCluster) -> Self {
        let environment = request
            .environment
            .as_ref()
            .map(|typed| typed.trim().to_lowercase())
            .filter(|name| !name.is_empty());
        Self { id: ClusterId::random(), request: NewCluster { environment, ..request } }
    }
}

impl Command for RegisterCluster {
    type Plan = Registration;
    type Output = Cluster;

    fn action(&self) -> Action {
        Action::new("cluster.register", Permission::ManageClusters)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.id)
    }

    fn scope(&self) -> Scope<'_> {
        self.request.environment.as_deref().map_or(Scope::Everywhere, Scope::Environment)
    }

    fn target(&self) -> String {
        self.request.name.clone()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Registration>> {
        let Self {
            id,
            request:
                NewCluster { name, environment, urls, username, password, origin, tls, core, allow_unreachable },
        } = self;
        let (name, urls) = (label("name", &name)?, BrokerUrl::parse_list(&urls)?);
        let environment = access::environment(&environment.unwrap_or_default())?;
        check_broker_count(urls.len())?;
        let edit = ConnectionEdit { username: Some(username), password: Some(password), origin, tls };
        let connection = edit.apply_to(Connection::default(), &services.key.sealing_for(id))?;
        let core = edit_core(CoreSettings::default(), core, &services.key.sealing_for(id))?;
        services.check_name_is_free(&name, id).await?;
        for url in &urls {
            services.check_url_is_free(context, url).await?;
        }

        let targets = urls.into_iter().map(|url| ProbeTarget { url, origin: None }).collect();
        let probe = services.workers.probe(Route::AnyWorker, id, &connection, targets).await?;
        let objection = objection(&probe, allow_unreachable && probe.passed() > 0);
        // The test may have found another path, and so made two URLs the same.
        let mut urls = Vec::new();
        for tested in &probe.brokers {
            if !urls.contains(&tested.url) {
                urls.push(tested.url.clone());
            }
        }
        let addresses = urls.iter().map(BrokerUrl::authority).collect::<Vec<_>>().join(", ");
        let summary = format!("Registers {name} with {}: {addresses}.", count(urls.len() as i64, "broker"));
        Ok(Planned::new(Registration { id, name, environment, connection, core, urls }, summary)
            .tested(probe, objection))
    }

    async fn apply(plan: Registration, permit: &mut Permit<'_>) -> Result<Cluster> {
        let change = permit.change().await?;
        change.cluster_create(plan.id, &plan.name, &plan.connection).await?;
        change.cluster_set_environment(plan.id, plan.environment.as_deref()).await?;
        change.cluster_set_core(plan.id, &plan.core).await?;
        for url in plan.urls {
            let broker =
                BrokerEntry { id: BrokerId::random(), url, origin: None, core: CoreSettings::default() };
            change.broker_create(plan.id, &broker).await?;
        }
        read_back(change, plan.id).await
    }
}
