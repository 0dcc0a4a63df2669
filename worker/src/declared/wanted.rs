//! The clusters that should exist now: those that the file names, and those in the namespaces that it watches.

use std::collections::{BTreeMap, HashSet};

use brokerdeck_jolokia::Dns;
use brokerdeck_model::cluster::{ConnectionEdit, CoreInput};
use brokerdeck_model::declared::{BrokerSources, Discovered};
use brokerdeck_model::fault::{Fault, Result};
use futures_util::future::join_all;

use super::file::{Declarations, DeclaredCluster};
use super::kubernetes::Kubernetes;

pub(super) struct WantedCluster {
    pub name: String,
    pub environment: Option<String>,
    pub sources: BrokerSources,
    pub is_watched: bool,
    pub connection: Result<ConnectionEdit>,
    pub core: Option<CoreInput>,
    pub found: Vec<Discovered>,
}

pub(super) struct Wanted {
    pub clusters: Vec<WantedCluster>,
    /// The watched namespaces whose resources cannot be listed. Their clusters stay as they are.
    pub blind: BTreeMap<String, Fault>,
}

impl Wanted {
    pub async fn gather(
        file: &Declarations,
        dns: &Dns,
        kubernetes: &mut Kubernetes,
        cluster_domain: &str,
    ) -> Self {
        kubernetes.follow(file).await;
        let named = file.clusters.iter().map(|cluster| named(cluster, dns, kubernetes, cluster_domain));
        let mut wanted = Self { clusters: join_all(named).await, blind: BTreeMap::new() };

        let mut taken = HashSet::<String>::from_iter(
            file.clusters.iter().flat_map(|cluster| cluster.exclusive(cluster_domain)),
        );
        let mut unclaimed = Vec::new();
        for watch in &file.watches {
            match kubernetes.resources(&watch.namespace, &watch.selector) {
                Ok(resources) => unclaimed.extend(
                    resources
                        .into_keys()
                        .filter(|name| taken.insert(name.domain(cluster_domain)))
                        .map(|name| (name, watch)),
                ),
                Err(fault) => drop(wanted.blind.insert(watch.namespace.clone(), fault)),
            }
        }
        kubernetes.refresh_logins(unclaimed.iter().map(|(name, _)| name.clone()).collect()).await;
        wanted.clusters.extend(unclaimed.into_iter().map(|(name, watch)| WantedCluster {
            name: name.to_string(),
            environment: watch.environment.clone(),
            sources: BrokerSources { resources: vec![name.to_string()], ..BrokerSources::default() },
            is_watched: true,
            connection: kubernetes.login(&name).map(|(username, password)| ConnectionEdit {
                username: Some(username),
                password: Some(password),
                origin: None,
                tls: Some(watch.tls.clone()),
            }),
            core: None,
            found: vec![kubernetes.discover(&name, &watch.selector, cluster_domain)],
        }));
        wanted
    }
}

async fn named(
    cluster: &DeclaredCluster,
    dns: &Dns,
    kubernetes: &Kubernetes,
    cluster_domain: &str,
) -> WantedCluster {
    let mut found =
        Vec::from_iter(cluster.resources.iter().map(|name| kubernetes.discover(name, "", cluster_domain)));
    let lookups = cluster
        .services
        .iter()
        .map(|service| async { service.discovered(dns.services(&service.record).await) });
    found.extend(join_all(lookups).await);
    WantedCluster {
        name: cluster.name.clone(),
        environment: cluster.environment.clone(),
        sources: cluster.sources(),
        is_watched: false,
        connection: Ok(cluster.connection.clone()),
        core: cluster.core.clone(),
        found,
    }
}
