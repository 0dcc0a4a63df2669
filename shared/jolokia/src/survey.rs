//! What must be known of queues, their addresses and their broker before any is read or changed.

use std::collections::BTreeMap;

use brokerdeck_model::change::hazard::{AddressSettings, FoundAddress, FoundQueue, Room};
use brokerdeck_model::fault::Result;
use brokerdeck_model::queue::QueueKey;
use serde::Deserialize;

use crate::client::BrokerClient;
use crate::limiter::Priority;
use crate::reply::{Attributes, Entry};
use crate::request::Request;
use crate::scrape::BrokerRun;
use crate::{ha, object_name, queue, routing};

const DEFAULT_PAGE_BYTES: i64 = 10 << 20;
const DEFAULT_PREVIEW_LIMIT: i64 = 256;
const ADDRESS: [&str; 5] = ["AllQueueNames", "RoutingTypes", "AddressSize", "Paging", "NumberOfPages"];

/// Some addresses with all their queues, and the room on their broker.
#[derive(Debug)]
pub struct Survey {
    addresses: BTreeMap<String, FoundAddress>,
    /// Stands for an address that was not asked for.
    absent: FoundAddress,
    pub room: Room,
    pub run: BrokerRun,
}

impl Survey {
    pub fn address(&self, name: &str) -> &FoundAddress {
        self.addresses.get(name).unwrap_or(&self.absent)
    }

    pub fn queue(&self, key: &QueueKey) -> Option<&FoundQueue> {
        self.address(&key.address).queues.iter().find(|queue| queue.key == *key)
    }
}

/// The broker leaves out what is not set.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StatedSettings {
    pub address_full_message_policy: Option<String>,
    pub page_full_message_policy: Option<String>,
    pub max_size_bytes: Option<i64>,
    pub max_size_messages: Option<i64>,
    pub page_size_bytes: Option<i64>,
    pub page_limit_bytes: Option<i64>,
    pub page_limit_messages: Option<i64>,
    #[serde(alias = "DLA")]
    pub dead_letter_address: Option<String>,
    pub expiry_address: Option<String>,
    pub auto_create_dead_letter_resources: Option<bool>,
    pub auto_create_expiry_resources: Option<bool>,
    pub management_message_attribute_size_limit: Option<i64>,
    #[serde(rename = "sendToDLAOnNoRoute")]
    pub send_to_dla_on_no_route: Option<bool>,
    pub max_delivery_attempts: Option<i64>,
    pub redistribution_delay: Option<i64>,
}

impl StatedSettings {
    pub fn page_bytes(&self) -> i64 {
        self.page_size_bytes.filter(|bytes| *bytes > 0).unwrap_or(DEFAULT_PAGE_BYTES)
    }
}

impl BrokerClient {
    pub async fn find_queue(&self, name: &str) -> Result<Option<FoundQueue>> {
        Ok(self.find_queues(&[name]).await?.pop())
    }

