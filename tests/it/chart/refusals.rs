//! Values that would give a broken or unsafe installation.

use anyhow::{Context, Result};
use serde_json::json;

use super::{CHART, Release};

#[tokio::test]
async fn bad_values_are_refused_with_their_cause() -> Result<()> {
    let release = Release::prepare().await?;
    let cluster = |name| json!({"name": name, "urls": ["http://broker.example.test:8161"]});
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
        (json!({"secretKey": {"secret": "mine"}}), "'key' required"),
        (
            json!({"clusters": [{"name": "a", "urls": ["http://a"], "password": "hunter2"}]}),
            "/clusters/0/password",
        ),
        (json!({"clusters": [{"name": "orders"}]}), "cluster orders names no brokers"),
        (json!({"clusters": [{"name": "a", "resources": ["orders"]}]}), "/clusters/0/resources/0"),
        (json!({"clusters": [cluster("orders"), cluster("Orders")]}), "two clusters are called Orders"),
        (json!({"ingress": {"enabled": true}}), "needs ingress.host"),
        (json!({"oidc": oidc}), "needs publicUrl"),
        (json!({"oidc": oidc, "publicUrl": "https://deck.example.test"}), "networkPolicy.apiEgress"),
        (json!({"otel": {"OTEL_EXPORTER_OTLP_ENDPOINT": "http://otel:4318"}}), "networkPolicy.apiEgress"),
    ];
    for (mut values, cause) in cases {
        if values["database"]["url"].is_null() {
            values["database"]["url"] = json!("postgres://deck@db.example.test/deck");
        }
        let install = ["install", "brokerdeck", CHART, "--values=-"];
        let finished = release.namespace.run("helm", &install, &values.to_string()).await?;
        let complaint = finished.with(1, cause).context(values)?.stderr;
        assert!(!complaint.contains("hunter2"), "{complaint}");
    }
    Ok(())
}
