//! Read-only watches of the Kubernetes API. Nothing is dialled unless the clusters file asks for one.

mod logins;
mod mirror;
mod objects;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::net::IpAddr;

use brokerdeck_model::client::Pod;
use brokerdeck_model::declared::{BrokerResource, Discovered, ResourceName};
use brokerdeck_model::fault::{ErrorCode, Fault, Result, root_cause};
use kube::api::{ApiResource, DynamicObject};
use kube::{Api, Client, Config};

use self::logins::{Login, Logins};
use self::mirror::Mirror;
use self::objects::PodFacts;
use super::file::{Declarations, EVERY_NAMESPACE};

#[derive(Default)]
pub(super) struct Kubernetes {
    client: Option<Client>,
    /// By namespace and selector, with one mirror for each kind.
    resources: BTreeMap<(String, String), [Mirror<BrokerResource>; 2]>,
    /// By namespace.
    pods: BTreeMap<String, Mirror<PodFacts>>,
    logins: Logins,
    /// Why there is no client.
    fault: Option<Fault>,
}

impl Kubernetes {
    /// Starts and stops watches until they are those that the file needs.
    pub async fn follow(&mut self, file: &Declarations) {
        let named = file.clusters.iter().flat_map(|cluster| &cluster.resources);
        let scopes = BTreeSet::from_iter(
            (named.map(|resource| (resource.namespace.clone(), String::new())))
                .chain(file.watches.iter().map(|watch| (watch.namespace.clone(), watch.selector.clone()))),
        );
        let namespaces =
            BTreeSet::from_iter(scopes.iter().map(|(namespace, _)| namespace).chain(&file.client_namespaces));
        self.resources.retain(|scope, _| scopes.contains(scope));
        self.pods.retain(|namespace, _| namespaces.contains(namespace));
        self.fault = None;
        if self.client.is_none() && !namespaces.is_empty() {
            self.client = connect().await.map_err(|fault| self.fault = Some(fault)).ok();
        }
        let Some(client) = &self.client else { return };
        for (namespace, selector) in &scopes {
            let start = |kind: ApiResource| {
                let subject = format!("{}.{} in {namespace}", kind.plural, kind.group);
                Mirror::start(api(client, namespace, &kind), selector, subject, objects::resource)
            };
            self.resources
                .entry((namespace.clone(), selector.clone()))
                .or_insert_with(|| objects::resource_kinds().map(start));
        }
        for namespace in namespaces {
            let subject = format!("pods in {}", namespace.replace(EVERY_NAMESPACE, "every namespace"));
            let start =
                || Mirror::start(api(client, namespace, &objects::pod_kind()), "", subject, objects::pod);
            self.pods.entry(namespace.clone()).or_insert_with(start);
        }
        for mirror in self.resources.values_mut().flatten() {
            mirror.await_first_list().await;
        }
        for mirror in self.pods.values_mut() {
            mirror.await_first_list().await;
        }
    }

    pub fn resources(
        &self,
        namespace: &str,
        selector: &str,
    ) -> Result<BTreeMap<ResourceName, BrokerResource>> {
        let mirrors = self
            .resources
            .get(&(namespace.to_owned(), selector.to_owned()))
            .ok_or_else(|| self.unwatched())?;
        let mut found = None::<BTreeMap<_, _>>;
        // The current kind comes last, and so wins while a resource is being migrated.
        for mirror in mirrors.iter().rev() {
            mirror.view(|objects| {
                let named = |((namespace, name), resource): (&(String, String), &BrokerResource)| {
                    Some((ResourceName::parse(&format!("{namespace}/{name}")).ok()?, *resource))
                };
                found.get_or_insert_default().extend(objects.iter().filter_map(named));
            })?;
        }
        found.ok_or_else(|| {
            Fault::new(
                ErrorCode::DiscoveryFailed,
                "Kubernetes has neither Broker nor ActiveMQArtemis resources.",
            )
            .advise("Install the ArkMQ operator, or declare the brokers by `services` or `urls`.")
        })
    }

    pub fn discover(&self, name: &ResourceName, selector: &str, cluster_domain: &str) -> Discovered {
        let found = self.resources(&name.namespace, selector).and_then(|resources| {
            let missing =
                || Fault::new(ErrorCode::DiscoveryFailed, format!("There is no broker resource {name}."));
            let resource = *resources.get(name).ok_or_else(missing)?;
            let found = self.pods.get(&name.namespace).ok_or_else(|| self.unwatched())?.view(|pods| {
                let own = pods.values().filter(|facts| facts.resource.as_ref() == Some(&name.name));
                name.discovered(
                    resource,
                    &Vec::from_iter(own.map(|facts| facts.pod.name.as_str())),
                    cluster_domain,
                )
            });
            found?.ok_or_else(missing)
        });
        found.unwrap_or_else(|fault| Discovered::unknown(&name.domain(cluster_domain), fault))
    }

    pub async fn refresh_logins(&mut self, resources: Vec<ResourceName>) {
        if let Some(client) = &self.client {
            self.logins.refresh(client, resources).await;
        }
    }

    pub fn login(&self, resource: &ResourceName) -> Result<Login> {
        self.logins.of(resource)
    }

    /// Also gives why some are not known. Of two pods with one address, the younger has it now.
    pub fn pods_by_ip(&self) -> (HashMap<IpAddr, Pod>, Vec<Fault>) {
        let (mut pods, mut faults) = (HashMap::<IpAddr, Pod>::new(), Vec::from_iter(self.fault.clone()));
        for mirror in self.pods.values() {
            let seen = mirror.view(|objects| {
                for (ip, pod) in
                    objects.values().flat_map(|facts| facts.ips.iter().map(|ip| (*ip, &facts.pod)))
                {
                    if pods.get(&ip).is_none_or(|other| other.created_at < pod.created_at) {
                        pods.insert(ip, pod.clone());
                    }
                }
            });
            faults.extend(seen.err());
        }
        (pods, faults)
    }

    fn unwatched(&self) -> Fault {
        self.fault.clone().unwrap_or_else(|| Fault::internal("a namespace is not watched"))
    }
}

fn api(client: &Client, namespace: &str, kind: &ApiResource) -> Api<DynamicObject> {
    match namespace {
        EVERY_NAMESPACE => Api::all_with(client.clone(), kind),
        _ => Api::namespaced_with(client.clone(), namespace, kind),
    }
}

async fn connect() -> Result<Client> {
    let unusable = |error: &dyn std::error::Error| {
        Fault::new(
            ErrorCode::DiscoveryFailed,
            format!("There is no way to reach Kubernetes: {}.", root_cause(error)),
        )
        .advise("Give the workers a service account token, or set KUBECONFIG.")
    };
    let mut config = Config::infer().await.map_err(|error| unusable(&error))?;
    // As for brokers, proxy variables are ignored.
    config.proxy_url = None;
    Client::try_from(config).map_err(|error| unusable(&error))
}
