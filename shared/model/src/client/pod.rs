//! The Kubernetes pod behind a client's address.

use std::collections::HashMap;
use std::net::IpAddr;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ClientConnection, ClientFacts, Consumer, Producer, host_of};

/// A connection is timed by the broker's clock, and a pod by the API server's.
const CLOCK_ALLOWANCE: TimeDelta = TimeDelta::seconds(30);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Pod {
    pub namespace: String,
    pub name: String,
    /// What runs it. Null for a pod with no controller.
    pub workload: Option<Workload>,
    pub created_at: DateTime<Utc>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
pub struct Workload {
    /// Such as `Deployment` or `StatefulSet`.
    pub kind: String,
    pub name: String,
}

impl Workload {
    /// A Deployment names each ReplicaSet after itself and the hash that it labels the pods with.
    pub fn of(owner_kind: &str, owner_name: &str, template_hash: Option<&str>) -> Self {
        match template_hash.and_then(|hash| owner_name.strip_suffix(hash)?.strip_suffix('-')) {
            Some(name) if owner_kind == "ReplicaSet" => Self { kind: "Deployment".into(), name: name.into() },
            _ => Self { kind: owner_kind.into(), name: owner_name.into() },
        }
    }
}

/// A row that tells where its client connects from.
pub trait Remote {
    fn remote(&mut self) -> (&Option<String>, &mut ClientFacts);

    fn ip(&mut self) -> Option<IpAddr> {
        let host = host_of(self.remote().0.as_deref()?).trim_matches(['/', '[', ']']);
        host.parse().ok().map(|ip: IpAddr| ip.to_canonical())
    }

    /// Addresses are reused, so a pod that is younger than the connection is not its client.
    fn name_pod(&mut self, pods: &HashMap<IpAddr, Pod>) {
        let (pod, client) = (self.ip().and_then(|ip| pods.get(&ip)), self.remote().1);
        let was_there =
            |pod: &&Pod| client.created_at.is_none_or(|opened| pod.created_at <= opened + CLOCK_ALLOWANCE);
        client.pod = pod.filter(was_there).cloned();
    }
}

macro_rules! remote_rows {
    ($($row:ty),*) => {$(
        impl Remote for $row {
            fn remote(&mut self) -> (&Option<String>, &mut ClientFacts) {
                (&self.remote_address, &mut self.client)
            }
        }
    )*};
}

remote_rows!(ClientConnection, Consumer, Producer);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::at;

    #[test]
    fn a_pod_names_only_connections_made_in_its_lifetime() {
        let pod = Pod { namespace: "shop".into(), name: "web".into(), workload: None, created_at: at(100) };
        let pods = HashMap::from(["10.0.0.5", "fd00::5"].map(|ip| (ip.parse().unwrap(), pod.clone())));
        for (address, cycle, is_named) in [
            ("10.0.0.5:4000", 100, true),
            ("/[fd00:0:0:0:0:0:0:5]:4000", 101, true),
            ("10.0.0.5:4000", 1, false),
            ("10.0.0.6:4000", 100, false),
            ("invm:0", 100, false),
        ] {
            let mut row = Consumer { remote_address: Some(address.into()), ..Consumer::default() };
            row.client.created_at = Some(at(cycle));
            row.name_pod(&pods);
            assert_eq!(row.client.pod.is_some(), is_named, "{address} at {cycle}");
        }
    }
}
