//! Where a dead letter came from, which the broker forgets at its next move.
//!
//! A moved message names the queue that it left and its id there. So what is noted under those two beforehand can be
//! found again from the message alone, however the move ends.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Message, Origin};

const FORMER_ID: &str = "_AMQ_ORIG_MESSAGE_ID";

/// The origins of messages that are about to leave one queue.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct OriginNotes {
    pub node: String,
    pub queue: String,
    /// With the ids of the messages that have it.
    pub origins: Vec<(Origin, Vec<i64>)>,
}

impl OriginNotes {
    /// `None` if there is nothing to note.
    pub fn new<'a>(
        node: &str,
        queue: &str,
        messages: impl Iterator<Item = (i64, &'a Origin)>,
    ) -> Option<Self> {
        let mut origins = BTreeMap::<_, Vec<_>>::new();
        messages.for_each(|(id, origin)| origins.entry(origin).or_default().push(id));
        let origins = Vec::from_iter(origins.into_iter().map(|(origin, ids)| (origin.clone(), ids)));
        (!origins.is_empty()).then(|| Self { node: node.to_owned(), queue: queue.to_owned(), origins })
    }
}

impl Message {
    /// Its id on the queue of its `origin`.
    pub fn former_id(&self) -> Option<i64> {
        // Outside a browse, an AMQP message has it under a prefix.
        let (_, id) = self.properties.iter().find(|(name, _)| name.ends_with(FORMER_ID))?;
        id.as_i64().or_else(|| id.as_str()?.parse().ok())
    }
}