    /// Those of them that exist.
    pub async fn find_queues(&self, names: &[&str]) -> Result<Vec<FoundQueue>> {
        let broker = self.broker().await?;
        let requests = names.iter().map(|name| queue::read_matching(object_name::queue_named(&broker, name)));
        let entries = self.inspect_many(requests.collect()).await?;
        Ok(entries.iter().map(queue::found).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Those whose address starts with this.
    pub async fn queues_under(&self, address_prefix: &str) -> Result<Vec<FoundQueue>> {
        let [entry] = self
            .inspect([queue::read_matching(object_name::queues_under(&self.broker().await?, address_prefix))])
            .await?;
        queue::found(&entry)
    }

    pub async fn queue_names(&self) -> Result<Vec<String>> {
        let [entry] = self.inspect([Request::read(self.broker().await?, &["QueueNames", "Name"])]).await?;
        entry.value::<Attributes>()?.require("QueueNames", Attributes::parsed)
    }

    pub async fn survey(&self, addresses: &[&str]) -> Result<Survey> {
        let (broker, mut names) = (self.broker().await?, addresses.to_vec());
        names.sort_unstable();
        names.dedup();
        let mut requests = Vec::from(read_room(&broker));
        requests.extend(names.iter().flat_map(|name| {
            [
                Request::read(object_name::address(&broker, Some(name)), &ADDRESS),
                read_settings(&broker, name),
                queue::read_matching(object_name::queues_of(&broker, name)),
                routing::read_diverts(&broker, Some(name)),
            ]
        }));
        let (run, entries) = self.call_while_active(Priority::Inspection, &broker, requests).await?;
        let found = names
            .iter()
            .zip(entries[2..].as_chunks().0)
            .map(|(name, entries)| Ok((name.to_string(), address(name, entries)?)));
        Ok(Survey {
            addresses: found.collect::<Result<_>>()?,
            absent: FoundAddress::default(),
            room: room(&entries[0].value()?, &entries[1]),
            run,
        })
    }

    /// Those of the addresses whose dead or expired messages go to `exit`.
    pub async fn addresses_that_fail_to<'a>(
        &self,
        exit: &str,
        addresses: &[&'a str],
    ) -> Result<Vec<&'a str>> {
        let broker = self.broker().await?;
        let entries =
            self.inspect_many(addresses.iter().map(|name| read_settings(&broker, name)).collect()).await?;
        let mut found = Vec::new();
        for (name, entry) in addresses.iter().zip(&entries) {
            let AddressSettings { dead_letter_address, expiry_address, .. } = settings(entry)?;
            found.extend(
                [dead_letter_address, expiry_address]
                    .iter()
                    .flatten()
                    .any(|own| own == exit)
                    .then_some(*name),
            );
        }
        Ok(found)
    }
}

pub(crate) fn read_settings(broker: &str, address: &str) -> Request {
    Request::exec(broker, "getAddressSettingsAsJSON(java.lang.String)", [address.into()])
}

pub(crate) fn settings(entry: &Entry) -> Result<AddressSettings> {
    let stated: StatedSettings = entry.embedded()?;
    let sheds = |policy: &Option<String>| matches!(policy.as_deref(), Some("DROP" | "FAIL"));
    let limit = |limit: Option<i64>| limit.filter(|limit| *limit >= 0);
    let page_limit = |given| limit(given).filter(|_| sheds(&stated.page_full_message_policy));
    let page_bytes = stated.page_bytes();
    Ok(AddressSettings {
        sheds_when_full: sheds(&stated.address_full_message_policy),
        max_bytes: limit(stated.max_size_bytes),
        max_messages: limit(stated.max_size_messages),
        max_pages: page_limit(stated.page_limit_bytes).map(|bytes| bytes / page_bytes),
        max_paged_messages: page_limit(stated.page_limit_messages),
        page_bytes,
        dead_letter_address: stated.dead_letter_address.filter(|name| !name.is_empty()),
        expiry_address: stated.expiry_address.filter(|name| !name.is_empty()),
        creates_dead_letter_queues: stated.auto_create_dead_letter_resources == Some(true),
        creates_expiry_queues: stated.auto_create_expiry_resources == Some(true),
        redistributes: limit(stated.redistribution_delay).is_some(),
        preview_limit: stated
            .management_message_attribute_size_limit
            .unwrap_or(DEFAULT_PREVIEW_LIMIT)
            .try_into()
            .ok(),
    })
}

fn address(name: &str, [state, stated, queues, diverts]: &[Entry; 4]) -> Result<FoundAddress> {
    let absent = FoundAddress {
        name: name.to_owned(),
        settings: settings(stated)?,
        diverts: routing::diverts(diverts)?,
        ..FoundAddress::default()
    };
    if state.is_missing() {
        return Ok(absent);
    }
    let state: Attributes = state.value()?;
    Ok(FoundAddress {
        exists: true,
        routing_types: state.require("RoutingTypes", Attributes::parsed)?,
        size_bytes: state.require("AddressSize", Attributes::count)?,
        paging: state.require("Paging", Attributes::flag)?,
        page_count: state.require("NumberOfPages", Attributes::count)?,
        queues: queue::found(queues)?,
        reached_queue_count: state.require("AllQueueNames", Attributes::parsed::<Vec<String>>)?.len(),
        ..absent
    })
}

/// What `room` is made from.
pub(crate) fn read_room(broker: &str) -> [Request; 2] {
    [
        Request::read(
            broker,
            &["AddressMemoryUsage", "GlobalMaxSize", "DiskStoreUsage", "MaxDiskUsage", "Version"],
        ),
        Request::read("java.lang:type=Memory", &["HeapMemoryUsage", "Verbose"]),
    ]
}

pub(crate) fn room(broker: &Attributes, memory: &Entry) -> Room {
    let gauges = ha::gauges(broker);
    let heap =
        memory.value::<Attributes>().ok().and_then(|memory| memory.parsed::<Attributes>("HeapMemoryUsage"));
    let version = broker.text("Version").and_then(|version| {
        let mut numbers = version.split('.').map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    });
    Room {
        used_bytes: gauges.memory_used_bytes.unwrap_or(0),
        limit_bytes: gauges.memory_limit_bytes,
        heap_bytes: heap.and_then(|heap| heap.count("max")).filter(|bytes| *bytes > 0),
        is_disk_full: gauges
            .disk_used_percent
            .zip(gauges.disk_limit_percent)
            .is_some_and(|(used, limit)| used >= limit),
        version,
    }
}
