//! Lists and counts a queue's ready messages.
//!
//! Only the paged `browse` is used. Up to 2.44 the other forms, and `countMessages`, look at the first
//! 200 messages and say nothing of the rest.

mod salvage;

use std::ops::Range;

use brokerdeck_model::change::hazard::{AddressSettings, FoundQueue, Load};
use brokerdeck_model::fault::{ErrorCode, Result};
use brokerdeck_model::message::Selector;
use brokerdeck_model::queue::QueueKey;

use crate::client::BrokerClient;
use crate::message_row::{BrowseRow, ListedMessage};
use crate::object_name;
use crate::reply::Entry;
use crate::request::Request;

const MAX_ROWS: usize = 2000;
/// Counting reads several pages only for their length.
const COUNT_ROWS: usize = 100;
const HEADER_BYTES: usize = 4096;
/// A byte of a preview takes up to this many characters of JSON.
const JSON_BYTES_PER_BYTE: usize = 5;

/// The ready messages of one queue that a selector matches, in delivery order.
#[derive(Clone, Copy)]
pub struct Matches<'a> {
    client: &'a BrokerClient,
    queue: &'a FoundQueue,
    selector: Option<&'a Selector>,
    preview_limit: Option<usize>,
    /// As many rows as are sure to fit in a reply.
    pub max_rows: usize,
}

#[derive(Debug)]
pub struct Scan<T> {
    pub found: Vec<T>,
    /// It stopped before the last match.
    pub has_more: bool,
}

impl BrokerClient {
    pub fn matches<'a>(
        &'a self,
        queue: &'a FoundQueue,
        settings: &AddressSettings,
        selector: Option<&'a Selector>,
    ) -> Matches<'a> {
        let average = usize::try_from(Load::part_of(queue, 1).stored_bytes).unwrap_or(0);
        let preview = settings.preview_limit.map_or(average, |limit| limit.min(average));
        let row_bytes = preview.saturating_mul(JSON_BYTES_PER_BYTE).saturating_add(HEADER_BYTES);
        let max_rows = (self.settings().max_reply_bytes() / 4 / row_bytes).clamp(2, MAX_ROWS);
        Matches { client: self, queue, selector, preview_limit: settings.preview_limit, max_rows }
    }

    /// Has the broker parse the selector, without looking at any message.
    pub async fn check_selector(&self, key: &QueueKey, selector: &Selector) -> Result<()> {
        let [entry] = self.inspect([browse(&self.broker().await?, key, Some(selector), 0, 0)]).await?;
        entry.value::<Vec<BrowseRow>>().map(drop)
    }
}

impl Matches<'_> {
    pub async fn range(&self, wanted: Range<usize>) -> Result<Vec<ListedMessage>> {
        let (index, size) = page_holding(&wanted);
        Ok(self
            .page(index, size)
            .await?
            .into_iter()
            .skip(wanted.start - index * size)
            .take(wanted.len())
            .collect())
    }

    /// Keeps what `keep` gives for each of the first `budget`, and stops early once it has `enough`.
    pub async fn scan<T>(
        &self,
        budget: usize,
        enough: usize,
        keep: impl Fn(usize, ListedMessage) -> Option<T>,
    ) -> Result<Scan<T>> {
        let (size, mut found) = (self.max_rows.min(budget + 1), Vec::new());
        for index in 0.. {
            let rows = self.page(index, size).await?;
            let (start, end) = (index * size, index * size + rows.len());
            found.extend((start..budget).zip(rows).filter_map(|(position, row)| keep(position, row)));
            let has_more = end > budget || end == start + size;
            if !has_more || end > budget || found.len() >= enough {
                return Ok(Scan { found, has_more });
            }
        }
        Ok(Scan { found, has_more: true })
    }

    /// Exact, or `None` if there are more than `budget`. `ready` is how many messages there are in all.
    pub async fn count(&self, ready: usize, budget: usize) -> Result<Option<usize>> {
        let size = COUNT_ROWS.min(self.max_rows);
        // The first page that is not full is among these. Most selections end on the very first.
        let (mut low, mut high, mut index) = (0, ready.min(budget) / size, 0);
        loop {
            let length = self.page(index, size).await?.len();
            if length == size {
                low = index + 1;
            } else if length == 0 && index > low {
                high = index - 1;
            } else {
                return Ok(Some(index * size + length).filter(|count| *count <= budget));
            }
            if low > high {
                return Ok(Some(low * size).filter(|count| *count <= budget));
            }
            index = low.midpoint(high);
        }
    }

    async fn page(&self, index: usize, size: usize) -> Result<Vec<ListedMessage>> {
        let [entry] = self.client.inspect([self.request(&self.client.broker().await?, index, size)]).await?;
        match self.rows(&entry) {
            Err(fault) if fault.code == ErrorCode::BrokerError => {
                self.salvage(index * size..(index + 1) * size).await
            }
            rows => rows,
        }
    }

    fn request(&self, broker: &str, index: usize, size: usize) -> Request {
        browse(broker, &self.queue.key, self.selector, index, size)
    }

    fn rows(&self, entry: &Entry) -> Result<Vec<ListedMessage>> {
        let rows: Vec<BrowseRow> = if entry.is_missing() { Vec::new() } else { entry.value()? };
        Ok(rows.into_iter().map(|row| row.into_listed(self.preview_limit)).collect())
    }
}

pub(crate) fn browse(
    broker: &str,
    key: &QueueKey,
    selector: Option<&Selector>,
    index: usize,
    size: usize,
) -> Request {
    let arguments = [(index + 1).into(), size.into(), selector.map(Selector::to_string).into()];
    Request::exec(object_name::queue(broker, key), "browse(int,int,java.lang.String)", arguments)
}

/// The broker has pages but no offset. This gives the index and size of the smallest page that holds the range.
fn page_holding(wanted: &Range<usize>) -> (usize, usize) {
    let last = wanted.end.saturating_sub(1).max(wanted.start);
    let size =
        (wanted.len().max(1)..=last).find(|size| wanted.start / size == last / size).unwrap_or(last + 1);
    (wanted.start / size, size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_lies_in_one_page_that_is_not_much_longer() {
        for (start, length) in
            (0..30_000).step_by(7).flat_map(|start| [1, 2, 102, 1002].map(|length| (start, length)))
        {
            let (index, size) = page_holding(&(start..start + length));
            assert!(index * size <= start && start + length <= (index + 1) * size, "{start} {length}");
            assert!(size <= 2 * length + 8, "{start} {length} {size}");
        }
    }
}
