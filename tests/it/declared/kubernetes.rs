//! A real API server, with the test playing the operator and the kubelet for real brokers.

use std::time::{Duration, Instant};

use anyhow::Result;
use brokerdeck_tests::broker::{Broker, PASSWORD, USERNAME};
use brokerdeck_tests::dns::DnsServer;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::kubernetes::Namespace;
use brokerdeck_tests::relay::{Relay, own_loopback};
use serde_json::{Value, json};

use super::{ClustersFile, await_cluster, await_file_mention, entry, twins};
use crate::deck::Deck;

const CURRENT: (&str, &str, &str) = ("broker.arkmq.org/v1beta2", "Broker", "brokers");
const DEPRECATED: (&str, &str, &str) = ("broker.amq.io/v1beta1", "ActiveMQArtemis", "activemqartemises");

struct Site {
    namespace: Namespace,
    dns: DnsServer,
}

impl Site {
    async fn new() -> Result<Self> {
        let namespace = Namespace::create().await?;
        for (api_version, kind, plural) in [CURRENT, DEPRECATED] {
            namespace.define(api_version, kind, plural).await?;
        }
        namespace.kubectl(&["create", "serviceaccount", "worker"]).await?;
        Ok(Self { namespace, dns: DnsServer::start().await? })
    }

    /// Only the rights that the manual asks for.
    async fn grant(&self) -> Result<()> {
        let rules = json!([
            {"apiGroups": ["broker.arkmq.org", "broker.amq.io", ""], "resources": ["brokers", "activemqartemises", "pods"], "verbs": ["list", "watch"]},
            {"apiGroups": [""], "resources": ["secrets"], "verbs": ["get"]},
        ]);
        let role = json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": {"name": "worker"}, "rules": rules});
        self.namespace.apply(role).await?;
        let account = format!("--serviceaccount={}:worker", self.namespace.name);
        self.namespace
            .kubectl(&["create", "rolebinding", "worker", "--role=worker", &account])
            .await
            .map(drop)
    }

    async fn serve(&self, file: &ClustersFile) -> Result<Deck> {
        let kubeconfig = self.namespace.kubeconfig_of("worker").await?;
        file.serve(|launch| {
            launch.env("KUBECONFIG", kubeconfig).flag("--dns-server", self.dns.address.to_string())
        })
        .await
    }

    async fn resource(
        &self,
        (api_version, kind, _): (&str, &str, &str),
        name: &str,
        size: usize,
    ) -> Result<()> {
        let spec = json!({"deploymentPlan": {"size": size}});
        self.namespace
            .apply(json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}))
            .await
    }

    async fn pod(&self, metadata: Value) -> Result<()> {
        let spec = json!({"serviceAccountName": "worker", "containers": [{"name": "main", "image": "never-pulled"}]});
        self.namespace
            .apply(json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}))
            .await
    }

    /// Puts `broker` behind the pod's DNS name, on the operator's port, for as long as the relays last.
    async fn broker_pod(&self, resource: &str, ordinal: usize, broker: &Broker) -> Result<[Relay; 2]> {
        let (pod, ip, ports) = (format!("{resource}-ss-{ordinal}"), own_loopback(), broker.ports());
        self.dns
            .add_host(&format!("{pod}.{resource}-hdls-svc.{}.svc.cluster.local", self.namespace.name), ip)?;
        let console = Relay::start((ip, 8161), ports.console.number).await?;
        let core = Relay::start((ip, ports.messaging.number), ports.messaging.number).await?;
        self.pod(json!({"name": pod, "labels": {"ActiveMQArtemis": resource}})).await?;
        Ok([console, core])
    }

    async fn secret(&self, name: &str, keys: Value) -> Result<()> {
        self.namespace
            .apply(
                json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": keys}),
            )
            .await
    }
}

