//! Looks for overdue requests on the brokers, to tell those that were consumed from those that never were.
//!
//! Only a request that is shown to be nowhere counts as consumed. Where looking would cost too much, that is a doubt.

use std::collections::BTreeSet;

use brokerdeck_jolokia::BrokerClient;
use brokerdeck_model::change::hazard::{FoundAddress, FoundQueue};
use brokerdeck_model::fault::Result;
use brokerdeck_model::message::{Selector, Tally};
use brokerdeck_model::text::count;
use brokerdeck_model::topology::Site;
use brokerdeck_model::trace::{Leg, Outlook, TracedFlow, Trail};

use crate::cluster::OwnedCluster;

const FORWARDING_QUEUES: &str = "$.artemis.internal.";
/// A backlog of more than this is reason enough for a timeout.
const MAX_BACKLOG: i64 = 2000;
const MAX_FAILED_DEPTH: i64 = 20_000;
const MAX_REPLY_QUEUES: usize = 50;

struct Finder<'a> {
    client: &'a BrokerClient,
    node_name: &'a str,
    /// Matches every request that is looked for.
    selector: Option<&'a Selector>,
    trail: &'a mut Trail,
}

pub(super) async fn follow(
    cluster: &OwnedCluster,
    sites: &[Site],
    outlook: &Outlook,
    flows: &[TracedFlow],
) -> Trail {
    let mut trail = Trail::default();
    for site in sites {
        // A queue that cannot be read proves nothing, so its flows stay unknown.
        trail
            .untouched_queues
            .extend(untouched_queues(cluster, site, outlook, flows).await.unwrap_or_default());
    }
    let is_visible = |flow: &&TracedFlow| {
        outlook.blindness(flow).is_none()
            || flow.temporary_queue().is_some_and(|queue| trail.untouched_queues.contains(queue))
    };
    let requests = Vec::from_iter(flows.iter().filter(is_visible).filter_map(|flow| flow.request.as_ref()));
    if requests.is_empty() {
        return trail;
    }
    let addresses =
        Vec::from_iter(BTreeSet::from_iter(requests.iter().map(|request| request.address.as_str())));
    let selector = sent_between(&requests);
    for site in sites {
        let looking = async {
            let client = &cluster.broker_at(site)?.client;
            Finder { client, node_name: &site.node_name, selector: selector.as_ref(), trail: &mut trail }
                .search(&addresses)
                .await
        };
        if let Err(fault) = looking.await {
            trail.doubt.get_or_insert(format!(
                "The request could not be looked for on {}: {}",
                site.node_name, fault.detail
            ));
        }
    }
    trail
}

async fn untouched_queues(
    cluster: &OwnedCluster,
    site: &Site,
    outlook: &Outlook,
    flows: &[TracedFlow],
) -> Result<Vec<String>> {
    let is_here = |flow: &&TracedFlow| flow.request.as_ref().is_some_and(|request| request.node == site.node);
    let unseen = flows
        .iter()
        .filter(is_here)
        .filter(|flow| !flow.reply_queue_removed && outlook.blindness(flow).is_some());
    let names = Vec::from_iter(
        BTreeSet::from_iter(unseen.filter_map(TracedFlow::temporary_queue))
            .into_iter()
            .take(MAX_REPLY_QUEUES),
    );
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let queues = cluster.broker_at(site)?.client.find_queues(&names).await?;
    // Any other queue may have had its counters reset by a restart.
    let untouched = queues
        .into_iter()
        .filter(|queue| queue.properties.reading.temporary && queue.properties.reading.messages_added == 0);
    Ok(untouched.map(|queue| queue.key.name).collect())
}

fn sent_between(requests: &[&Leg]) -> Option<Selector> {
    let times = requests
        .iter()
        .map(|request| Some(request.sent_at?.timestamp_millis()))
        .collect::<Option<BTreeSet<_>>>()?;
    Some(Selector::own(format!("AMQTimestamp BETWEEN {} AND {}", times.first()?, times.last()?)))
}

