//! What `helm install` and `helm upgrade` leave on the server.

use std::fs;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use brokerdeck_tests::json::Json;
use serde_json::{Value, json};

use super::{CHART, EVERYTHING, Release, TRIAL, named};

const GENERATED: &str = "secret/brokerdeck-generated";
const API: &str = "deployment/brokerdeck-api";
const WORKER: &str = "deployment/brokerdeck-worker";

/// Pod Security refuses pods, not templates, so this asks for the pod that a controller would make.
async fn admit(release: &Release, mut pod: Value) -> Result<()> {
    (pod["apiVersion"], pod["kind"], pod["metadata"]["name"]) = (json!("v1"), json!("Pod"), json!("trial"));
    pod["spec"]["containers"][0].fits(&json!({"securityContext": {"readOnlyRootFilesystem": true}}))?;
    pod["spec"].fits(&json!({"automountServiceAccountToken": false, "enableServiceLinks": false}))?;
    let create = ["create", "--dry-run=server", "--filename=-"];
    release.namespace.run("kubectl", &create, &pod.to_string()).await?.with(0, "created").map(drop)
}

#[tokio::test]
async fn generated_secrets_outlast_upgrades_renderings_and_the_release() -> Result<()> {
    let release = Release::prepare().await?;
    let notes = release.helm("install", &[TRIAL], json!({})).await?;
    assert!(notes.contains("get secret brokerdeck-generated") && notes.contains("for trials"), "{notes}");
    let generated = async || anyhow::Ok(release.namespace.get(GENERATED).await?["data"].take());
    let first = generated().await?;
    assert_eq!(
        BASE64_STANDARD.decode(release.secret("brokerdeck-generated", "secret-key").await?)?.len(),
        32
    );

    release.helm("upgrade", &[TRIAL], json!({"worker": {"replicas": 5}, "image": {"tag": "next"}})).await?;
    assert_eq!(generated().await?, first);
    for (deployment, replicas) in [(API, 2), (WORKER, 5)] {
        let template = json!({"spec": {"containers": [{"image": "brokerdeck:next"}]}});
        release.namespace.get(deployment).await?["spec"]
            .fits(&json!({"replicas": replicas, "template": template}))?;
    }

    // As a GitOps tool would, which cannot look the Secret up.
    let rendered =
        release.helm("template", &[TRIAL, "--show-only=templates/generated.yaml"], json!({})).await?;
    release.namespace.run("kubectl", &["apply", "--filename=-"], &rendered).await?.with(1, "immutable")?;

    release.namespace.helm(&["uninstall", "brokerdeck"]).await?;
    release.helm("install", &[TRIAL], json!({})).await?;
    assert_eq!(generated().await?, first);
    Ok(())
}

#[tokio::test]
async fn with_its_secrets_given_the_chart_renders_the_same_each_time() -> Result<()> {
    let release = Release::prepare().await?;
    let given = |key| json!({"secret": "mine", "key": key});
    let values = json!({"secretKey": given("key"), "adminPassword": given("admin"), "database": {"password": given("db")}});
    let rendered = release.helm("template", &[TRIAL], values.clone()).await?;
    assert_eq!(release.helm("template", &[TRIAL], values).await?, rendered);
    for absent in ["kind: Secret", "brokerdeck-generated", "kind: Job", "helm.sh/hook", "kind: Role"] {
        assert!(!rendered.contains(absent), "{absent} is in {rendered}");
    }
    Ok(())
}

#[tokio::test]
async fn an_upgrade_adds_a_digest_labels_and_annotations() -> Result<()> {
    let release = Release::prepare().await?;
    release.helm("install", &[TRIAL], json!({})).await?;
    let digest = format!("sha256:{}", "0".repeat(64));
    let annotations = json!({"example.test/role": "reader"});
    let values = json!({
        "image": {"repository": "example.test:5000/deck", "digest": digest},
        "commonLabels": {"team": "platform", "app.kubernetes.io/name": "other"},
        "api": {"podLabels": {"team": "web"}},
        "worker": {"serviceAccountAnnotations": annotations},
    });
    // The server refuses a change to a workload's selector or claim template.
    release.helm("upgrade", &[TRIAL], values).await?;

    let kinds = "deployments,statefulsets,services,serviceaccounts,networkpolicies,pdb";
    for object in release.namespace.get(kinds).await?["items"].list()? {
        if object["metadata"]["name"] != "default" {
            object["metadata"]["labels"]
                .fits(&json!({"team": "platform", "app.kubernetes.io/name": "brokerdeck"}))?;
            for selector in ["selector", "podSelector", "ingress", "egress"] {
                assert!(object["spec"][selector].mentions("team").is_err(), "{object}");
            }
        }
    }
    for (pod, team) in [(API, "web"), (WORKER, "platform"), ("statefulset/brokerdeck-postgres", "platform")] {
        assert_eq!(release.template(pod).await?["metadata"]["labels"]["team"], team);
    }
    let image = format!("example.test:5000/deck@{digest}");
    assert_eq!(release.template(API).await?["spec"]["containers"][0]["image"], image);
    release.namespace.get("serviceaccount/brokerdeck-worker").await?["metadata"]["annotations"]
        .fits(&annotations)
}

