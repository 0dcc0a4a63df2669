//! Stored broker events: searched, or followed by id from any API node.

use std::collections::VecDeque;

use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::event::{BrokerEvent, EventPage, EventQuery, NodeEvents};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::page::{Page, cursor, parse_cursor, parse_limit};
use brokerdeck_model::topology::{Site, Topology, is_monitored, serving_brokers};
use chrono::Utc;

use super::{OpContext, Services};

/// Bounds the time of a search that matches little.
const MAX_SEARCHED: i64 = 100_000;
const MAX_REPLAYED: i64 = 500;
/// A stream that falls further behind than this skips ahead, and says so.
const MAX_LAG: i64 = 20_000;

pub(crate) enum Tailed {
    Event(Box<BrokerEvent>),
    /// `count` events, up to and including `last_id`, will not be sent.
    Missed {
        count: i64,
        last_id: i64,
    },
}

/// One stream's place in a cluster's events.
pub(crate) struct EventTail {
    cluster: ClusterId,
    read_id: i64,
    max_lag: i64,
    ready: VecDeque<Tailed>,
    pub may_have_more: bool,
}

impl Services {
    pub async fn event_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        mut query: EventQuery,
    ) -> Result<EventPage> {
        let facts = self.cluster_facts(context, cluster).await?;
        let (topology, serving) = (Topology::assemble(&facts, Utc::now()), serving_brokers(&facts.brokers));
        if let Some(name) = query.node.as_deref().map(str::trim).filter(|name| !name.is_empty()) {
            let node = topology.nodes.iter().find(|node| node.id == name || node.name == name);
            query.node = Some(node.ok_or_else(|| Fault::missing(&format!("node {name}")))?.id.clone());
        }
        let (limit, (log, first_id)) = (parse_limit(query.limit)?, self.store.event_log(cluster).await?);
        let end = parse_cursor::<i64>(query.cursor.as_deref())?
            .map_or(log.last_id + 1, |before| before.clamp(0, log.last_id + 1));
        let start = (end - MAX_SEARCHED).max(first_id);
        let page = Page::cut(
            self.store.event_search(cluster, &query, start..end, limit + 1).await?,
            limit,
            |event| event.id,
        );
        Ok(EventPage {
            items: page.items,
            next_cursor: page.next_cursor.or_else(|| cursor(&start).filter(|_| start > first_id)),
            log,
            retention_hours: facts.settings.event_retention_hours(),
            nodes: topology
                .sites(&serving, None)
                .unwrap_or_default()
                .into_iter()
                .map(|site| node_events(site, &facts))
                .collect(),
        })
    }

    /// Starts after `last_id`, or without one, at the next event.
    pub async fn event_tail(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        last_id: Option<i64>,
    ) -> Result<EventTail> {
        self.cluster_record(context, cluster).await?;
        let latest = self.store.event_log(cluster).await?.0.last_id;
        let read_id = last_id.map_or(latest, |id| id.clamp(0, latest));
        Ok(EventTail { cluster, read_id, max_lag: MAX_REPLAYED, ready: VecDeque::new(), may_have_more: true })
    }
}

impl EventTail {
    /// The id that a client which has been sent everything can resume from.
    pub fn place(&self) -> Option<i64> {
        self.ready.is_empty().then_some(self.read_id)
    }

    pub async fn next(&mut self, services: &Services) -> Result<Option<Tailed>> {
        if self.ready.is_empty() && self.may_have_more {
            let latest = services.store.event_log(self.cluster).await?;
            let start = (self.read_id + 1).max(latest.0.last_id + 1 - self.max_lag).max(latest.1);
            let end = (start + MAX_REPLAYED).min(latest.0.last_id + 1);
            let events = services.store.event_range(self.cluster, start..end).await?;
            // The oldest may have expired between the two reads.
            let skipped_id = events.first().map_or(end, |event| event.id) - 1;
            if skipped_id > self.read_id {
                self.ready
                    .push_back(Tailed::Missed { count: skipped_id - self.read_id, last_id: skipped_id });
            }
            self.ready.extend(events.into_iter().map(|event| Tailed::Event(event.into())));
            (self.read_id, self.max_lag, self.may_have_more) = (end - 1, MAX_LAG, end <= latest.0.last_id);
        }
        Ok(self.ready.pop_front())
    }
}

fn node_events(site: Site, facts: &ClusterFacts) -> NodeEvents {
    let subscription = site.broker.and_then(|id| {
        if !is_monitored(facts, Utc::now()) {
            return Err(Fault::new(ErrorCode::WorkerUnavailable, "No worker is watching this cluster."));
        }
        let subscription = facts
            .brokers
            .iter()
            .find(|broker| broker.id == id)
            .and_then(|broker| broker.subscription.clone());
        subscription.map(|subscription| subscription.fault.map_or(Ok(subscription.since), Err)).transpose()
    });
    NodeEvents {
        node: site.node,
        node_name: site.node_name,
        listening_since: subscription.clone().ok().flatten(),
        fault: subscription.err(),
    }
}
