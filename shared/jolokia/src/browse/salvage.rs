//! Lists a page that the broker fails as a whole, as it does if one text message has a malformed body.
//!
//! The page is read again in chunks, and a failed chunk row by row. A row that still fails is taken from
//! `listMessages`, which reads no bodies but sees only the head of the queue.

use std::collections::BTreeMap;
use std::ops::Range;

use brokerdeck_model::fault::Result;
use brokerdeck_model::message::{Message, MessageState, Properties, Selector};

use super::Matches;
use crate::held::{Fields, listed};
use crate::message_row::ListedMessage;
use crate::object_name;
use crate::request::Request;

const CHUNK_ROWS: usize = 32;
/// The broker logs each failure, so a queue full of such messages is not read row by row.
const MAX_SPLIT_CHUNKS: usize = 4;

impl Matches<'_> {
    pub(super) async fn salvage(&self, wanted: Range<usize>) -> Result<Vec<ListedMessage>> {
        let broker = self.client.broker().await?;
        let filter = self.selector.map(Selector::to_string).into();
        let list = Request::exec(
            object_name::queue(&broker, &self.queue.key),
            "listMessages(java.lang.String)",
            [filter],
        );
        let [head] = self.client.inspect([list]).await?;
        let head: Vec<Fields> = head.value()?;

        let mut end = wanted.end.min(self.queue.properties.reading.message_count.try_into().unwrap_or(0));
        let mut rows = BTreeMap::new();
        let chunks = (wanted.start / CHUNK_ROWS..end.div_ceil(CHUNK_ROWS)).collect();
        let mut failed = self.read_pages(&broker, chunks, CHUNK_ROWS, &mut rows, &mut end).await?;
        // The last is always split, since the list may end in it.
        failed.drain(
            (MAX_SPLIT_CHUNKS - 1).min(failed.len().saturating_sub(1))..failed.len().saturating_sub(1),
        );
        let singles =
            failed.iter().flat_map(|chunk| chunk * CHUNK_ROWS..end.min((chunk + 1) * CHUNK_ROWS)).collect();
        self.read_pages(&broker, singles, 1, &mut rows, &mut end).await?;

        let row = |position| match (rows.remove(&position), head.get(position)) {
            (Some(row), _) => Ok(row),
            (None, Some(fields)) => listed(fields.clone(), MessageState::Ready, None),
            (None, None) => Ok(undescribed(position)),
        };
        (wanted.start..end).map(row).collect()
    }

    /// Adds rows by their position, lowers `end` if the list ends sooner, and gives the pages that failed.
    async fn read_pages(
        &self,
        broker: &str,
        pages: Vec<usize>,
        size: usize,
        rows: &mut BTreeMap<usize, ListedMessage>,
        end: &mut usize,
    ) -> Result<Vec<usize>> {
        let entries = self
            .client
            .inspect_many(pages.iter().map(|index| self.request(broker, *index, size)).collect())
            .await?;
        let mut failed = Vec::new();
        for (index, entry) in pages.into_iter().zip(&entries) {
            let Ok(page) = self.rows(entry) else {
                failed.push(index);
                continue;
            };
            if page.len() < size {
                *end = (*end).min(index * size + page.len());
            }
            rows.extend((index * size..).zip(page));
        }
        Ok(failed)
    }
}

/// It is counted and listed, under a negative id that no message has.
fn undescribed(position: usize) -> ListedMessage {
    let id = -1 - position as i64;
    let mut message = Message::bare(id, MessageState::Ready, &Properties::new());
    message.mark_cut("The broker fails to describe this message, as it does for malformed text. Only a filter can select it.");
    ListedMessage { id, timestamp: 0, is_large: false, read_bytes: 0, message }
}
