//! Finds the origins that were noted for messages before Brokerdeck moved them.

use brokerdeck_model::fault::Result;
use brokerdeck_model::message::{Message, Origin};
use brokerdeck_model::trash::is_trash;

use super::OwnedCluster;

/// What is known of where a message has been.
#[derive(Debug, Clone, Default)]
pub(super) struct Provenance {
    /// The broker's.
    pub origin: Option<Origin>,
    former_id: Option<i64>,
    pub recorded: Option<Origin>,
}

impl Provenance {
    pub fn of(message: &Message) -> Self {
        Self { origin: message.origin.clone(), former_id: message.former_id(), recorded: None }
    }

    /// Where a retry returns it. That is never the trash.
    pub fn home(&self) -> Option<&Origin> {
        self.recorded.as_ref().or(self.origin.as_ref().filter(|origin| !is_trash(&origin.queue)))
    }
}

impl OwnedCluster {
    /// Fills in `recorded`, for messages that are on `queue`.
    pub(super) async fn recall_origins<'a>(
        &self,
        node: &str,
        queue: &str,
        messages: impl Iterator<Item = &'a mut Provenance>,
    ) -> Result<()> {
        let mut moved =
            Vec::from_iter(messages.filter(|one| one.origin.is_some() && one.former_id.is_some()));
        let formerly = Vec::from_iter(
            moved.iter().filter_map(|one| Some((&*one.origin.as_ref()?.queue, one.former_id?))),
        );
        if formerly.is_empty() {
            return Ok(());
        }
        for (index, origin) in self.context.store.origin_list(self.id(), node, &formerly).await? {
            // One that has come back to its origin and failed there is as the broker says.
            if let Some(message) = moved.get_mut(index).filter(|_| origin.queue != queue) {
                message.recorded = Some(origin);
            }
        }
        Ok(())
    }
}
