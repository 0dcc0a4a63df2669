//! Looks brokers up: their addresses, and the SRV records that list them.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use brokerdeck_model::broker::address_policy;
use brokerdeck_model::fault::{ErrorCode, Fault, Result, root_cause};
use hickory_resolver::TokioResolver;
use hickory_resolver::config::{NameServerConfig, ResolverConfig};
use hickory_resolver::net::runtime::TokioRuntimeProvider;
use hickory_resolver::proto::rr::RData;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};

const QUERY_TIMEOUT: Duration = Duration::from_secs(2);
/// Pods come and go faster than their records' time to live admits.
const MAX_CACHE_AGE: Duration = Duration::from_secs(3);

#[derive(Debug, Clone)]
pub struct Dns {
    client: Result<Arc<TokioResolver>>,
    /// Otherwise addresses come from the system, which knows more sources than DNS.
    has_own_server: bool,
}

impl Dns {
    /// Without a `server`, it asks those in `/etc/resolv.conf`.
    pub fn new(server: Option<SocketAddr>) -> Self {
        let builder = match server {
            None => TokioResolver::builder_tokio(),
            Some(server) => {
                let mut config = NameServerConfig::udp_and_tcp(server.ip());
                config.connections.iter_mut().for_each(|connection| connection.port = server.port());
                let config = ResolverConfig::from_name_servers(vec![config]);
                Ok(TokioResolver::builder_with_config(config, TokioRuntimeProvider::default()))
            }
        };
        let client = builder.and_then(|mut builder| {
            let options = builder.options_mut();
            (options.timeout, options.attempts) = (QUERY_TIMEOUT, 1);
            (options.positive_max_ttl, options.negative_max_ttl) = (Some(MAX_CACHE_AGE), Some(MAX_CACHE_AGE));
            builder.build().map(Arc::new)
        });
        let client = client.map_err(|error| {
            Fault::new(ErrorCode::DiscoveryFailed, format!("No DNS server is known: {}.", root_cause(&error)))
                .advise("Set --dns-server.")
        });
        Self { client, has_own_server: server.is_some() }
    }

    /// The host and port of each record. Having none is an error, since it is also how a mistyped name looks.
    pub async fn services(&self, record: &str) -> Result<Vec<(String, u16)>> {
        let found = self.client.clone()?.srv_lookup(record).await.map_err(|error| {
            let name = record.trim_end_matches('.');
            if error.is_no_records_found() {
                return Fault::new(ErrorCode::DiscoveryFailed, format!("DNS has no SRV record {name}."))
                    .advise("Check the service's name and namespace, and that it has pods.");
            }
            // The cause is left out: it differs between tries, and each difference is announced.
            Fault::new(ErrorCode::DiscoveryFailed, format!("The DNS server gave no answer for {name}."))
                .advise("Check that workers can reach it.")
        })?;
        let targets = found.answers().iter().filter_map(|answer| match &answer.data {
            RData::SRV(service) => Some((service.target.to_ascii(), service.port)),
            _ => None,
        });
        Ok(targets.collect())
    }

    /// Only those that may be dialled. They are checked here, so a name cannot change in between.
    pub async fn addresses(
        &self,
        host: &str,
        port: u16,
    ) -> Result<Vec<SocketAddr>, Box<dyn Error + Send + Sync>> {
        let host = host.trim_matches(['[', ']']);
        let addresses = match self.has_own_server {
            false => tokio::net::lookup_host((host, port)).await?.collect(),
            true => {
                let found = self.client.clone()?.lookup_ip(host).await;
                let found = found.map_err(|_| format!("the DNS server gave no address for {host}"))?;
                found.iter().map(|ip| SocketAddr::new(ip, port)).collect()
            }
        };
        Ok(address_policy::dialable(addresses)?)
    }
}

impl Resolve for Dns {
    fn resolve(&self, name: Name) -> Resolving {
        let dns = self.clone();
        Box::pin(async move { Ok(Box::new(dns.addresses(name.as_str(), 0).await?.into_iter()) as Addrs) })
    }
}