impl Finder<'_> {
    /// It goes the way that messages go, so that one which moves meanwhile is not missed.
    async fn search(&mut self, addresses: &[&str]) -> Result<()> {
        let node = self.node_name;
        if self
            .client
            .queues_under(FORWARDING_QUEUES)
            .await?
            .iter()
            .any(|queue| Tally::of(&queue.properties.reading).ready > 0)
        {
            self.trail.doubt.get_or_insert(format!(
                "It may be among the messages that {node} has yet to forward to another node."
            ));
        }
        let survey = self.client.survey(addresses).await?;
        for address in addresses.iter().map(|name| survey.address(name)) {
            for queue in &address.queues {
                self.search_backlog(address, queue).await?;
                self.search_exits(queue).await?;
            }
        }
        Ok(())
    }

    async fn search_backlog(&mut self, address: &FoundAddress, queue: &FoundQueue) -> Result<()> {
        let (tally, place) =
            (Tally::of(&queue.properties.reading), format!("{} on {}", queue.key.name, self.node_name));
        let idle = if queue.properties.reading.consumer_count == 0 { ", which has no consumer" } else { "" };
        if queue.properties.reading.message_count > MAX_BACKLOG {
            let backlog = count(queue.properties.reading.message_count, "message");
            self.trail.doubt.get_or_insert(format!("It may be among the {backlog} in {place}{idle}."));
            return Ok(());
        }
        if tally.ready > 0 {
            self.note_ready(address, queue, &format!("The request was still waiting in {place}{idle}."))
                .await?;
        }
        if queue.properties.reading.message_count > 0 {
            let held = self.client.in_flight(&queue.key).await?.into_iter();
            self.trail.found.extend(held.map(|row| {
                (row.message, format!("A consumer of {place} held the request, and had not acknowledged it."))
            }));
        }
        if tally.scheduled > 0 {
            let held = self.client.scheduled(&queue.key).await?.into_iter();
            self.trail.found.extend(held.map(|row| {
                (row.message, format!("The request was scheduled, or waiting to be redelivered, in {place}."))
            }));
        }
        Ok(())
    }

    async fn search_exits(&mut self, queue: &FoundQueue) -> Result<()> {
        let (properties, name) = (&queue.properties, &queue.key.name);
        if properties.reading.messages_killed > 0
            && !self.search_exit(properties.dead_letter_address.as_deref(), "was dead-lettered to").await?
        {
            self.trail.doubt.get_or_insert(format!(
                "{name} has given up on messages that cannot be looked for, and it may be one."
            ));
        }
        if properties.reading.messages_expired > 0
            && !self.search_exit(properties.expiry_address.as_deref(), "expired, and is in").await?
        {
            self.trail.expiry_doubt.get_or_insert(format!("It may have expired in {name}."));
        }
        Ok(())
    }

    /// Gives whether all that went to the address could be looked at.
    async fn search_exit(&mut self, address: Option<&str>, verb: &str) -> Result<bool> {
        let Some(name) = address else { return Ok(false) };
        let survey = self.client.survey(&[name]).await?;
        let address = survey.address(name);
        let mut is_whole = !address.queues.is_empty();
        for queue in address.queues.iter().filter(|queue| queue.properties.reading.messages_added > 0) {
            let reading = &queue.properties.reading;
            is_whole &= reading.consumer_count == 0
                && reading.message_count <= MAX_FAILED_DEPTH
                && self
                    .note_ready(
                        address,
                        queue,
                        &format!("The request {verb} {} on {}.", queue.key.name, self.node_name),
                    )
                    .await?;
        }
        Ok(is_whole)
    }

    /// Gives whether that was all of them.
    async fn note_ready(
        &mut self,
        address: &FoundAddress,
        queue: &FoundQueue,
        meaning: &str,
    ) -> Result<bool> {
        let matches = self.client.matches(queue, &address.settings, self.selector);
        let scan = matches
            .scan(MAX_BACKLOG as usize, usize::MAX, |_, row| Some((row.message, meaning.to_owned())))
            .await?;
        self.trail.found.extend(scan.found);
        Ok(!scan.has_more)
    }
}
