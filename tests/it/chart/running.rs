//! The real binary, with exactly the arguments, variables and files that the chart gives each role.

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::certificates::Authority;
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::grpcurl::Grpcurl;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::ports::Port;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::{broker, wait};
use nix::sys::signal::Signal;
use serde_json::{Value, json};
use url::Url;

use super::Release;
use super::kubelet::Pod;
use crate::shared_brokers::frozen;

/// The rig's certificates name this address, and not the worker's.
const API_IP: &str = "127.0.0.1";
const WORKER_IP: &str = "127.0.0.2";

struct Site {
    release: Release,
    database: Database,
    /// The least that installs.
    values: Value,
    _ports: [Port; 4],
}

impl Site {
    async fn prepare() -> Result<Self> {
        let (release, (database, authority)) = tokio::try_join!(Release::prepare(), Database::with_tls())?;
        let mut url = Url::parse(&database.url)?;
        release.put_secret("database", json!({"password": url.password(), "ca.crt": authority})).await?;
        url.set_password(None).ok().context("the URL has no host")?;
        let ports = [Port::reserve()?, Port::reserve()?, Port::reserve()?, Port::reserve()?];
        let [http, grpc, worker, metrics] = ports.each_ref().map(|port| port.number);
        let values = json!({
            "listenAddress": "$(POD_IP)",
            "ports": {"http": http, "grpc": grpc, "worker": worker, "metrics": metrics},
            "database": {
                "url": url.as_str(),
                "password": reference("database", "password"),
                "caCertificate": reference("database", "ca.crt"),
            },
        });
        Ok(Self { release, database, values, _ports: ports })
    }

    async fn start(&self) -> Result<(Pod, Pod, Api)> {
        let mut node = Pod::start(&self.release, "api", API_IP).await?;
        let mut worker = Pod::start(&self.release, "worker", WORKER_IP).await?;
        node.await_probes().await?;
        worker.await_probes().await?;
        let password = self.release.secret("brokerdeck-generated", "admin-password").await?;
        let api = Api::sign_in(&format!("http://{}", node.address("http")?), &password).await?;
        Ok((node, worker, api))
    }
}

fn reference(secret: &str, key: &str) -> Value {
    json!({"secret": secret, "key": key})
}

/// Waits until the overview's only cluster fits `pattern`.
async fn await_cluster(api: &Api, pattern: Value) -> Result<Cluster> {
    wait::until("the declared cluster", async || {
        let clusters = api.get("/clusters").await?["items"].take();
        clusters.fits(&json!([pattern]))?;
        Ok(Cluster { api: api.clone(), id: clusters[0]["id"].text()?.to_owned() })
    })
    .await
}

#[tokio::test]
async fn a_cluster_declared_in_values_is_read_with_credentials_from_a_secret() -> Result<()> {
    let (site, broker) = tokio::try_join!(Site::prepare(), frozen())?;
    let (release, mut values, orders) = (&site.release, site.values.clone(), Queue::anycast("orders"));
    release
        .put_secret("orders", json!({"AMQ_USER": broker::USERNAME, "AMQ_PASSWORD": broker::PASSWORD}))
        .await?;
    values["clusters"] = json!([{
        "name": "2024",
        "environment": "staging",
        "urls": [broker.url],
        "username": reference("orders", "AMQ_USER"),
        "password": reference("orders", "AMQ_PASSWORD"),
    }]);
    release.helm("install", &[], values.clone()).await?;
    let (mut node, mut worker, api) = site.start().await?;
    let cluster = await_cluster(&api, json!({"name": "2024", "environment": "staging"})).await?;
    cluster.await_row(&orders, json!({"messageCount": 40})).await?;

    let encrypted = "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
                     WHERE application_name = 'brokerdeck' AND datname = current_database()";
    assert!(site.database.sql.query_one(encrypted, &[]).await?.get::<_, bool>(0));

    // An edit to a cluster replaces no pod, and reaches the one that runs.
    values["clusters"][0]["environment"] = json!("prod");
    release.helm("upgrade", &[], values.clone()).await?;
    let unchanged = json!({"metadata": {"generation": 1}});
    release.namespace.get("deployments").await?["items"].fits(&json!([unchanged, unchanged]))?;
    worker.sync(release).await?;
    await_cluster(&api, json!({"id": cluster.id, "environment": "prod"})).await?;
    for pod in [&mut node, &mut worker] {
        assert!(pod.process.end(Signal::SIGTERM).await?.success());
        let log = pod.process.stderr();
        ensure!(log.lines().all(|line| serde_json::from_str::<Value>(line).is_ok()), "not JSON: {log}");
    }

    // New pods, with every other flag, open the same database with the same key and password.
    let (authority, provider) = (Authority::new()?, Port::reserve()?);
    let identity = authority.issue()?;
    let tls =
        json!({"tls.crt": identity.certificate, "tls.key": identity.key, "ca.crt": authority.certificate()});
    release.put_secret("tls", tls).await?;
    release.put_secret("oidc", json!({"secret": "1e3"})).await?;
    values["database"]["directUrl"] = values["database"]["url"].clone();
    values["workerTls"] = json!({"secret": "tls", "serverName": "localhost"});
    values["grpc"] = json!({"enabled": true, "tlsSecret": "tls"});
    values["ingress"] = json!({"enabled": true, "host": "deck.example.test", "tlsSecret": "tls"});
    values["trustedProxies"] = json!(["10.0.0.0/8", "::1"]);
    values["metrics"] = json!({"queues": ["orders", "!*.tmp"], "maxQueues": 1000});
    values["otel"] = json!({"OTEL_SERVICE_NAME": "deck"});
    values["log"] = json!({"format": "text", "filter": "warn"});
    values["networkPolicy"] = json!({"apiEgress": [{"ports": [{"port": provider.number}]}]});
    values["oidc"] = json!({
        "issuer": format!("https://127.0.0.1:{}", provider.number),
        "clientId": "deck",
        "clientSecret": reference("oidc", "secret"),
        "caCertificate": reference("tls", "ca.crt"),
        "name": "Our: provider",
        "scopes": ["openid", "groups"],
        "groupsClaim": "realm_access.roles",
    });
    release.helm("upgrade", &[], values).await?;
    let (node, worker, api) = site.start().await?;
    // A live read goes through the worker, at the address that it advertises.
    Cluster { api: api.clone(), ..cluster }.live(&orders).await?.mentions("\"messageCount\":40")?;
    api.get("/status").await?.mentions(&format!("https://{}", worker.address("worker")?))?;
    let grpc = Grpcurl::trusting(node.address("grpc")?, &authority.certificate())?;
    json!(grpc.with_token(&api.new_token(Value::Null).await?).list(None).await?)
        .mentions("brokerdeck.clients")
}

#[tokio::test]
async fn a_database_that_another_authority_signed_is_not_used() -> Result<()> {
    let Site { release, database, mut values, _ports } = Site::prepare().await?;
    release.put_secret("other", json!({"ca.crt": Authority::new()?.certificate()})).await?;
    values["database"]["caCertificate"] = reference("other", "ca.crt");
    release.helm("install", &[], values).await?;
    let worker = Pod::start(&release, "worker", WORKER_IP).await?;
    wait::until("the refusal", async || json!(worker.process.stderr()).mentions("certificate")).await?;
    assert_eq!(database.dump().await?, "");
    Ok(())
}
