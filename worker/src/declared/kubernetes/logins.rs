//! The login of a watched resource, from its own Secret. Secrets are read by name, and never listed.

use std::collections::BTreeMap;
use std::time::Duration;

use brokerdeck_model::declared::ResourceName;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::as_saved;
use futures_util::{StreamExt, stream};
use k8s_openapi::api::core::v1;
use kube::{Api, Client};
use tokio::time::{Instant, timeout_at};

use super::mirror::failure;

const REUSE_FOR: Duration = Duration::from_secs(15);
const ROUND_TIMEOUT: Duration = Duration::from_secs(4);
const AT_ONCE: usize = 8;

pub(in crate::declared) type Login = (String, Secret);

#[derive(Default)]
pub(super) struct Logins(BTreeMap<ResourceName, (Instant, Result<Login>)>);

impl Logins {
    /// Those that are not reached in time keep what they had, and come first in the next round.
    pub async fn refresh(&mut self, client: &Client, resources: Vec<ResourceName>) {
        self.0.retain(|resource, _| resources.contains(resource));
        let read_at = |resource: &ResourceName| self.0.get(resource).map(|(read_at, _)| *read_at);
        let mut due = resources;
        due.retain(|resource| read_at(resource).is_none_or(|read_at| read_at.elapsed() > REUSE_FOR));
        due.sort_by_key(read_at);
        let reads = stream::iter(due).map(|resource| read(client.clone(), resource));
        let (mut reads, deadline) = (reads.buffer_unordered(AT_ONCE), Instant::now() + ROUND_TIMEOUT);
        while let Ok(Some((resource, login))) = timeout_at(deadline, reads.next()).await {
            self.0.insert(resource, (Instant::now(), login));
        }
    }

    pub fn of(&self, resource: &ResourceName) -> Result<Login> {
        let unread = || {
            Err(Fault::new(
                ErrorCode::DiscoveryFailed,
                format!("The Secret of {resource} has not been read yet."),
            ))
        };
        self.0.get(resource).map_or_else(unread, |(_, login)| login.clone())
    }
}

async fn read(client: Client, resource: ResourceName) -> (ResourceName, Result<Login>) {
    let login = find(&Api::namespaced(client, &resource.namespace), &resource).await;
    (resource, login)
}

async fn find(secrets: &Api<v1::Secret>, resource: &ResourceName) -> Result<Login> {
    for (name, keys) in resource.logins() {
        let secret = secrets.get_opt(&name).await;
        let secret = secret
            .map_err(|error| failure(&format!("get the Secret {}/{name}", resource.namespace), &error))?;
        let data = secret.and_then(|secret| secret.data).unwrap_or_default();
        if let [Some(username), Some(password)] = keys.map(|key| as_saved(&data.get(key)?.0).ok()) {
            return Ok((username, password.into()));
        }
    }
    let [(first, _), (second, _)] = resource.logins();
    Err(Fault::new(
        ErrorCode::DiscoveryFailed,
        format!("Neither the Secret {first} nor {second} holds a login."),
    )
    .advise("Declare the cluster under `clusters`, with this resource and its credentials."))
}
