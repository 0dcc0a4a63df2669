//! The two POSTs of a round of evidence. They avoid `listAddresses` and an address's `MessageCount` and `QueueCount`,
//! which take the broker's management lock.

use brokerdeck_model::diagnosis::{
    AddressPolicy, AddressState, BridgeState, BrokerSetup, FullPolicy, Inquiry, MIRROR_QUEUE, NodeEvidence,
    QueueEvidence,
};
use brokerdeck_model::fault::Result;
use brokerdeck_model::text::storable;
use chrono::{TimeDelta, Utc};
use serde::Deserialize;

use crate::client::BrokerClient;
use crate::client_rows::{HELD, Rows};
use crate::clients::CONSUMERS;
use crate::limiter::Priority;
use crate::listing::{first_of, most_by};
use crate::reply::{Attributes, Entry};
use crate::request::Request;
use crate::survey::{StatedSettings, read_settings};
use crate::{faults, object_name};

const MAX_HOLDERS: usize = 250;
const MAX_CONSUMERS_OF_A_QUEUE: usize = 100;
const MAX_BRIDGES: usize = 200;
const DEFAULT_DELIVERY_ATTEMPTS: i64 = 10;

#[derive(Deserialize)]
struct BrokerConnection {
    name: String,
    started: bool,
    connected: Option<bool>,
}

impl BrokerClient {
    pub async fn read_setup(&self) -> Result<BrokerSetup> {
        let broker = self.mbean(Priority::Scrape).await?;
        let requests = vec![
            Request::read(&broker, &["PersistenceEnabled", "SecurityEnabled", "AddressNames"]),
            Request::read(
                format!("{broker},component=cluster-connections,name=*"),
                &["MessageLoadBalancingType", "MaxHops"],
            ),
            Request::read(object_name::every_bridge(&broker), &["Name", "QueueName", "Started", "Connected"]),
            Request::exec(&broker, "listBrokerConnections()", []),
        ];
        let asked_at = Utc::now();
        let (run, entries) = self.call_while_active(Priority::Scrape, &broker, requests).await?;
        let [attributes, cluster, bridges, connections] = &entries[..] else {
            return Err(faults::incomplete());
        };
        let (attributes, taken_at) = (attributes.value::<Attributes>()?, Utc::now());
        let balancing = cluster.rows(|link| {
            Ok((
                link.require("MessageLoadBalancingType", Attributes::text)?,
                link.require("MaxHops", Attributes::count)?,
            ))
        });
        let connections =
            connections.embedded::<Vec<BrokerConnection>>().unwrap_or_default().into_iter().map(|link| {
                BridgeState {
                    queue: storable(&format!("{MIRROR_QUEUE}{}", link.name)),
                    name: storable(&link.name),
                    is_started: link.started,
                    is_connected: link.connected,
                }
            });
        let names: Vec<String> = attributes.require("AddressNames", Attributes::parsed)?;
        Ok(BrokerSetup {
            taken_at,
            started_at: run.started_at,
            up_since: run.up_since(taken_at),
            // It read its clock at some moment of the call, so only what lies outside the call is skew.
            clock_skew: run.time - run.time.clamp(asked_at.min(taken_at), taken_at),
            is_persistent: attributes.flag("PersistenceEnabled"),
            is_secured: attributes.flag("SecurityEnabled"),
            load_balancing: balancing.ok(),
            bridges: bridges
                .rows(bridge)
                .unwrap_or_default()
                .into_iter()
                .chain(connections)
                .take(MAX_BRIDGES)
                .collect(),
            address_names: names.iter().map(|name| storable(name)).collect(),
        })
    }

