//! The one POST of a flow sample, and that of a client sample. Each listing is one capped page.

use brokerdeck_model::client::OpenOnNode;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::flow::{
    Bridge, Counter, EdgeKind, Exit, FlowReading, Link, NotedQueue, Routes, STORE_AND_FORWARD,
};
use brokerdeck_model::live::Listed;
use brokerdeck_model::queue::QueueKey;
use brokerdeck_model::sampling::{Sampler, Truncation};
use serde::de::IgnoredAny;

use crate::client::BrokerClient;
use crate::client_rows::Rows;
use crate::clients::{CONNECTIONS, CONSUMERS, PRODUCERS, SESSIONS, read_zone};
use crate::limiter::Priority;
use crate::listing::{ListedQueue, Listing, deepest_where, first_of};
use crate::reply::{Attributes, Entry};
use crate::request::Request;
use crate::scrape::BrokerRun;
use crate::{faults, object_name, routing};

/// A connection often has several sessions, consumers or producers.
const ROWS_PER_CONNECTION: usize = 4;

#[derive(Debug)]
pub struct Sampled<T> {
    pub run: BrokerRun,
    pub found: T,
    pub gaps: Gaps,
}

/// What a sample lacks.
#[derive(Debug, Default)]
pub struct Gaps {
    pub truncated: Vec<Truncation>,
    pub fault: Option<Fault>,
}

impl Gaps {
    fn capped<T>(&mut self, listing: &str, limit: usize, Listed { rows, total }: Listed<T>) -> Vec<T> {
        // Below the cap, a count above the rows only means that a client left meanwhile.
        if total > limit {
            self.truncated.push(Truncation {
                listing: listing.into(),
                rows_read: rows.len(),
                rows_total: total,
            });
        }
        rows
    }

    /// For a part that the rest is useful without.
    fn optional<T: Default>(&mut self, part: &str, result: Result<T>) -> T {
        result.unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault.about(format_args!("Its {part} are missing")));
            T::default()
        })
    }

    fn queues(&mut self, listing: &str, limit: usize, entry: &Entry) -> Vec<ListedQueue> {
        let listed = entry
            .embedded()
            .map(|Listing { data, count }| self.capped(listing, limit, Listed { rows: data, total: count }));
        self.optional(listing, listed)
    }
}

impl BrokerClient {
    /// `with_exits` are the queues whose dead-letter and expiry addresses are wanted.
    pub async fn sample_flow(&self, with_exits: &[QueueKey]) -> Result<Sampled<FlowReading>> {
        let (broker, limit) =
            (self.mbean(Priority::Scrape).await?, self.settings().sample_rows(Sampler::Flow));
        let bridge =
            ["Name", "QueueName", "ForwardingAddress", "FilterString", "MessagesAcknowledged", "Connected"];
        let exit = ["DeadLetterAddress", "ExpiryAddress", "MessagesKilled", "MessagesExpired"];
        let requests = || {
            let fixed = [
                first_of(&broker, PRODUCERS, None, limit),
                first_of(&broker, CONSUMERS, None, limit),
                routing::read_diverts(&broker, None),
                Request::read(object_name::every_bridge(&broker), &bridge),
                deepest_where(&broker, ["name", "CONTAINS", STORE_AND_FORWARD], limit),
                deepest_where(&broker, ["temporary", "EQUALS", "true"], limit),
                deepest_where(&broker, ["filter", "NOT_EQUALS", ""], limit),
                // Before 2.38 that fails, and this finds most of them.
                deepest_where(&broker, ["filter", "CONTAINS", "="], limit),
            ];
            let exits = with_exits.iter().map(|key| Request::read(object_name::queue(&broker, key), &exit));
            fixed.into_iter().chain(exits).collect()
        };
        let (run, entries) = self.list(&broker, 2, requests).await?;
        let Some((
            [producers, consumers, diverts, bridges, links, temporary, filtered, most_filtered],
            exits,
        )) = entries.split_first_chunk()
        else {
            return Err(faults::incomplete());
        };

        let (rows, mut gaps) = (Rows::default(), Gaps::default());
        let filtered = if filtered.value::<IgnoredAny>().is_ok() { filtered } else { most_filtered };
        let mut noted = gaps.queues("temporary queues", limit, temporary);
        noted.extend(
            gaps.queues("filtered queues", limit, filtered).into_iter().filter(|queue| !queue.is_temporary()),
        );
        let mut diverts = gaps.optional("diverts", routing::diverts(diverts));
        diverts.retain(|divert| !divert.reserved);
        let bridges = gaps.optional("bridges", bridges.rows(self::bridge));
        let exits =
            with_exits.iter().zip(exits).filter_map(|(key, entry)| Some(exits_of(key, &entry.value().ok()?)));
        let routes = Routes {
            diverts: gaps.capped("diverts", limit, Listed::first(diverts, limit)),
            bridges: gaps.capped("bridges", limit, Listed::first(bridges, limit)),
            links: gaps.queues("cluster links", limit, links).into_iter().map(link).collect(),
            queues: noted.into_iter().map(noted_queue).collect(),
            exits: exits.flatten().collect(),
        };
        let found = FlowReading {
            clock: run.clock(),
            producers: gaps.capped("producers", limit, rows.producers(producers)?),
            consumers: gaps.capped("consumers", limit, rows.consumers(consumers)?),
            routes,
        };
        Ok(Sampled { run, found, gaps })
    }

