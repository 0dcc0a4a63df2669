//! Replaces the previews of listed messages with the messages themselves, read over Core.
//!
//! No filter can name a message's id, and a browser has no offset. So it is narrowed by time, and what
//! it delivers is matched by id. A row that it does not deliver keeps its preview, and says why.

use brokerdeck_core_client::{Delivery, Error, Limits, Mode, Session};
use brokerdeck_jolokia::ListedMessage;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::message::{Browse, Channel, Selector};
use brokerdeck_model::settings::Settings;
use brokerdeck_model::text::size;

use super::MAX_PAGE_BYTES;
use super::listing::Listing;
use crate::cluster::OwnedBroker;
use crate::cluster::core_link::session_fault;

/// After this many messages that lie beyond the page, what is missing from it will not come.
const MAX_STRAYS: usize = 50;
/// A browser can stall for good on a message that cannot be converted, and a new one gets past it.
const MAX_BROWSERS: usize = 3;
const MAX_SKIPPED_BYTES: usize = 4 * MAX_PAGE_BYTES;
const MIN_WINDOW_BYTES: usize = 256 << 10;
const MAX_WINDOW_BYTES: usize = 8 << 20;

struct Reader<'a> {
    browse: &'a Browse,
    max_body_bytes: usize,
    /// What is left of the budgets for messages before the page, and for the page itself.
    skippable: (usize, usize),
    keepable_bytes: usize,
}

pub(super) async fn read(
    broker: &OwnedBroker,
    listing: &mut Listing,
    browse: &Browse,
    settings: &Settings,
) -> Result<()> {
    let max_body_bytes = settings.max_body_bytes();
    let mut wanted = Vec::new();
    for row in &mut listing.rows {
        if row.read_bytes > max_body_bytes {
            row.message.mark_cut(too_large(max_body_bytes));
        } else if row.has_id() {
            wanted.push(row);
        }
    }
    if wanted.is_empty() {
        return broker.core.check(&broker.client).await;
    }
    let page_bytes: usize = wanted.iter().map(|row| row.read_bytes).sum();
    let limits = Limits {
        timeout: settings.timeout(),
        max_body_bytes,
        // A large AMQP text comes in one frame, at two bytes a character.
        max_frame_bytes: 2 * max_body_bytes + (1 << 20),
        window_bytes: (4 * page_bytes).clamp(MIN_WINDOW_BYTES, MAX_WINDOW_BYTES) as u32,
        ..Limits::default()
    };
    let mut session = broker.core.open(&broker.client, Mode::AutoCommit, limits).await?;
    let keepable_bytes = 2 * MAX_PAGE_BYTES + max_body_bytes;
    let mut reader = Reader {
        browse,
        max_body_bytes,
        skippable: (settings.scan_budget(), MAX_SKIPPED_BYTES),
        keepable_bytes,
    };
    let result = reader.read_all(&mut session, &mut wanted).await;
    if !matches!(result, Err(Error::Timeout)) {
        // A browser changes nothing, so a failure to end it politely loses nothing.
        let _ = session.close().await;
    }
    result.map_err(|error| session_fault(&error, &["browse"], &listing.key.address))?;
    if reader.is_too_deep() {
        return Err(Fault::new(ErrorCode::CoreUnavailable, "This page lies too deep for Core to reach.")
            .advise("Narrow it with a filter, or raise safety.scan-budget."));
    }
    for row in wanted.into_iter().filter(|row| row.message.channel != Channel::Core) {
        let why = if is_amqp(row) && row.is_large && row.message.user_id.is_none() && row.timestamp <= 0 {
            "A large AMQP message with no message id and no creation time cannot be singled out for Core"
        } else if is_amqp(row) {
            "Core cannot express this AMQP message, or it has just left the queue"
        } else {
            "The message has just left the queue"
        };
        let note = row.message.body_note.take().map(|note| format!(" {note}")).unwrap_or_default();
        row.message.body_note = Some(format!("{why}, so this is the broker's preview.{note}"));
    }
    Ok(())
}