    /// What has vanished meanwhile, or may not be read, is left out.
    pub async fn read_evidence(&self, setup: BrokerSetup, inquiry: Inquiry) -> Result<NodeEvidence> {
        let broker = self.mbean(Priority::Scrape).await?;
        let Inquiry { queues, addresses, policies, consumers_of, wants_holders } = inquiry;
        let queue = ["FirstMessageAge", "PersistentSize", "RingSize", "LastValue"];
        let address = ["AddressSize", "Paging", "NumberOfPages", "UnRoutedMessageCount"];
        let requests = Vec::from_iter(
            (queues.iter().map(|key| Request::read(object_name::queue(&broker, key), &queue)))
                .chain(
                    addresses
                        .iter()
                        .map(|name| Request::read(object_name::address(&broker, Some(name)), &address)),
                )
                .chain(policies.iter().map(|name| read_settings(&broker, name)))
                .chain(consumers_of.iter().map(|name| {
                    first_of(&broker, CONSUMERS, Some(("queue", name)), MAX_CONSUMERS_OF_A_QUEUE)
                }))
                .chain(
                    HELD.iter()
                        .filter(|_| wants_holders)
                        .map(|field| most_by(&broker, CONSUMERS, field, MAX_HOLDERS)),
                ),
        );
        if requests.is_empty() {
            return Ok(NodeEvidence { setup, ..NodeEvidence::default() });
        }
        let (run, entries) = self.call_while_active(Priority::Scrape, &broker, requests).await?;
        if !brokerdeck_model::broker::is_same_start(run.started_at, setup.started_at) {
            return Err(faults::not_active());
        }
        let (mut entries, rows) = (entries.iter(), Rows::default());
        let whole =
            |entry| rows.consumers(entry).ok().filter(|listed| listed.total <= MAX_CONSUMERS_OF_A_QUEUE);
        Ok(NodeEvidence {
            queues: answers(queues.into_iter().map(|key| key.name), &mut entries, queue_evidence),
            addresses: answers(addresses, &mut entries, address_state),
            policies: answers(policies, &mut entries, |entry| entry.embedded().ok().map(policy)),
            consumers: answers(consumers_of, &mut entries, |entry| Some(whole(entry)?.rows)),
            holders: entries
                .filter_map(|entry| rows.consumers(entry).ok())
                .flat_map(|listed| listed.rows)
                .collect(),
            setup,
        })
    }
}

/// Takes one entry for each name.
fn answers<'a, T, C: FromIterator<(String, T)>>(
    names: impl IntoIterator<Item = String>,
    entries: &mut impl Iterator<Item = &'a Entry>,
    read: impl Fn(&'a Entry) -> Option<T>,
) -> C {
    names.into_iter().zip(entries).filter_map(|(name, entry)| Some((name, read(entry)?))).collect()
}

fn bridge(bridge: &Attributes) -> Result<BridgeState> {
    Ok(BridgeState {
        name: bridge.require("Name", Attributes::setting)?,
        queue: bridge.require("QueueName", Attributes::setting)?,
        is_started: bridge.require("Started", Attributes::flag)?,
        is_connected: bridge.flag("Connected"),
    })
}

fn queue_evidence(entry: &Entry) -> Option<QueueEvidence> {
    let queue: Attributes = entry.value().ok()?;
    // A message with no timestamp reads as being as old as the epoch.
    let age = queue
        .count("FirstMessageAge")
        .and_then(TimeDelta::try_milliseconds)
        .filter(|age| (0..3650).contains(&age.num_days()));
    Some(QueueEvidence {
        oldest_age: age,
        size_bytes: queue.count("PersistentSize"),
        is_bounded: queue.count("RingSize").is_some_and(|size| size >= 0)
            || queue.flag("LastValue") == Some(true),
    })
}

fn address_state(entry: &Entry) -> Option<AddressState> {
    let address: Attributes = entry.value().ok()?;
    Some(AddressState {
        size_bytes: address.count("AddressSize")?,
        is_paging: address.flag("Paging")?,
        page_count: address.count("NumberOfPages")?,
        unrouted_count: address.count("UnRoutedMessageCount")?,
    })
}

fn policy(stated: StatedSettings) -> AddressPolicy {
    let when_full = |policy: &Option<String>| match policy.as_deref()? {
        "BLOCK" => Some(FullPolicy::Block),
        "FAIL" => Some(FullPolicy::Fail),
        "DROP" => Some(FullPolicy::Drop),
        _ => None,
    };
    let limit = |limit: Option<i64>| limit.filter(|limit| *limit >= 0);
    let named = |name: &Option<String>| name.as_deref().filter(|name| !name.is_empty()).map(storable);
    AddressPolicy {
        when_full: when_full(&stated.address_full_message_policy).unwrap_or_default(),
        max_bytes: limit(stated.max_size_bytes),
        max_messages: limit(stated.max_size_messages),
        when_pages_full: when_full(&stated.page_full_message_policy),
        page_limit_bytes: limit(stated.page_limit_bytes),
        page_limit_messages: limit(stated.page_limit_messages),
        page_bytes: stated.page_bytes(),
        dead_letter_address: named(&stated.dead_letter_address),
        creates_dead_letter_queues: stated.auto_create_dead_letter_resources == Some(true),
        expiry_address: named(&stated.expiry_address),
        creates_expiry_queues: stated.auto_create_expiry_resources == Some(true),
        dead_letters_unrouted: stated.send_to_dla_on_no_route == Some(true),
        max_delivery_attempts: limit(stated.max_delivery_attempts.or(Some(DEFAULT_DELIVERY_ATTEMPTS))),
        redistribution_delay_ms: limit(stated.redistribution_delay),
    }
}