#[tokio::test]
async fn a_declared_resource_follows_its_pods_and_names_its_clients() -> Result<()> {
    let (site, [full, empty]) = tokio::try_join!(Site::new(), twins())?;
    site.resource(CURRENT, "shop", 1).await?;
    let _first = site.broker_pod("shop", 0, full).await?;
    let file = ClustersFile::new(&format!(
        "clusters:\n{}",
        entry("shop", &format!("resources: {}/shop", site.namespace.name))
    ))?;
    let deck = site.serve(&file).await?;
    let await_shop = async |pattern| await_cluster(&deck.api, "shop", pattern).await;

    let cluster = await_shop(json!({"problems": [{"kind": "discoveryFailed"}]})).await?;
    await_file_mention(&deck.api, "Kubernetes forbids it").await?;
    site.grant().await?;
    await_shop(json!({"health": "ok", "messageCount": 100})).await?;

    let scaled_at = Instant::now();
    site.resource(CURRENT, "shop", 2).await?;
    let second = site.broker_pod("shop", 1, empty).await?;
    await_shop(json!({"health": "ok", "nodesLive": 2})).await?;
    assert!(scaled_at.elapsed() < Duration::from_secs(30));

    let owner = json!({"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "billing-5d8f", "uid": "1", "controller": true});
    site.pod(json!({"name": "billing-5d8f-x", "labels": {"pod-template-hash": "5d8f"}, "ownerReferences": [owner]})).await?;
    let running =
        json!({"status": {"phase": "Running", "podIPs": [{"ip": "127.0.0.1"}], "podIP": "127.0.0.1"}})
            .to_string();
    site.namespace
        .kubectl(&["patch", "pod/billing-5d8f-x", "--subresource=status", "--type=merge", "-p", &running])
        .await?;
    let invoices = Queue::anycast("pod.invoices");
    empty.jolokia.stage([(invoices.clone(), 0)]).await?;
    empty.hold("billing", &invoices, 0).await?;
    let pod = json!({"namespace": site.namespace.name, "name": "billing-5d8f-x", "workload": {"kind": "Deployment", "name": "billing"}});
    cluster
        .await_fit("/consumers?q=billing-5d8f&queue=pod.invoices", json!({"items": [{"pod": pod}]}))
        .await?;
    cluster.await_fit("/clients/detail?clientId=billing", json!({"connections": [{"pod": pod}]})).await?;
    cluster.get("/flow").await?.mentions("billing-5d8f-x")?;

    // A pod that the resource still counts is down. Once it is scaled away, and being empty, it is forgotten.
    site.namespace.kubectl(&["delete", "pod/shop-ss-1"]).await?;
    drop(second);
    cluster
        .await_fit(
            "/topology",
            json!({"nodes": [{"state": "live"}, {"state": "down", "dismissable": false}]}),
        )
        .await?;
    site.resource(CURRENT, "shop", 1).await?;
    await_shop(json!({"health": "ok", "nodesTotal": 1, "messageCount": 100})).await.map(drop)
}

#[tokio::test]
async fn each_resource_of_a_watched_namespace_is_a_cluster_with_only_its_own_login() -> Result<()> {
    let (site, [full, empty]) = tokio::try_join!(Site::new(), twins())?;
    let name = |resource: &str| format!("{}/{resource}", site.namespace.name);
    site.grant().await?;
    site.resource(CURRENT, "shop", 1).await?;
    site.secret("shop-jolokia-secret", json!({"jolokiaUser": USERNAME, "jolokiaPassword": PASSWORD})).await?;
    site.secret("shop-credentials-secret", json!({"AMQ_USER": "other", "AMQ_PASSWORD": "not this one"}))
        .await?;
    let _shop = site.broker_pod("shop", 0, full).await?;
    let file = ClustersFile::new(&format!(
        "watch:\n  - namespace: {}\n    environment: prod\n",
        site.namespace.name
    ))?;
    let deck = site.serve(&file).await?;
    await_cluster(
        &deck.api,
        &name("shop"),
        json!({"health": "ok", "environment": "prod", "messageCount": 100}),
    )
    .await?;

    site.secret("pay-credentials-secret", json!({"AMQ_USER": USERNAME, "AMQ_PASSWORD": PASSWORD})).await?;
    let _others = (site.broker_pod("pay", 0, empty).await?, site.broker_pod("lure", 0, empty).await?);
    site.resource(DEPRECATED, "pay", 1).await?;
    site.resource(CURRENT, "lure", 1).await?;
    await_cluster(&deck.api, &name("pay"), json!({"health": "ok", "messageCount": 0})).await?;
    let lure = await_cluster(&deck.api, &name("lure"), json!({"health": "critical"})).await?.get("").await?;
    lure.fits(&json!({"username": "", "brokers": []}))?;
    lure["declared"]["fault"].mentions("lure-credentials-secret")?;

    site.namespace.kubectl(&["delete", "activemqartemises/pay"]).await?;
    await_cluster(&deck.api, &name("pay"), json!({"problems": [{"kind": "retired"}]})).await?;
    await_cluster(&deck.api, &name("shop"), json!({"health": "ok", "messageCount": 100})).await.map(drop)
}
