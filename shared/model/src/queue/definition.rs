//! Requests that create, update, pause, resume and delete queues.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{QueueKey, QueueProperties, RoutingType};
use crate::change::{BrokerChange, ChangeRequest};
use crate::fault::{Fault, Result};
use crate::message::Selector;
use crate::routing::outside_trash;
use crate::text::{named, new_name};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewQueue {
    pub name: String,
    /// The queue's name by default. It is created if it is missing.
    pub address: Option<String>,
    /// `ANYCAST` by default.
    pub routing_type: Option<RoutingType>,
    /// True by default.
    pub durable: Option<bool>,
    /// Keeps only the newest message for each value of this property.
    pub last_value_key: Option<String>,
    #[serde(default)]
    pub options: QueueOptions,
    /// A node's id or name. Left out, every node.
    pub node: Option<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QueuePatch {
    pub queue: String,
    pub options: QueueOptions,
    /// A node's id or name. Left out, every node.
    pub node: Option<String>,
}

/// What can change while a queue exists. A field that is left out is kept, or takes the address's default.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct QueueOptions {
    /// The queue takes only messages that match this selector. Empty removes it.
    pub filter: Option<String>,
    /// -1 is no limit.
    pub max_consumers: Option<i32>,
    /// Keeps only this many of the newest messages. -1 is no limit.
    pub ring_size: Option<i64>,
    /// A queue that is not enabled drops what is sent to it.
    pub enabled: Option<bool>,
    /// Delivers to one consumer at a time.
    pub exclusive: Option<bool>,
    pub purge_on_no_consumers: Option<bool>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QueueTarget {
    pub queue: String,
    /// A node's id or name. Left out, every node.
    pub node: Option<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct QueueDeletion {
    pub queue: String,
    /// A node's id or name. Left out, every node.
    pub node: Option<String>,
    /// Without it, a queue that has consumers is not deleted.
    #[serde(default)]
    pub disconnect_consumers: bool,
}

/// A queue to create, checked. The trash stores it as JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct QueueDefinition {
    pub key: QueueKey,
    pub durable: bool,
    pub last_value_key: Option<String>,
    pub options: QueueOptions,
}

impl NewQueue {
    pub fn check(self) -> Result<ChangeRequest> {
        let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        let name = outside_trash(new_name("name", &self.name)?)?;
        let address = given(self.address)
            .map_or(Ok(name.clone()), |address| outside_trash(new_name("address", &address)?))?;
        let definition = QueueDefinition {
            key: QueueKey { name, address, routing_type: self.routing_type.unwrap_or(RoutingType::Anycast) },
            durable: self.durable.unwrap_or(true),
            last_value_key: given(self.last_value_key).map(|key| key.trim().to_owned()),
            options: self.options.check()?,
        };
        ChangeRequest::new(self.node, BrokerChange::CreateQueue(definition))
    }
}

impl QueuePatch {
    pub fn check(self) -> Result<ChangeRequest> {
        if self.options == QueueOptions::default() {
            return Err(Fault::invalid("`options` names nothing to change."));
        }
        let (queue, options) = (named("queue", self.queue)?, self.options.check()?);
        ChangeRequest::new(self.node, BrokerChange::UpdateQueue { queue, options })
    }
}

impl QueueTarget {
    pub fn check_pause(self, paused: bool) -> Result<ChangeRequest> {
        ChangeRequest::new(self.node, BrokerChange::PauseQueue { queue: named("queue", self.queue)?, paused })
    }
}

impl QueueDeletion {
    pub fn check(self) -> Result<ChangeRequest> {
        let (queue, disconnect_consumers) = (named("queue", self.queue)?, self.disconnect_consumers);
        ChangeRequest::new(self.node, BrokerChange::DeleteQueue { queue, disconnect_consumers })
    }
}

impl QueueOptions {
    fn check(self) -> Result<Self> {
        if self.max_consumers.is_some_and(|limit| limit < -1) {
            return Err(Fault::invalid("`maxConsumers` must be 0 or more, or -1 for no limit."));
        }
        if self.ring_size.is_some_and(|size| size < 1 && size != -1) {
            return Err(Fault::invalid("`ringSize` must be 1 or more, or -1 for no limit."));
        }
        let filter = self.filter.as_deref().map(Selector::parse).transpose()?;
        Ok(Self {
            filter: filter.map(|given| given.map(|filter| filter.to_string()).unwrap_or_default()),
            ..self
        })
    }

    /// The names of the options that the queue does not have as asked.
    pub fn differences(&self, queue: &QueueProperties) -> Vec<&'static str> {
        fn differs<T: PartialEq>(asked: Option<T>, actual: Option<T>) -> bool {
            asked.is_some() && asked != actual
        }
        let limit = |limit: Option<i64>| limit.or(Some(-1));
        let options = [
            ("filter", differs(self.filter.as_deref(), queue.filter.as_deref().or(Some("")))),
            ("maxConsumers", differs(self.max_consumers.map(i64::from), limit(queue.max_consumers))),
            ("ringSize", differs(self.ring_size, limit(queue.ring_size))),
            ("enabled", differs(self.enabled, queue.enabled)),
            ("exclusive", differs(self.exclusive, queue.exclusive)),
            ("purgeOnNoConsumers", differs(self.purge_on_no_consumers, queue.purge_on_no_consumers)),
        ];
        options.into_iter().filter(|(_, differs)| *differs).map(|(name, _)| name).collect()
    }

    /// How many of the queue's messages these options will make the broker discard.
    pub fn discards(&self, queue: &QueueProperties) -> i64 {
        let held = queue.reading.message_count;
        if self.purge_on_no_consumers == Some(true) && queue.purge_on_no_consumers != Some(true) {
            return held;
        }
        self.ring_size.filter(|size| *size > 0).map_or(0, |size| (held - size).max(0))
    }
}
