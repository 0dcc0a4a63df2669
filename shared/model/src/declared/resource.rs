//! How the ArkMQ operator names what it makes for a broker resource.
//!
//! Hosts are built from the resource's own name, never read from it, so it cannot send credentials elsewhere.

use std::fmt;

use super::is_dns_label;
use super::roster::Discovered;
use crate::broker::BrokerUrl;
use crate::cluster::MAX_BROKERS;
use crate::fault::{Fault, Result};
use crate::text::excerpt;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct ResourceName {
    pub namespace: String,
    pub name: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BrokerResource {
    pub size: usize,
    pub has_tls: bool,
    /// It has no console, only the agent behind mutual TLS.
    pub is_restricted: bool,
}

pub fn parse_namespace(typed: &str) -> Result<String> {
    let namespace = typed.trim().to_ascii_lowercase();
    if !is_dns_label(&namespace) {
        return Err(Fault::invalid(format!("`{}` is not the name of a namespace.", excerpt(typed, 100))));
    }
    Ok(namespace)
}

impl ResourceName {
    pub fn parse(typed: &str) -> Result<Self> {
        match typed.trim().to_ascii_lowercase().split_once('/') {
            Some((namespace, name)) if is_dns_label(name) => {
                Ok(Self { namespace: parse_namespace(namespace)?, name: name.into() })
            }
            _ => {
                Err(Fault::invalid(format!("`{}` is not a resource's NAMESPACE/NAME.", excerpt(typed, 100))))
            }
        }
    }

    /// Its headless service.
    pub fn domain(&self, cluster_domain: &str) -> String {
        format!("{}-hdls-svc.{}.svc.{cluster_domain}", self.name, self.namespace)
    }

    /// Where its login may be, in order: a Secret, with the keys of the user name and the password.
    pub fn logins(&self) -> [(String, [&'static str; 2]); 2] {
        [
            (format!("{}-jolokia-secret", self.name), ["jolokiaUser", "jolokiaPassword"]),
            (format!("{}-credentials-secret", self.name), ["AMQ_USER", "AMQ_PASSWORD"]),
        ]
    }

    /// `pods` are the names of those in its namespace that carry its label, ready or not.
    pub fn discovered(&self, resource: BrokerResource, pods: &[&str], cluster_domain: &str) -> Discovered {
        let (domain, prefix) = (self.domain(cluster_domain), format!("{}-ss-", self.name));
        let (scheme, endpoint) = match resource {
            BrokerResource { is_restricted: true, .. } => ("https", "8778/jolokia"),
            BrokerResource { has_tls: true, .. } => ("https", "8161"),
            _ => ("http", "8161"),
        };
        let url = |ordinal: usize| {
            BrokerUrl::parse(&format!("{scheme}://{prefix}{ordinal}.{domain}:{endpoint}")).ok()
        };
        let mut ordinals =
            Vec::from_iter(pods.iter().filter_map(|pod| pod.strip_prefix(&prefix)?.parse().ok()));
        ordinals.sort_unstable();
        Discovered {
            urls: Some(ordinals.into_iter().filter_map(url).collect()),
            expected: Some((0..resource.size.min(MAX_BROKERS)).filter_map(url).collect()),
            fault: None,
            domain: domain.clone(),
        }
    }
}

impl fmt::Display for ResourceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_pods_of_its_stateful_set_are_brokers() {
        let urls = |resource| {
            let pods = ["a-ss-1", "a-drainer", "b-ss-0", "a-ss-x"];
            let found = ResourceName::parse("ns/a").unwrap().discovered(resource, &pods, "k");
            Vec::from_iter(found.urls.unwrap().iter().map(BrokerUrl::to_string))
        };
        let plain = BrokerResource::default();
        assert_eq!(urls(plain), ["http://a-ss-1.a-hdls-svc.ns.svc.k:8161/console/jolokia"]);
        assert!(urls(BrokerResource { has_tls: true, ..plain })[0].starts_with("https:"));
        assert_eq!(
            urls(BrokerResource { is_restricted: true, ..plain }),
            ["https://a-ss-1.a-hdls-svc.ns.svc.k:8778/jolokia"]
        );
    }
}
