//! Reads, installs and removes taps.
//!
//! The divert is made last and removed first, so that no copy ever goes to an address without its limits. The address is
//! made first and removed last, since settings cannot be listed and it is what shows that they may be there.

use std::collections::BTreeSet;

use brokerdeck_model::capture::{
    AddressPatterns, Instance, MAX_ATTEMPTS, NodeSurvey, RingReading, Source, TapName, TapReading, TapSetup,
};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::message::Selector;
use chrono::Utc;
use serde_json::{Value, json};

use crate::client::BrokerClient;
use crate::limiter::Priority;
use crate::reply::{Attributes, Entry};
use crate::request::Request;
use crate::reserved::{OwnSettings, grants, read_roles, stated};
use crate::survey::{self, StatedSettings};
use crate::{faults, object_name, routing};

/// In this order, traffic during the read makes a loss look smaller and never larger.
const RING: [&str; 8] = [
    "Name",
    "ID",
    "MessagesAdded",
    "MessageCount",
    "ScheduledCount",
    "MessagesAcknowledged",
    "MessagesExpired",
    "MessagesKilled",
];
const ADDRESS: [&str; 6] =
    ["Address", "Temporary", "Internal", "AllQueueNames", "RoutedMessageCount", "UnRoutedMessageCount"];
/// A wildcard that covers our prefix starts with one of these. So do our own addresses.
const NEAR_PREFIX: [&str; 3] = ["#", "*", "brokerdeck."];

impl BrokerClient {
    /// Our taps, the addresses that the patterns may match, and the settings of those that are `tapped`, in one POST.
    /// With the id of the node that answered.
    pub async fn survey_taps(
        &self,
        instance: &Instance,
        patterns: &[AddressPatterns],
        tapped: &[&str],
    ) -> Result<(String, NodeSurvey)> {
        let broker = self.mbean(Priority::Scrape).await?;
        let addresses = |parts: &[&str]| Request::read(object_name::addresses_like(&broker, parts), &ADDRESS);
        let wanted = patterns.iter().flat_map(AddressPatterns::iter).map(literal_parts);
        let mut requests = Vec::from_iter(
            NEAR_PREFIX.iter().map(|start| vec![*start, ""]).chain(wanted).map(|parts| addresses(&parts)),
        );
        requests.extend([
            Request::read(object_name::queues_under(&broker, &instance.tap_prefix()), &RING),
            routing::read_diverts(&broker, None),
        ]);
        requests.extend(survey::read_room(&broker));
        let listed = requests.len();
        requests.extend(tapped.iter().map(|address| survey::read_settings(&broker, address)));
        let asked_at = Utc::now();
        let (run, entries) = self.call_while_active(Priority::Scrape, &broker, requests).await?;
        let Some(([addresses @ .., rings, diverts, room, memory], settings)) =
            entries.split_at_checked(listed)
        else {
            return Err(faults::incomplete());
        };
        let room = survey::room(&room.value()?, memory);
        let mut survey = NodeSurvey {
            asked_at,
            answered_at: Utc::now(),
            broker_time: run.time,
            memory_limit: room.limit_bytes.or(room.heap_bytes.map(|bytes| bytes / 2)),
            diverts: routing::diverts(diverts)?,
            ..NodeSurvey::default()
        };
        for entry in addresses {
            for (source, has_queue, routed, unrouted) in entry.rows(address)? {
                if let Some(name) = instance.tap_of(&source.address) {
                    survey.taps.insert(
                        name,
                        TapReading { has_address: true, routed, unrouted, ..TapReading::default() },
                    );
                } else if has_queue && source.address.contains(['#', '*']) {
                    survey.wildcards.push(source.address);
                } else {
                    survey.sources.push(source);
                }
            }
        }
        for (address, settings) in tapped.iter().zip(settings) {
            survey
                .unsafe_sources
                .extend(hazard(address, settings)?.map(|fault| ((*address).to_owned(), fault)));
        }
        survey.sources.sort();
        survey.sources.dedup_by(|one, other| one.address == other.address);
        for (name, ring) in rings.rows(ring)? {
            if let Some(name) = instance.tap_of(&name) {
                survey.taps.entry(name).or_default().ring = Some(ring);
            }
        }
        for divert in &survey.diverts {
            if let Some(name) = instance.tap_of(&divert.name) {
                survey.taps.entry(name).or_default().source = Some(divert.address.clone());
            }
        }
        Ok((run.node_id, survey))
    }

    /// Fails for an address on which a divert could cost a message.
    pub async fn check_sources(&self, addresses: &[&str]) -> Result<()> {
        let broker = self.broker().await?;
        let entries = self
            .inspect_many(addresses.iter().map(|name| survey::read_settings(&broker, name)).collect())
            .await?;
        addresses.iter().zip(&entries).try_for_each(|(address, settings)| check_source(address, settings))
    }

    /// Has the broker parse a selector, which it does only for a queue.
    pub async fn check_filter(&self, selector: &Selector) -> Result<()> {
        let names = self.queue_names().await?;
        let queues = self.find_queues(&Vec::from_iter(names.iter().take(3).map(String::as_str))).await?;
        match queues.first() {
            Some(queue) => self.check_selector(&queue.key, selector).await,
            None => Ok(()),
        }
    }

