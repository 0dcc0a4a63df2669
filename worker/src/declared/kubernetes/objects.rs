//! What is taken from pods and from the operator's resources.

use std::net::IpAddr;

use brokerdeck_model::client::{Pod, Workload};
use brokerdeck_model::declared::BrokerResource;
use chrono::DateTime;
use kube::ResourceExt;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind};

/// The current kind, and the deprecated one that is still in wide use.
pub(super) fn resource_kinds() -> [ApiResource; 2] {
    [
        ("broker.arkmq.org", "v1beta2", "Broker", "brokers"),
        ("broker.amq.io", "v1beta1", "ActiveMQArtemis", "activemqartemises"),
    ]
    .map(|(group, version, kind, plural)| {
        ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, version, kind), plural)
    })
}

pub(super) fn pod_kind() -> ApiResource {
    ApiResource::erase::<k8s_openapi::api::core::v1::Pod>(&())
}

pub(super) struct PodFacts {
    pub pod: Pod,
    /// The resource whose broker it is.
    pub resource: Option<String>,
    /// Those that are its alone.
    pub ips: Vec<IpAddr>,
}

pub(super) fn resource(object: &DynamicObject) -> BrokerResource {
    let (spec, status) = (&object.data["spec"], &object.data["status"]);
    let size = status["deploymentPlanSize"].as_u64().or(spec["deploymentPlan"]["size"].as_u64());
    BrokerResource {
        size: size.unwrap_or(1) as usize,
        has_tls: spec["console"]["sslEnabled"] == true,
        is_restricted: spec["restricted"] == true,
    }
}

pub(super) fn pod(object: &DynamicObject) -> PodFacts {
    let status = &object.data["status"];
    // A pod on its node's network shares that address, and one that has ended has given its own back.
    let owns_its_address = object.data["spec"]["hostNetwork"] != true
        && !matches!(status["phase"].as_str(), Some("Succeeded" | "Failed"));
    let ips = status["podIPs"].as_array().into_iter().flatten().filter(|_| owns_its_address);
    let hash = object.labels().get("pod-template-hash").map(String::as_str);
    let controller = object.owner_references().iter().find(|owner| owner.controller == Some(true));
    let created_at =
        object.creation_timestamp().and_then(|time| DateTime::from_timestamp(time.0.as_second(), 0));
    PodFacts {
        pod: Pod {
            namespace: object.namespace().unwrap_or_default(),
            name: object.name_any(),
            workload: controller.map(|owner| Workload::of(&owner.kind, &owner.name, hash)),
            created_at: created_at.unwrap_or_default(),
        },
        resource: object.labels().get("ActiveMQArtemis").cloned(),
        ips: ips.filter_map(|entry| entry["ip"].as_str()?.parse().ok()).collect(),
    }
}
