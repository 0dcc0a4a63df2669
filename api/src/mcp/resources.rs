//! What an agent can read as context, without a tool call.

use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::ClusterId;
use rmcp::model::{Resource, ResourceTemplate};
use serde_json::{Value, json};

use super::Call;
use super::lean::{page, pick, pick_each};

pub(super) const JSON: &str = "application/json";
const SCHEME: &str = "brokerdeck://";

pub(super) fn fixed() -> Vec<Resource> {
    let resources = [
        ("clusters", "The clusters that you may see, with their environment and health."),
        ("permissions", "Who you are, and what you may do on each cluster."),
    ];
    resources
        .map(|(name, what)| {
            Resource::new(format!("{SCHEME}{name}"), name).with_description(what).with_mime_type(JSON)
        })
        .into()
}

pub(super) fn templates() -> Vec<ResourceTemplate> {
    let resources = [
        ("topology", "A cluster's nodes and brokers: who is active, replication, memory and disk."),
        (
            "capabilities",
            "What a cluster's brokers allow, with the configuration that turns on what they do not.",
        ),
    ];
    let template = |name| ResourceTemplate::new(format!("{SCHEME}clusters/{{cluster}}/{name}"), name);
    resources.map(|(name, what)| template(name).with_description(what).with_mime_type(JSON)).into()
}

pub(super) async fn read(call @ Call { services, context }: &Call, uri: &str) -> Result<Value> {
    let cluster = async |escaped: &str| {
        services
            .cluster_resolve(context, &percent_encoding::percent_decode_str(escaped).decode_utf8_lossy())
            .await
    };
    match Vec::from_iter(uri.strip_prefix(SCHEME).unwrap_or_default().split('/'))[..] {
        ["clusters"] => {
            Ok(page(services.cluster_list(context).await?, &["id", "name", "environment", "health"]))
        }
        ["permissions"] => {
            let mut caller = pick(
                &json!(context.principal()),
                &["username", "tokenName", "grants", "permissions", "permissionsSomewhere"],
            );
            caller["clusters"] =
                pick_each(&json!(services.cluster_list(context).await?.items), &["name", "permissions"]);
            caller["readOnly"] = services.is_mcp_read_only().await?.into();
            Ok(caller)
        }
        ["clusters", name, "topology"] => topology(call, cluster(name).await?).await,
        ["clusters", name, "capabilities"] => {
            Ok(json!(services.capability_list(context, cluster(name).await?).await?))
        }
        _ => Err(Fault::not_found("resource").advise("List the resources and their templates.")),
    }
}

pub(super) async fn topology(Call { services, context }: &Call, cluster: ClusterId) -> Result<Value> {
    let mut topology = json!(services.topology(context, cluster).await?);
    for node in topology["nodes"].as_array_mut().into_iter().flatten() {
        node["brokers"] = pick_each(
            &node["brokers"],
            &["name", "state", "role", "version", "startedAt", "gauges", "fault", "listingFault"],
        );
        node["depths"] =
            pick_each(&node["depths"], &["queueCount", "messageCount", "consumerCount", "stale", "readAt"]);
    }
    Ok(topology)
}