    /// Makes whatever is missing of a tap but its divert, and reads its limits back.
    pub async fn prepare_tap(&self, setup: &TapSetup<'_>, reading: &TapReading) -> Result<()> {
        let (broker, name) = (self.broker().await?, setup.name.as_str());
        let [source, senders] = self
            .inspect([survey::read_settings(&broker, setup.source), read_roles(&broker, setup.source)])
            .await?;
        check_source(setup.source, &source)?;
        let readers = BTreeSet::from_iter(Some(setup.role.to_owned()).filter(|role| !role.is_empty()));
        // Should the address ever be missing, the broker makes it again in the name of whoever is sending.
        let own = OwnSettings {
            name,
            address: limits(setup),
            consumers: readers.clone(),
            browsers: readers,
            creators: grants(&senders, "send")?,
        };
        if !reading.has_address {
            self.configure(
                "createAddress(java.lang.String,java.lang.String)",
                [name.into(), "MULTICAST".into()],
            )
            .await?;
        }
        self.ensure_settings(&own).await?;
        if reading.ring.is_some() {
            return Ok(());
        }
        let queue = json!({
            "name": name, "address": name, "routing-type": "MULTICAST", "ring-size": setup.definition.ring_size,
            "max-consumers": 1, "group-buckets": 0, "durable": false, "last-value": false, "non-destructive": false,
            "purge-on-no-consumers": false, "auto-delete": false, "consumers-before-dispatch": 0, "enabled": true,
        });
        self.configure("createQueue(java.lang.String)", [queue.to_string().into()]).await
    }

    pub async fn start_copying(&self, setup: &TapSetup<'_>) -> Result<()> {
        // A routing name that a queue had too would take that queue's messages. An anycast copy with no queue would throw.
        let (name, filter) = (setup.name.divert(), setup.selector().to_string());
        self.configure(
            crate::lifecycle::CREATE_DIVERT,
            [
                json!(name),
                json!(name),
                json!(setup.source),
                json!(setup.name.as_str()),
                json!(false),
                json!(filter),
                Value::Null,
                json!("MULTICAST"),
            ],
        )
        .await
    }

    pub async fn stop_copying(&self, name: &TapName) -> Result<()> {
        self.delete_divert(&name.divert()).await?;
        if self.diverts().await?.iter().any(|divert| divert.name == name.divert()) {
            return Err(Fault::new(
                ErrorCode::BrokerError,
                "The broker accepted the removal of a tap's divert, but still has it.",
            ));
        }
        Ok(())
    }

    pub async fn remove_tap(&self, name: &TapName, reading: &TapReading) -> Result<()> {
        if reading.source.is_some() {
            self.stop_copying(name).await?;
        }
        if reading.ring.is_some() {
            self.delete_queue(name.as_str(), true).await?;
        }
        self.remove_settings(name.as_str()).await?;
        if reading.has_address { self.delete_address(name.as_str()).await } else { Ok(()) }
    }
}

/// Whatever is left out would come from wider matches.
fn limits(setup: &TapSetup) -> Value {
    let definition = setup.definition;
    stated(json!({
        "addressFullMessagePolicy": "DROP", "diskFullMessagePolicy": "DROP",
        "maxSizeBytes": definition.ring_bytes, "pageSizeBytes": definition.ring_bytes / 2,
        "maxExpiryDelay": u64::from(definition.ring_seconds) * 1000, "noExpiry": false,
        "maxDeliveryAttempts": MAX_ATTEMPTS,
        "autoCreateAddresses": true,
    }))
}

fn check_source(address: &str, settings: &Entry) -> Result<()> {
    hazard(address, settings)?.map_or(Ok(()), Err)
}

fn hazard(address: &str, settings: &Entry) -> Result<Option<Fault>> {
    let keeps_unrouted = settings.embedded::<StatedSettings>()?.send_to_dla_on_no_route == Some(true);
    Ok(keeps_unrouted.then(|| {
        Fault::unsafe_change(format!(
            "{address} has send-to-dla-on-no-route. A divert counts as a route, so with a tap it would drop what it now dead-letters."
        ))
        .advise("Leave it out of the pattern.")
    }))
}

/// What every address that the pattern matches has in it, in order.
fn literal_parts(pattern: &str) -> Vec<&str> {
    let parts = pattern.split(['*', '#']);
    if pattern.contains(['*', '#']) {
        parts.map(|part| part.trim_matches('.')).collect()
    } else {
        vec![pattern]
    }
}

fn address(address: &Attributes) -> Result<(Source, bool, i64, i64)> {
    let has_queue = !address.require("AllQueueNames", Attributes::parsed::<Vec<String>>)?.is_empty();
    let is_lasting = address.flag("Temporary") != Some(true) && address.flag("Internal") != Some(true);
    let source = Source {
        address: address.require("Address", Attributes::setting)?,
        is_tappable: has_queue && is_lasting,
    };
    let count = |name| address.require(name, Attributes::count);
    Ok((source, has_queue, count("RoutedMessageCount")?, count("UnRoutedMessageCount")?))
}

fn ring(queue: &Attributes) -> Result<(String, RingReading)> {
    let count = |name| queue.require(name, Attributes::count);
    let reading = RingReading {
        id: queue.require("ID", Attributes::parsed)?,
        added: count("MessagesAdded")?,
        held: count("MessageCount")?,
        scheduled: count("ScheduledCount")?,
        acknowledged: count("MessagesAcknowledged")?,
        expired: count("MessagesExpired")?,
        killed: count("MessagesKilled")?,
    };
    Ok((queue.require("Name", Attributes::setting)?, reading))
}
