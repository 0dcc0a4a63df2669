//! Values that would give a broken or unsafe installation.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};

use super::{CHART, Release, TRIAL};

const REFUSED_CLUSTERS: &str = include_str!("refused_clusters.yaml");
/// A flag for Helm.
const UNUSUAL_CLUSTERS: &str =
    concat!("--values=", env!("CARGO_MANIFEST_DIR"), "/it/chart/unusual_clusters.yaml");

async fn refused(release: &Release, mut values: Value, cause: &str) -> Result<()> {
    if values["database"]["url"].is_null() {
        values["database"]["url"] = json!("postgres://deck@db.example.test/deck");
    }
    let install = ["install", "brokerdeck", CHART, "--values=-"];
    let finished = release.namespace.run("helm", &install, &values.to_string()).await?;
    let complaint = finished.with(1, cause).context(values)?.stderr;
    assert!(!complaint.contains("hunter2"), "{complaint}");
    Ok(())
}

#[tokio::test]
async fn bad_values_are_refused_with_their_cause() -> Result<()> {
    let release = Release::prepare().await?;
    let digest = format!("sha256:{}", "0".repeat(64));
    let long = "x".repeat(101);
    let cluster = |name: &str| json!({"name": name, "urls": ["http://broker.example.test:8161"]});
    let oidc = json!({"issuer": "https://id.example.test", "clientId": "deck"});
    let cases = [
        (json!({"database": {"url": ""}}), "there is no database"),
        (json!({"database": {"bundled": {"enabled": true}}}), "keep one database"),
        (json!({"database": {"url": "postgres://deck:hunter2@db/deck"}}), "database.url holds a password"),
        (
            json!({"database": {"directUrl": "postgres://deck@db/deck?sslmode=disable"}}),
            "use database.sslMode",
        ),
        (json!({"database": {"url": "db:5432"}}), "must look like postgres://"),
        (json!({"worker": {"replica": 3}}), "'replica' not allowed"),
        (json!({"ports": {"http": 70000}}), "/ports/http"),
        (json!({"ports": {"http": 9090}}), "are the same"),
        (json!({"image": {"tag": 1.10}}), "/image/tag"),
        (json!({"image": {"repository": "example.test:5000/deck:1"}}), "image.repository holds a tag"),
        (json!({"image": {"repository": format!("deck@{digest}")}}), "image.repository holds a digest"),
        (json!({"image": {"repository": "https://example.test/deck"}}), "must look like REGISTRY/NAME"),
        (json!({"image": {"tag": digest}}), "image.tag is not a tag"),
        (json!({"image": {"digest": "sha256:abc"}}), "image.digest must be"),
        (json!({"image": {"tag": format!("1@{digest}"), "digest": digest}}), "keep one"),
        (json!({"api": {"autoscaling": {"enabled": true, "minReplicas": 7}}}), "api.autoscaling.minReplicas"),
        (json!({"worker": {"autoscaling": {"enabled": true, "maxReplicas": 1}}}), "is above maxReplicas, 1"),
        (json!({"api": {"disruptionBudget": {"maxUnavailable": "150%"}}}), "/maxUnavailable"),
        (json!({"secretKey": {"secret": "mine"}}), "'key' required"),
        (
            json!({"clusters": [{"name": "a", "urls": ["http://a"], "password": "hunter2"}]}),
            "/clusters/0/password",
        ),
        (json!({"clusters": [{"name": "orders"}]}), "cluster orders names no brokers"),
        (json!({"clusters": [cluster(&long)]}), "clusters[0].name is longer than 100"),
        (json!({"clusters": [{"name": "a", "urls": [long.repeat(10)]}]}), "longer than 1000 bytes"),
        (json!({"clusters": [{"name": "a", "urls": vec!["a"; 65]}]}), "more than 64 brokers"),
        (json!({"discovery": {"watch": [{"namespace": long}]}}), "watch[0].namespace is not the name"),
        (json!({"discovery": {"clientNamespaces": ["a.b"]}}), "clientNamespaces[0] is not the name"),
        (json!({"clusters": [cluster("orders"), cluster("Orders")]}), "two clusters are called Orders"),
        (json!({"ingress": {"enabled": true}}), "needs ingress.host"),
        (json!({"oidc": oidc}), "needs publicUrl"),
        (json!({"oidc": oidc, "publicUrl": "https://deck.example.test"}), "networkPolicy.apiEgress"),
        (json!({"otel": {"OTEL_EXPORTER_OTLP_ENDPOINT": "http://otel:4318"}}), "networkPolicy.apiEgress"),
    ];
    for (values, cause) in cases {
        refused(&release, values, cause).await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_cluster_that_the_worker_would_refuse_is_refused() -> Result<()> {
    let release = Release::prepare().await?;
    let urls = ["http://first:8161", "https://[fd00::1]/jolokia"];
    let first = json!({"name": "first", "urls": urls, "resources": ["brokers/first"]});
    let cases: BTreeMap<String, Vec<Map<String, Value>>> = serde_saphyr::from_str(REFUSED_CLUSTERS)?;
    for (cause, entries) in cases {
        for mut entry in entries {
            entry.entry("name").or_insert(json!("orders"));
            entry.entry("urls").or_insert(json!(["orders"]));
            refused(&release, json!({"clusters": [first, entry]}), &cause).await?;
        }
    }
    Ok(())
}

#[tokio::test]
async fn what_the_worker_accepts_is_rendered_without_the_passwords_that_it_ignores() -> Result<()> {
    let release = Release::prepare().await?;
    let rendered = release.helm("template", &[TRIAL, UNUSUAL_CLUSTERS], json!({})).await?;
    for kept in ["http://g:8161/console h", "tcp://g:61617?sslEnabled=true", "https://console.example.test/"]
    {
        assert!(rendered.contains(kept), "{kept} is not in {rendered}");
    }
    for absent in ["hunter2", "namespace: Brokers", "namespace: Shop"] {
        assert!(!rendered.contains(absent), "{absent} is in {rendered}");
    }
    Ok(())
}