#[tokio::test]
async fn a_trials_pods_pass_restricted_pod_security() -> Result<()> {
    let release = Release::prepare().await?;
    release.helm("install", &[TRIAL], json!({})).await?;
    let mut postgres = release.template("statefulset/brokerdeck-postgres").await?;
    let claim = json!({"name": "data", "persistentVolumeClaim": {"claimName": "data"}});
    postgres["spec"]["volumes"] = json!([postgres["spec"]["volumes"].list()?, &[claim]].concat());
    let mut api = release.template(API).await?;
    assert_eq!(
        named(&postgres["spec"]["containers"][0]["env"], "POSTGRES_PASSWORD")?["valueFrom"],
        named(&api["spec"]["containers"][0]["env"], "BROKERDECK_DATABASE_PASSWORD")?["valueFrom"],
    );
    for pod in [postgres, api.clone(), release.template(WORKER).await?] {
        admit(&release, pod).await?;
    }

    api["spec"]["securityContext"]["runAsUser"] = json!(0);
    let refusal = admit(&release, api).await.unwrap_err().to_string();
    assert!(refusal.contains("violates PodSecurity"), "{refusal}");
    Ok(())
}

#[tokio::test]
async fn every_optional_part_installs() -> Result<()> {
    let release = Release::beside_prometheus_operator().await?;
    let get = async |what| release.namespace.get(what).await;
    let notes = release.helm("install", &[EVERYTHING], json!({})).await?;
    assert!(notes.contains("https://deck.example.test/api/v1/auth/oidc/callback"), "{notes}");

    let (api, worker) = (release.template(API).await?, release.template(WORKER).await?);
    admit(&release, api.clone()).await?;
    admit(&release, worker.clone()).await?;
    // Numbers are not turned into floats, nor digits into numbers.
    api["spec"]["containers"][0]["args"].mentions("\"--oidc-client-id=123456789012345678\"")?;
    worker["spec"]["containers"][0]["args"].mentions("\"--metrics-max-queues=1000000\"")?;
    let variable = |name| named(&worker["spec"]["containers"][0]["env"], name);
    assert_eq!(variable("OTEL_METRIC_EXPORT_INTERVAL")?["value"], "1200000");
    assert_eq!(variable("OTEL_RESOURCE_ATTRIBUTES")?["value"], "team=platform");

    // Each role has only its own secrets, and only the keys that were named.
    let sources = &named(&worker["spec"]["volumes"], "declared")?["projected"]["sources"];
    let secrets = sources.list()?.iter().filter_map(|source| source.get("secret"));
    let keys = secrets.map(|secret| secret["items"].column("key")).collect::<Result<Value>>()?;
    assert_eq!(keys, json!([["tls.crt"], ["tls.key"], ["AMQ_PASSWORD"], ["AMQ_USER"]]));
    for (pod, foreign) in [(&api, ["AMQ_", "worker-tls-key"]), (&worker, ["ADMIN_PASSWORD", "oidc"])] {
        assert!(foreign.iter().chain(&["subPath"]).all(|words| pod.mentions(words).is_err()), "{pod}");
    }

    get("ingress/brokerdeck-api").await?["metadata"]["annotations"]
        .fits(&json!({"nginx.ingress.kubernetes.io/proxy-buffering": "off"}))?;
    get("hpa").await?["items"].fits(&json!([{"spec": {"scaleTargetRef": {"name": "brokerdeck-api"}}}]))?;
    get("pdb").await?["items"]
        .fits(&json!([{"spec": {"maxUnavailable": 1}}, {"spec": {"maxUnavailable": "50%"}}]))?;
    let shipped = |name| fs::read_to_string(format!("{CHART}/files/{name}"));
    let rules: Value = serde_saphyr::from_str(&shipped("rules.yaml")?)?;
    assert_eq!(get("prometheusrule/brokerdeck").await?["spec"], rules);
    assert_eq!(
        get("configmap/brokerdeck-dashboard").await?["data"]["brokerdeck.json"],
        shipped("dashboard.json")?
    );

    let endpoints = json!([{"port": "metrics", "honorLabels": true}]);
    let monitor = get("servicemonitor/brokerdeck").await?;
    monitor.fits(
        &json!({"metadata": {"labels": {"release": "prometheus"}}, "spec": {"endpoints": endpoints}}),
    )?;
    for (service, pod) in
        [("service/brokerdeck-api-metrics", &api), ("service/brokerdeck-worker-metrics", &worker)]
    {
        let service = get(service).await?;
        service["metadata"]["labels"].fits(&monitor["spec"]["selector"]["matchLabels"])?;
        service["spec"]["ports"].fits(&json!([{"name": "metrics", "targetPort": "metrics"}]))?;
        pod["metadata"]["labels"].fits(&service["spec"]["selector"])?;
    }

    // The autoscaler's choice is not undone, and a changed monitor replaces the other.
    release.namespace.kubectl(&["scale", API, "--replicas=4"]).await?;
    release.helm("upgrade", &[EVERYTHING], json!({"metrics": {"monitor": "PodMonitor"}})).await?;
    assert_eq!(get(API).await?["spec"]["replicas"], 4);
    get("servicemonitors,podmonitors").await?["items"]
        .fits(&json!([{"spec": {"podMetricsEndpoints": endpoints}}]))
}
