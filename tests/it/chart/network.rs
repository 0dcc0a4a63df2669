//! Who can reach whom under the installed policies. Nothing enforces them here, so they are evaluated.

use anyhow::Result;
use brokerdeck_tests::json::Json;
use serde_json::{Value, json};

use super::{EVERYTHING, Release, TRIAL, elements};

struct Network {
    policies: Value,
    workloads: Value,
}

impl Network {
    async fn of(release: &Release) -> Result<Self> {
        let all = async |kinds| anyhow::Ok(release.namespace.get(kinds).await?["items"].take());
        Ok(Self {
            policies: all("networkpolicies").await?,
            workloads: all("deployments,statefulsets").await?,
        })
    }

    /// Those of the release's pods of that name, or else of some other pod in the namespace.
    fn labels(&self, name: &str) -> Value {
        let is_named = |workload: &&Value| workload["metadata"]["name"] == format!("brokerdeck-{name}");
        let workload = elements(&self.workloads).iter().find(is_named);
        workload.map_or(json!({"app": name}), |workload| {
            workload["spec"]["template"]["metadata"]["labels"].clone()
        })
    }

    fn allows(&self, from: &str, to: &str, port: u16) -> bool {
        let (from, to) = (self.labels(from), self.labels(to));
        self.passes(&from, "Egress", "to", &to, port) && self.passes(&to, "Ingress", "from", &from, port)
    }

    fn passes(&self, pod: &Value, direction: &str, side: &str, peer: &Value, port: u16) -> bool {
        let selects =
            |holder: &Value, labels: &Value| labels.fits(&holder["podSelector"]["matchLabels"]).is_ok();
        let any_or = |list: &Value, test: &dyn Fn(&Value) -> bool| {
            elements(list).is_empty() || elements(list).iter().any(test)
        };
        let specs = elements(&self.policies).iter().map(|policy| &policy["spec"]);
        let applying =
            Vec::from_iter(specs.filter(|spec| {
                selects(spec, pod) && elements(&spec["policyTypes"]).contains(&json!(direction))
            }));
        applying.is_empty()
            || applying.iter().flat_map(|spec| elements(&spec[direction.to_lowercase()])).any(|rule| {
                any_or(&rule[side], &|allowed| selects(allowed, peer))
                    && any_or(&rule["ports"], &|allowed| {
                        allowed["port"] == port && allowed["protocol"] == "TCP"
                    })
            })
    }

    fn check(&self, cases: &[(&str, &str, u16, bool)]) {
        for &(from, to, port, is_allowed) in cases {
            assert_eq!(self.allows(from, to, port), is_allowed, "from {from} to {to}:{port}");
        }
    }
}

#[tokio::test]
async fn by_default_only_workers_reach_brokers() -> Result<()> {
    let release = Release::prepare().await?;
    release.helm("install", &[TRIAL], json!({})).await?;
    let network = Network::of(&release).await?;
    for port in [80, 443, 8161, 8778, 61616] {
        network.check(&[
            ("worker", "broker", port, true),
            ("api", "broker", port, false),
            ("postgres", "broker", port, false),
        ]);
    }
    network.check(&[
        ("api", "dns", 53, true),
        ("api", "postgres", 5432, true),
        ("api", "worker", 8082, true),
        ("api", "stranger", 5432, false),
        ("api", "stranger", 8082, false),
        ("worker", "postgres", 5432, true),
        ("stranger", "api", 8080, true),
        ("stranger", "api", 8081, false),
        ("stranger", "worker", 9090, true),
        ("stranger", "worker", 8082, false),
        ("stranger", "postgres", 5432, false),
    ]);
    Ok(())
}

#[tokio::test]
async fn values_name_who_else_is_reached() -> Result<()> {
    let release = Release::beside_prometheus_operator().await?;
    release.helm("install", &[EVERYTHING], json!({})).await?;
    Network::of(&release).await?.check(&[
        ("api", "database", 5432, true),
        ("api", "database", 6432, true),
        ("api", "provider", 443, true),
        ("api", "broker", 443, false),
        ("api", "broker", 5432, false),
        ("api", "broker", 8161, false),
        ("worker", "dns", 53, true),
        ("worker", "database", 5432, true),
        ("worker", "broker", 8161, true),
        ("worker", "stranger", 8161, false),
        ("ingress", "api", 8080, true),
        ("ingress", "api", 8081, true),
        ("ingress", "api", 9090, false),
        ("prometheus", "api", 9090, true),
        ("prometheus", "worker", 9090, true),
        ("stranger", "api", 8080, false),
        ("stranger", "worker", 9090, false),
    ]);
    Ok(())
}
