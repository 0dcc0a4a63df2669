//! Finds dead-letter queues from the broker's settings, and never from names.
//!
//! No operation lists the settings, so they are asked for by address: the default, that of every queue,
//! and that of queues which are gone but which waiting messages name as their origin.

use std::collections::BTreeSet;

use brokerdeck_model::fault::Result;
use brokerdeck_model::queue::QueueKey;
use brokerdeck_model::search::ListedQueue;

use crate::client::BrokerClient;
use crate::message_row::BrowseRow;
use crate::reply::Attributes;
use crate::request::Request;
use crate::{browse, faults, object_name, queue, survey};

/// How many of the deepest other queues are looked at for an origin.
const MAX_CANDIDATES: usize = 20;

impl BrokerClient {
    /// Each with its depth, deepest first.
    pub async fn dead_letter_queues(&self) -> Result<Vec<(QueueKey, i64)>> {
        let broker = self.broker().await?;
        let [queues, defaults] =
            self.inspect([read_queues(&broker), survey::read_settings(&broker, "#")]).await?;
        let mut queues = queues.rows(listed)?;
        queues.sort_by_key(|queue| -queue.depth);
        let mut addresses = BTreeSet::from_iter(survey::settings(&defaults)?.dead_letter_address);
        addresses.extend(queues.iter().filter_map(|queue| queue.dead_letter_address.clone()));

        let others = queues.iter().filter(|queue| queue.depth > 0 && !addresses.contains(&queue.key.address));
        let origins = self
            .first_origins(&broker, others.take(MAX_CANDIDATES).map(|queue| &queue.key).collect())
            .await?;
        if !origins.is_empty() {
            for entry in self
                .inspect_many(origins.iter().map(|origin| survey::read_settings(&broker, origin)).collect())
                .await?
            {
                addresses.extend(survey::settings(&entry)?.dead_letter_address);
            }
        }
        Ok(queues
            .into_iter()
            .filter(|queue| addresses.contains(&queue.key.address))
            .map(|queue| (queue.key, queue.depth))
            .collect())
    }

    /// Whether it is the dead-letter or expiry address of any queue.
    pub async fn takes_leftovers(&self, address: &str) -> Result<bool> {
        let names_it = |queue: &ListedQueue| {
            [&queue.dead_letter_address, &queue.expiry_address]
                .iter()
                .any(|exit| exit.as_deref() == Some(address))
        };
        Ok(self.queues_with_exits().await?.iter().any(names_it))
    }

    pub async fn queues_with_exits(&self) -> Result<Vec<ListedQueue>> {
        let [queues] = self.inspect([read_queues(&self.broker().await?)]).await?;
        queues.rows(listed)
    }

    /// The addresses that the queues' first messages came from.
    async fn first_origins(&self, broker: &str, queues: Vec<&QueueKey>) -> Result<BTreeSet<String>> {
        if queues.is_empty() {
            return Ok(BTreeSet::new());
        }
        let entries = self
            .inspect_many(queues.iter().map(|key| browse::browse(broker, key, None, 0, 1)).collect())
            .await?;
        let rows = entries.iter().flat_map(|entry| entry.value::<Vec<BrowseRow>>().unwrap_or_default());
        Ok(rows
            .filter_map(|row| Some(row.into_listed(None).message.origin?.address))
            .filter(|address| !address.is_empty())
            .collect())
    }
}

fn read_queues(broker: &str) -> Request {
    let attributes = [&queue::KEY[..], &["MessageCount", "DeadLetterAddress", "ExpiryAddress"]].concat();
    Request::read(object_name::every_queue(broker), &attributes)
}

fn listed(queue: &Attributes) -> Result<ListedQueue> {
    if let Some(error) = queue.error("DeadLetterAddress") {
        return Err(faults::from_broker(error));
    }
    Ok(ListedQueue {
        depth: queue.require("MessageCount", Attributes::count)?,
        key: queue::key(queue).ok_or_else(|| faults::malformed("a queue has no name"))?,
        dead_letter_address: queue.setting("DeadLetterAddress"),
        expiry_address: queue.setting("ExpiryAddress"),
    })
}
