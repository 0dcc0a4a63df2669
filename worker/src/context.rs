//! What the parts of a worker share.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use brokerdeck_jolokia::{BrokerClient, Dns, Limiters, TlsMaterial, Transport};
use brokerdeck_model::broker::BrokerUrl;
use brokerdeck_model::cluster::{Connection, CoreSettings};
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::process::Process;
use brokerdeck_model::settings::Settings;
use brokerdeck_runtime::keys::SecretKey;
use brokerdeck_store::{Demands, Store};
use tokio::sync::watch;

use crate::cluster::OwnedCluster;

pub(crate) struct Context {
    pub store: Store,
    pub key: SecretKey,
    pub process: Process,
    pub dns: Dns,
    pub settings: watch::Sender<Settings>,
    pub demands: watch::Sender<Demands>,
    /// Changes whenever a user has changed anything.
    pub wakes: watch::Sender<()>,
    limiters: Limiters,
    clusters: Mutex<HashMap<ClusterId, Weak<OwnedCluster>>>,
}

impl Context {
    pub fn new(store: Store, key: SecretKey, process: Process, dns: Dns) -> Self {
        Self {
            store,
            key,
            process,
            dns,
            settings: watch::Sender::default(),
            demands: watch::Sender::default(),
            wakes: watch::Sender::default(),
            limiters: Limiters::default(),
            clusters: Mutex::default(),
        }
    }

    pub fn transport(&self, cluster: ClusterId, connection: &Connection) -> Result<Transport> {
        let tls = self.tls(cluster, &connection.clone().into())?;
        Transport::new(&connection.username, self.key.open(cluster, &connection.password)?, &tls, &self.dns)
    }

    pub fn tls(&self, cluster: ClusterId, settings: &CoreSettings) -> Result<TlsMaterial> {
        let client_key = settings.client_key.as_ref().map(|key| self.key.open(cluster, key)).transpose()?;
        Ok(TlsMaterial {
            ca_certificate: settings.ca_certificate.clone(),
            client_identity: settings.client_certificate.clone().zip(client_key),
            server_name: settings.server_name.clone(),
        })
    }

    pub fn client(&self, transport: &Transport, url: &BrokerUrl, origin: Option<&String>) -> BrokerClient {
        BrokerClient::new(
            url.clone(),
            origin.cloned(),
            transport.clone(),
            &self.limiters,
            self.settings.subscribe(),
        )
    }

    /// Makes a cluster reachable over gRPC until its jobs stop.
    pub fn publish(&self, cluster: &Arc<OwnedCluster>) {
        let mut clusters = self.clusters();
        clusters.retain(|_, known| known.strong_count() > 0);
        clusters.insert(cluster.id(), Arc::downgrade(cluster));
    }

    pub fn owned(&self, id: ClusterId) -> Option<Arc<OwnedCluster>> {
        self.clusters().get(&id)?.upgrade().filter(|cluster| cluster.is_running())
    }

    fn clusters(&self) -> MutexGuard<'_, HashMap<ClusterId, Weak<OwnedCluster>>> {
        self.clusters.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