impl Reader<'_> {
    async fn read_all(
        &mut self,
        session: &mut Session,
        mut rows: &mut [&mut ListedMessage],
    ) -> Result<(), Error> {
        for _ in 0..MAX_BROWSERS {
            let reached = self.read_once(session, rows).await?;
            // The next row is the one that stopped it.
            rows = rows.get_mut(reached + 1..).unwrap_or_default();
            if rows.is_empty() || self.is_too_deep() {
                break;
            }
        }
        Ok(())
    }

    /// Gives how many of the rows it got past.
    async fn read_once(
        &mut self,
        session: &mut Session,
        rows: &mut [&mut ListedMessage],
    ) -> Result<usize, Error> {
        let selector = narrowing(rows, self.max_body_bytes).within(self.browse.selector.as_ref());
        let mut browser = session.browse(&self.browse.queue, Some(&selector.to_string())).await?;
        browser.expect_gaps(rows.iter().filter(|row| is_amqp(row)).count());
        let (mut reached, mut strays) = (0, 0);
        while let Some(last) = rows[reached..].last().map(|last| (last.id, last.message.priority))
            && strays < MAX_STRAYS
            && !self.is_too_deep()
            && let Some(delivery) = browser.next().await?
        {
            let message = &delivery.message;
            // Converting an AMQP message may give it a time that it did not have.
            let is_it = |row: &&mut ListedMessage| {
                row.id == message.id && (row.timestamp == message.timestamp || is_amqp(row))
            };
            if let Some(position) = rows.iter().position(is_it) {
                self.fill(rows[position], &delivery);
                reached = reached.max(position + 1);
            } else if reached > 0 || (message.id > last.0 && message.priority <= last.1) {
                strays += 1;
            } else {
                let bytes = delivery.body_bytes.unwrap_or(0).try_into().unwrap_or(usize::MAX);
                self.skippable = (self.skippable.0.saturating_sub(1), self.skippable.1.saturating_sub(bytes));
            }
        }
        browser.close().await.map(|()| reached)
    }

    fn fill(&mut self, row: &mut ListedMessage, delivery: &Delivery) {
        let (message, source) = (&mut row.message, &delivery.message);
        message.channel = Channel::Core;
        message.set_properties(&source.properties);
        // A compressed message can claim to be smaller than it is.
        let Some(rest) = self.keepable_bytes.checked_sub(source.body.len()) else {
            return message.mark_cut("The page is full. Read this message by itself.");
        };
        if delivery.is_truncated {
            return message.mark_cut(too_large(self.max_body_bytes));
        }
        let content = source.content();
        (self.keepable_bytes, message.kind) = (rest, Some(content.kind()));
        message.set_body(&content, self.browse.max_body_bytes.unwrap_or(usize::MAX));
    }

    fn is_too_deep(&self) -> bool {
        self.skippable.0 == 0 || self.skippable.1 == 0
    }
}

/// Matches every row, and as little else as it can. It has no upper bound in time, since the broker
/// would then walk the whole queue to find that nothing more matches.
fn narrowing(rows: &[&mut ListedMessage], max_body_bytes: usize) -> Selector {
    let earliest = rows.iter().map(|row| row.timestamp).min().unwrap_or(0);
    let mut kinds = vec![format!("({})", Selector::readable_up_to(max_body_bytes))];
    kinds.extend(rows.iter().filter(|row| row.is_large && is_amqp(row)).filter_map(|row| {
        match &row.message.user_id {
            Some(id) => Some(format!("AMQUserID = {}", Selector::literal(id))),
            None => (row.timestamp > 0).then(|| format!("AMQTimestamp = {}", row.timestamp)),
        }
    }));
    Selector::own(format!("AMQTimestamp >= {earliest} AND ({})", kinds.join(" OR ")))
}

fn is_amqp(row: &ListedMessage) -> bool {
    row.message.protocol.as_deref() == Some("AMQP")
}

fn too_large(max_body_bytes: usize) -> String {
    format!("It is over {}. Raise messages.max-body-megabytes to read it.", size(max_body_bytes as i64))
}
