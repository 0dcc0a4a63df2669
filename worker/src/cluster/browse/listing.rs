//! One node's next rows.

use brokerdeck_jolokia::{BrokerClient, ListedMessage, Matches};
use brokerdeck_model::change::hazard::FoundQueue;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::message::{Browse, BrowsePlace, MessageState, Tally};
use brokerdeck_model::queue::QueueKey;
use brokerdeck_model::text::{count, grouped};

/// A message that was named with its time is nearly always among this many.
const NEAR_ROWS: usize = 20;

pub(super) struct Listing {
    pub key: QueueKey,
    pub rows: Vec<ListedMessage>,
    /// How many matches lie before the first row.
    pub start: usize,
    pub has_more: bool,
    pub is_shifted: bool,
}

pub(super) async fn list(
    client: &BrokerClient,
    queue: FoundQueue,
    browse: &Browse,
    place: Option<BrowsePlace>,
    budget: usize,
) -> Result<Listing> {
    let mut listing =
        Listing { key: queue.key.clone(), rows: Vec::new(), start: 0, has_more: false, is_shifted: false };
    let tally = Tally::of(&queue.properties.reading);
    let held = match browse.state {
        MessageState::Ready => {
            let survey = client.survey(&[&queue.key.address]).await?;
            let matches = client.matches(
                &queue,
                &survey.address(&queue.key.address).settings,
                browse.selector.as_ref(),
            );
            match browse.id {
                Some(id) => listing.rows = find(matches, id, budget).await?,
                None => listing.page(matches, place, browse.limit, budget).await?,
            }
            return Ok(listing);
        }
        MessageState::InFlight if is_listable(tally.in_flight, budget)? => {
            client.in_flight(&queue.key).await?
        }
        MessageState::Scheduled if is_listable(tally.scheduled, budget)? => {
            client.scheduled(&queue.key).await?
        }
        _ => Vec::new(),
    };
    listing.rows = held.into_iter().filter(|row| place.is_none_or(|place| row.id > place.last_id)).collect();
    Ok(listing)
}

/// False if there are none.
fn is_listable(messages: i64, budget: usize) -> Result<bool> {
    if messages > budget as i64 {
        let detail = format!(
            "The broker lists these only all at once, and {} are over the scan budget of {}.",
            count(messages, "message"),
            grouped(budget as i64)
        );
        return Err(Fault::new(ErrorCode::BrokerReplyTooLarge, detail)
            .advise("Raise safety.scan-budget to list them."));
    }
    Ok(messages > 0)
}

async fn find(matches: Matches<'_>, id: i64, budget: usize) -> Result<Vec<ListedMessage>> {
    let keep = |_, row: ListedMessage| (row.id == id).then_some(row);
    let near = matches.scan(NEAR_ROWS, 1, keep).await?;
    Ok(if near.found.is_empty() && near.has_more {
        matches.scan(budget, 1, keep).await?.found
    } else {
        near.found
    })
}

impl Listing {
    async fn page(
        &mut self,
        matches: Matches<'_>,
        place: Option<BrowsePlace>,
        limit: usize,
        budget: usize,
    ) -> Result<()> {
        // One more row than fits shows whether the list goes on.
        let length = limit.min(matches.max_rows) + 1;
        match place.filter(|place| place.offset > 0) {
            None => self.rows = matches.range(0..length).await?,
            Some(BrowsePlace { offset, last_id }) => {
                self.start = offset as usize;
                self.rows = matches.range(self.start - 1..self.start + length).await?;
                if self.rows.first().is_some_and(|row| row.id == last_id) {
                    self.rows.remove(0);
                } else {
                    let reach = budget.min(self.start + length);
                    let ids = matches.scan(reach, usize::MAX, |_, row| Some(row.id)).await?.found;
                    (self.start, self.is_shifted) = resume(&ids, last_id, self.start);
                    self.rows = matches.range(self.start..self.start + length).await?;
                }
            }
        }
        self.has_more = self.rows.len() >= length;
        self.rows.truncate(length - 1);
        Ok(())
    }
}

/// Where to go on in a queue that has changed and now starts with `ids`, and whether that is a guess.
fn resume(ids: &[i64], last_id: i64, offset: usize) -> (usize, bool) {
    match ids.iter().position(|id| *id == last_id) {
        Some(position) => (position + 1, false),
        // Ids rise as messages arrive, though priorities can reorder them.
        None => (ids.iter().position(|id| *id > last_id).unwrap_or(offset), true),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_finds_its_place_after_messages_have_gone() {
        assert_eq!(resume(&[3, 4, 5, 6], 4, 4), (2, false), "the first two were consumed");
        assert_eq!(resume(&[9, 1, 2, 3], 2, 2), (3, false), "an urgent one came first");
        assert_eq!(resume(&[7, 8], 4, 4), (0, true), "all that were listed were consumed");
        assert_eq!(resume(&[1, 2, 3, 5], 4, 4), (3, true), "the last that was listed was deleted");
        assert_eq!(resume(&[1, 2], 900, 800), (800, true), "it lies past the budget");
    }
}
