//! What the service accounts may do, as the API server's own authorizer lists it.

use std::collections::BTreeSet;

use anyhow::Result;
use brokerdeck_tests::kubernetes::Namespace;
use serde_json::json;

use super::{Release, TRIAL};

const PODS: &str = "pods [] [] [list watch]";
const BROKERS: &str = "brokers.broker.arkmq.org [] [] [list watch]";
const OLDER_BROKERS: &str = "activemqartemises.broker.amq.io [] [] [list watch]";
const SECRETS: &str = "secrets [] [] [get]";

/// The rights that a role's pods have in `place`, beyond those of any service account.
async fn rights(release: &Release, role: &str, place: &Namespace) -> Result<BTreeSet<String>> {
    let list = async |account: &str| {
        let user = format!("--as=system:serviceaccount:{}:{account}", release.namespace.name);
        let table = place.kubectl(&["auth", "can-i", "--list", &user]).await?;
        anyhow::Ok(BTreeSet::from_iter(
            table.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")),
        ))
    };
    Ok(&list(&format!("brokerdeck-{role}")).await? - &list("default").await?)
}

fn exactly(rights: &[&str]) -> BTreeSet<String> {
    rights.iter().map(ToString::to_string).collect()
}

#[tokio::test]
async fn workers_get_only_the_rights_that_discovery_needs() -> Result<()> {
    let release = Release::prepare().await?;
    let (watched, named, clients) =
        (Namespace::create().await?, Namespace::create().await?, Namespace::create().await?);
    let values = json!({
        "clusters": [{"name": "orders", "resources": [format!("{}/orders", named.name)]}],
        "discovery": {"watch": [{"namespace": watched.name}], "clientNamespaces": [clients.name, watched.name]},
    });
    release.helm("install", &[TRIAL], values).await?;
    for (role, has_token) in [("api", false), ("worker", true)] {
        let pod = release.template(&format!("deployment/brokerdeck-{role}")).await?;
        assert_eq!(pod["spec"]["serviceAccountName"], format!("brokerdeck-{role}"));
        assert_eq!(pod["spec"]["automountServiceAccountToken"], has_token);
    }
    assert_eq!(
        rights(&release, "worker", &watched).await?,
        exactly(&[PODS, BROKERS, OLDER_BROKERS, SECRETS])
    );
    assert_eq!(rights(&release, "worker", &named).await?, exactly(&[PODS, BROKERS, OLDER_BROKERS]));
    assert_eq!(rights(&release, "worker", &clients).await?, exactly(&[PODS]));
    assert_eq!(rights(&release, "worker", &release.namespace).await?, exactly(&[]));
    assert_eq!(rights(&release, "api", &watched).await?, exactly(&[]));

    release.helm("upgrade", &[TRIAL], json!({"discovery": {"clientNamespaces": ["*"]}})).await?;
    assert_eq!(rights(&release, "worker", &watched).await?, exactly(&[PODS]));
    assert_eq!(rights(&release, "worker", &release.namespace).await?, exactly(&[PODS]));
    Ok(())
}
