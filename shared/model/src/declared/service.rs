//! A DNS name whose SRV records list brokers. Declaring it confirms the hosts under that name, and no others.

use super::is_dns_label;
use super::roster::{Discovered, is_under};
use crate::broker::BrokerUrl;
use crate::fault::{ErrorCode, Fault, Result};
use crate::text::{excerpt, some_of};

const CONSOLE_RECORD: &str = "_console-jolokia._tcp";
const AGENT_RECORD: &str = "_jolokia._tcp";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Service {
    pub domain: String,
    /// The SRV name, with its final dot so that no search domain is tried.
    pub record: String,
    /// Gives the scheme and path.
    pattern: BrokerUrl,
}

impl Service {
    pub fn parse(typed: &str, cluster_domain: &str) -> Result<Self> {
        let typed = typed.trim();
        let (scheme, rest) = typed.split_once("://").unwrap_or(("http", typed));
        let (name, path) = rest.split_once('/').unwrap_or((rest, ""));
        let name = name.trim_end_matches('.').to_ascii_lowercase();
        let (record, domain) = match name.split_once("._tcp.") {
            Some((port, domain)) if port.starts_with('_') => (format!("{port}._tcp"), domain),
            _ => (CONSOLE_RECORD.to_owned(), name.as_str()),
        };
        if domain.contains(':') {
            return Err(Fault::invalid("A service has a port or a password.")
                .advise("Give its DNS name alone; the port comes from DNS."));
        }
        if !domain.contains('.') || !domain.split('.').all(is_dns_label) {
            return Err(Fault::invalid(format!(
                "`{}` is not a service's full DNS name.",
                excerpt(domain, 100)
            ))
            .advise("It looks like NAME-hdls-svc.NAMESPACE.svc."));
        }
        let domain =
            if domain.ends_with(".svc") { format!("{domain}.{cluster_domain}") } else { domain.into() };
        let path = if path.is_empty() && record == AGENT_RECORD { "jolokia" } else { path };
        let pattern = BrokerUrl::parse(&format!("{scheme}://{domain}/{path}"))?;
        Ok(Self { record: format!("{record}.{domain}."), domain, pattern })
    }

    /// Takes the host and port of each SRV record.
    pub fn discovered(&self, answer: Result<Vec<(String, u16)>>) -> Discovered {
        let targets = match answer {
            Ok(targets) => targets,
            Err(fault) => return Discovered::unknown(&self.domain, fault),
        };
        let (mut urls, mut strangers) = (Vec::new(), Vec::new());
        for (host, port) in targets {
            let host = host.trim_end_matches('.').to_ascii_lowercase();
            let is_confirmed = is_under(&host, &self.domain) && host.split('.').all(is_dns_label);
            match self.pattern.relocated(&host, port).filter(|_| is_confirmed) {
                Some(url) => urls.push(url),
                None => strangers.push(excerpt(&host, 100)),
            }
        }
        urls.sort_by_key(BrokerUrl::authority);
        let fault = (!strangers.is_empty()).then(|| {
            let strangers = some_of(strangers.iter().map(String::as_str));
            let detail = format!("DNS also lists {strangers}, outside {}; it is not contacted.", self.domain);
            Fault::new(ErrorCode::DiscoveryFailed, detail)
                .advise("If it belongs to the cluster, add it to `urls`.")
        });
        Discovered { domain: self.domain.clone(), urls: Some(urls), expected: None, fault }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(typed: &str, hosts: &[&str]) -> Discovered {
        let targets = hosts.iter().map(|host| (host.to_string(), 8161)).collect();
        Service::parse(typed, "cluster.local").unwrap().discovered(Ok(targets))
    }

    #[test]
    fn a_service_is_read_as_people_write_it() {
        for (typed, record, url) in [
            ("a.ns.svc", "_console-jolokia", "http://b.a.ns.svc.cluster.local:8161/console/jolokia"),
            (
                " A.ns.svc.cluster.local. ",
                "_console-jolokia",
                "http://b.a.ns.svc.cluster.local:8161/console/jolokia",
            ),
            (
                "https://a.ns.svc/",
                "_console-jolokia",
                "https://b.a.ns.svc.cluster.local:8161/console/jolokia",
            ),
            ("_jolokia._tcp.a.ns.svc", "_jolokia", "http://b.a.ns.svc.cluster.local:8161/jolokia"),
        ] {
            let service = Service::parse(typed, "cluster.local").unwrap();
            assert_eq!(service.record, format!("{record}._tcp.a.ns.svc.cluster.local."));
            assert_eq!(found(typed, &["B.a.ns.svc.cluster.local."]).urls.unwrap()[0].to_string(), url);
        }
        for typed in ["", "orders", "a.ns.svc:8161", "tcp://a.ns.svc", "*.ns.svc", "http://u:secret@a.ns.svc"]
        {
            assert!(!Service::parse(typed, "cluster.local").unwrap_err().to_string().contains("secret"));
        }
    }

    #[test]
    fn only_hosts_under_the_declared_name_are_confirmed() {
        for host in
            ["xa.ns.example", "a.ns.example.other", "b.other.example", "a.ns.example", "other/.a.ns.example"]
        {
            let found = found("a.ns.example", &["b.a.ns.example", host]);
            assert_eq!(found.urls.unwrap().len(), 1, "{host}");
            assert!(found.fault.unwrap().detail.contains(host));
        }
    }
}
