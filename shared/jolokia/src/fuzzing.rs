//! Takes bytes from a broker through the reply parser, and then through the readers of its entries.

use std::hint::black_box;

use brokerdeck_model::message::MessageState;
use chrono_tz::Tz;
use serde_json::json;

use crate::client_rows::Rows;
use crate::listing::{ListedQueue, Listing};
use crate::message_row::BrowseRow;
use crate::reply::{Attributes, Entry, Reply};
use crate::{ha, held, java_date, queue, reserved, routing, survey};

/// Gives how many readers took it. It is the entry point of the fuzz target and of the property tests.
#[doc(hidden)]
pub fn read_every_way(body: &[u8]) -> usize {
    let text = String::from_utf8_lossy(body);
    black_box(java_date::parse(&text, Some(Tz::Europe__Berlin)));
    // A fuzzer would seldom keep an envelope whole, and never JSON inside a string.
    let as_value = [br#"[{"status":200,"value":"#, body, b"}]"].concat();
    let as_string = json!([{"status": 200, "value": text}]).to_string();
    let entries =
        [body, &as_value, as_string.as_bytes()].into_iter().flat_map(|body| match Reply::parse(body, 1) {
            Ok(Reply::Entries(entries)) => entries,
            _ => Vec::new(),
        });
    entries.map(|entry| read_entry(&entry)).sum()
}

fn read_entry(entry: &Entry) -> usize {
    if let Ok(attributes) = entry.value::<Attributes>() {
        black_box((ha::started_at(&attributes), ha::gauges(&attributes), survey::room(&attributes, entry)));
    }
    black_box((ha::members(entry), ha::process(entry)));
    let clients = Rows::new(entry, Some(entry));
    let listed = |listing: Listing| Vec::from_iter(listing.data.into_iter().map(ListedQueue::into_reading));
    let browsed =
        |rows: Vec<BrowseRow>| Vec::from_iter(rows.into_iter().map(|row| row.into_listed(Some(256)).mark()));
    let scheduled = |rows: Vec<held::Fields>| {
        Vec::from_iter(rows.into_iter().map(|row| held::listed(row, MessageState::Scheduled, None)))
    };
    let taken = [
        entry.embedded().map(listed).is_ok(),
        entry.value().map(browsed).is_ok(),
        entry.value().map(scheduled).is_ok(),
        queue::found(entry).is_ok(),
        survey::settings(entry).is_ok(),
        routing::diverts(entry).is_ok(),
        reserved::grants(entry, "send").is_ok(),
        clients.connections(entry).is_ok(),
        clients.consumers(entry).is_ok(),
        clients.producers(entry).is_ok(),
    ];
    taken.into_iter().filter(|is_taken| *is_taken).count()
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;
    use proptest::sample::{Index, select};
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// Values from a real broker's replies, one to a line. The fuzzer starts from them too.
    static SEEDS: LazyLock<Vec<&str>> =
        LazyLock::new(|| include_str!("../fuzz/seeds.jsonl").lines().collect());
    const EXTREMES: [&str; 6] =
        ["9223372036854775807", "-9223372036854775808", "1e999", "-1", "null", "\\ud800"];

    #[test]
    fn every_seed_reaches_a_reader() {
        assert!(SEEDS.iter().all(|seed| read_every_way(seed.as_bytes()) > 0));
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(8778), failure_persistence: None, ..Config::default() })]
        #[test]
        fn an_extreme_in_place_of_a_number_is_read_or_refused(seed in select(&SEEDS[..]), place: Index, extreme in select(&EXTREMES[..])) {
            let numbers = Vec::from_iter(seed.match_indices(|sign: char| sign.is_ascii_digit()).map(|(start, _)| start));
            prop_assume!(!numbers.is_empty());
            let (head, tail) = seed.split_at(*place.get(&numbers));
            let is_digit = |sign: char| sign.is_ascii_digit();
            let changed = [head.trim_end_matches(is_digit), extreme, tail.trim_start_matches(is_digit)].concat();
            prop_assert!(read_every_way(changed.as_bytes()) <= read_every_way(seed.as_bytes()));
        }
    }
}
