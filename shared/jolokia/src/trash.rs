//! Makes and removes the trash's holding queues. The address is made first and removed last, since settings cannot be listed.

use std::collections::BTreeSet;

use brokerdeck_model::fault::Result;
use brokerdeck_model::queue::RoutingType;
use serde_json::json;

use crate::client::BrokerClient;
use crate::reserved::{OwnSettings, grants, read_roles, stated};

/// Past this it pages, so that parked messages do not take the memory that producers need.
const MEMORY_BYTES: i64 = 10 << 20;

impl BrokerClient {
    /// The broker roles that may browse every one of these.
    pub async fn browsers_of(&self, addresses: &[&str]) -> Result<Vec<String>> {
        let broker = self.broker().await?;
        let entries =
            self.inspect_many(addresses.iter().map(|name| read_roles(&broker, name)).collect()).await?;
        let each = entries.iter().map(|roles| grants(roles, "browse")).collect::<Result<Vec<_>>>()?;
        Ok(each.into_iter().reduce(|all, next| &all & &next).unwrap_or_default().into_iter().collect())
    }

    /// Makes whatever is missing, and reads its settings back. No client may send to it or consume from it.
    pub async fn ensure_holder(&self, name: &str, browsers: &[String]) -> Result<()> {
        let survey = self.survey(&[name]).await?;
        if !survey.address(name).exists {
            self.create_address(name, &[RoutingType::Anycast]).await?;
        }
        let address = stated(json!({
            "addressFullMessagePolicy": "PAGE", "diskFullMessagePolicy": "BLOCK", "maxSizeBytes": MEMORY_BYTES,
            "pageSizeBytes": MEMORY_BYTES / 4, "pageLimitBytes": -1, "pageLimitMessages": -1,
            "maxExpiryDelay": -1, "noExpiry": true, "maxDeliveryAttempts": -1,
        }));
        let browsers = browsers.iter().cloned().collect();
        let own =
            OwnSettings { name, address, consumers: BTreeSet::new(), browsers, creators: BTreeSet::new() };
        self.ensure_settings(&own).await?;
        if !survey.address(name).queues.is_empty() {
            return Ok(());
        }
        let queue = json!({
            "name": name, "address": name, "routing-type": "ANYCAST", "durable": true, "ring-size": -1, "last-value": false,
            "last-value-key": "", "non-destructive": false, "purge-on-no-consumers": false, "auto-delete": false, "enabled": true,
        });
        self.configure("createQueue(java.lang.String)", [queue.to_string().into()]).await
    }

    /// With every message on it.
    pub async fn remove_holder(&self, name: &str) -> Result<()> {
        let survey = self.survey(&[name]).await?;
        if !survey.address(name).queues.is_empty() {
            self.delete_queue(name, true).await?;
        }
        self.remove_settings(name).await?;
        if survey.address(name).exists { self.delete_address(name).await } else { Ok(()) }
    }
}