    pub async fn sample_clients(&self) -> Result<Sampled<OpenOnNode>> {
        let (broker, limit) =
            (self.mbean(Priority::Scrape).await?, self.settings().sample_rows(Sampler::Clients));
        let wider = limit * ROWS_PER_CONNECTION;
        let listings = [(CONNECTIONS, limit), (SESSIONS, wider), (CONSUMERS, wider), (PRODUCERS, wider)];
        let requests = || {
            let listings =
                listings.iter().map(|(operation, limit)| first_of(&broker, operation, None, *limit));
            listings.chain([read_zone()]).collect()
        };
        let (run, entries) = self.list(&broker, listings.len(), requests).await?;
        let [connections, sessions, consumers, producers, zone] = &entries[..] else {
            return Err(faults::incomplete());
        };
        let (rows, mut gaps) = (Rows::new(zone, Some(sessions)), Gaps::default());
        let found = OpenOnNode {
            connections: gaps.capped("connections", limit, rows.connections(connections)?),
            sessions: gaps.capped("sessions", wider, rows.sessions(sessions)?),
            consumers: gaps.capped("consumers", wider, rows.consumers(consumers)?),
            producers: gaps.capped("producers", wider, rows.producers(producers)?),
        };
        Ok(Sampled { run, found, gaps })
    }
}

fn counter(count: i64) -> Counter {
    Counter { count, per_second: None }
}

fn bridge(bridge: &Attributes) -> Result<Bridge> {
    Ok(Bridge {
        name: bridge.require("Name", Attributes::setting)?,
        queue: bridge.require("QueueName", Attributes::setting)?,
        forwarding_address: bridge.setting("ForwardingAddress"),
        filter: bridge.setting("FilterString"),
        is_connected: bridge.flag("Connected"),
        forwarded: counter(bridge.require("MessagesAcknowledged", Attributes::count)?),
    })
}

/// Its consumer is the bridge to the other node, for as long as that is connected.
fn link(queue: ListedQueue) -> Link {
    let (key, reading) = queue.into_reading();
    let (waiting, forwarded) = (reading.message_count, counter(reading.messages_acknowledged));
    Link { queue: key.name, waiting, is_connected: reading.consumer_count > 0, forwarded }
}

fn noted_queue(mut queue: ListedQueue) -> NotedQueue {
    let (filter, (key, reading)) = (queue.take_filter(), queue.into_reading());
    NotedQueue { key, filter, is_temporary: reading.temporary, message_count: reading.message_count }
}

fn exits_of(key: &QueueKey, queue: &Attributes) -> Vec<Exit> {
    let kinds = [
        (EdgeKind::DeadLetter, "MessagesKilled", "DeadLetterAddress"),
        (EdgeKind::Expiry, "MessagesExpired", "ExpiryAddress"),
    ];
    let exit = |(kind, count, address)| {
        let count = queue.count(count).filter(|count| *count > 0 && queue.error(address).is_none())?;
        Some(Exit { queue: key.name.clone(), kind, address: queue.setting(address), left: counter(count) })
    };
    kinds.into_iter().filter_map(exit).collect()
}
