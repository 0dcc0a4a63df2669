//! The ways in which a broker loses a message while it reports success, as rules over what it says of itself.

use crate::client::is_plumbing;
use crate::message::Tally;
use crate::queue::{QueueKey, QueueProperties, RoutingType};
use crate::routing::Divert;
use crate::text::{count, size};
use crate::trash::is_trash;

/// Generous, since being wrong loses messages: references, headers and decoded properties.
const HEAP_BYTES_PER_MESSAGE: i64 = 2048;
const LARGE_MESSAGE_BYTES: i64 = 512 << 10;

/// A queue, as one broker has it now.
#[derive(Debug, Clone, PartialEq)]
pub struct FoundQueue {
    /// The broker's number for it. A queue that is created again has a new one.
    pub id: i64,
    pub key: QueueKey,
    pub properties: QueueProperties,
    pub last_value: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct FoundAddress {
    pub name: String,
    pub exists: bool,
    pub routing_types: Vec<RoutingType>,
    pub size_bytes: i64,
    pub paging: bool,
    pub page_count: i64,
    pub settings: AddressSettings,
    pub queues: Vec<FoundQueue>,
    /// With the wildcard subscriptions that match it, and the queues on other nodes.
    pub reached_queue_count: usize,
    /// The diverts that take from it.
    pub diverts: Vec<Divert>,
}

/// The merged settings of an address. A limit that is off is `None`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct AddressSettings {
    /// Whether a full address discards or rejects messages, instead of paging or blocking.
    pub sheds_when_full: bool,
    pub max_bytes: Option<i64>,
    pub max_messages: Option<i64>,
    /// These two are set only if paging sheds messages at them.
    pub max_pages: Option<i64>,
    pub max_paged_messages: Option<i64>,
    pub page_bytes: i64,
    pub dead_letter_address: Option<String>,
    pub expiry_address: Option<String>,
    /// The queues that these two create take only messages whose own address is exactly this one.
    pub creates_dead_letter_queues: bool,
    pub creates_expiry_queues: bool,
    /// A queue that has no consumer passes its messages to other nodes, and counts them as acknowledged.
    pub redistributes: bool,
    /// Where the broker cuts the bodies and properties that it lists.
    pub preview_limit: Option<usize>,
}

/// What the whole broker has room for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Room {
    pub used_bytes: i64,
    pub limit_bytes: Option<i64>,
    pub heap_bytes: Option<i64>,
    pub is_disk_full: bool,
    /// Major and minor.
    pub version: Option<(u32, u32)>,
}

/// Messages on their way to a queue, at most.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Load {
    pub messages: i64,
    pub stored_bytes: i64,
}

impl FoundQueue {
    /// Older brokers do not flag their own.
    pub fn is_internal(&self) -> bool {
        self.properties.reading.internal || is_plumbing(&self.key.name)
    }
}

impl FoundAddress {
    /// Whether what is sent to it goes to one queue, and nowhere else.
    pub fn has_one_outlet(&self) -> bool {
        matches!(&self.queues[..], [queue] if queue.properties.filter.is_none())
            && self.reached_queue_count == 1
            && self.diverts.is_empty()
    }
}

impl Load {
    pub fn of(queue: &FoundQueue) -> Self {
        Self {
            messages: queue.properties.reading.message_count,
            stored_bytes: queue.properties.size_bytes.unwrap_or(0),
        }
    }

    /// Some of a queue's messages, taken to be of its average size.
    pub fn part_of(queue: &FoundQueue, messages: i64) -> Self {
        let whole = Self::of(queue);
        Self { messages, stored_bytes: (whole.stored_bytes / whole.messages.max(1)).saturating_mul(messages) }
    }

    /// Some of a queue's messages, which may be its largest. A larger body is kept in a file, and takes no room.
    pub fn at_most(queue: &FoundQueue, messages: i64) -> Self {
        Self {
            messages,
            stored_bytes: Self::of(queue).stored_bytes.min(messages.saturating_mul(LARGE_MESSAGE_BYTES)),
        }
    }

    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self {
            messages: self.messages + other.messages,
            stored_bytes: self.stored_bytes + other.stored_bytes,
        }
    }

    /// A copied body can sit in a buffer of twice its size.
    fn heap_bytes(self) -> i64 {
        self.stored_bytes
            .saturating_mul(2)
            .saturating_add(self.messages.saturating_mul(HEAP_BYTES_PER_MESSAGE))
    }
}

pub fn is_wildcard(address: &str) -> bool {
    address.split('.').any(|word| matches!(word, "*" | "#"))
}

/// Why the queue would not keep what is put on it.
pub fn queue_drops(queue: &FoundQueue) -> Option<String> {
    let name = &queue.key.name;
    if is_trash(name) {
        Some(format!("{name} is a holding queue of the trash, and takes only parked messages."))
    } else if queue.is_internal() {
        Some(format!("{name} is one of the broker's own queues, and cannot deliver other messages."))
    } else {
        queue_discards(queue)
    }
}

fn queue_discards(queue: &FoundQueue) -> Option<String> {
    let (name, properties) = (&queue.key.name, &queue.properties);
    if properties.enabled == Some(false) {
        Some(format!("{name} is disabled, and drops whatever reaches it."))
    } else if properties.purge_on_no_consumers == Some(true) {
        Some(format!("{name} is purge-on-no-consumers, and drops its messages whenever it has no consumer."))
    } else {
        None
    }
}

/// Why the queue would discard other messages to take these.
pub fn queue_evicts(queue: &FoundQueue, messages: i64) -> Option<String> {
    let (name, held) = (&queue.key.name, queue.properties.reading.message_count);
    if queue.last_value {
        return Some(format!(
            "{name} is a last-value queue, where one message replaces another with the same key."
        ));
    }
    let ring = queue.properties.ring_size.filter(|ring| held + messages > *ring)?;
    Some(format!(
        "{name} is a ring of {} and holds {held}, so it would discard its oldest {}.",
        count(ring, "message"),
        held + messages - ring
    ))
}

/// Why the address may drop or reject some of the load.
pub fn address_sheds(address: &FoundAddress, room: &Room, load: Load) -> Option<String> {
    let settings = &address.settings;
    let held: i64 = address.queues.iter().map(|queue| queue.properties.reading.message_count).sum();
    let bytes = |what: &str, used: i64, limit: Option<i64>| {
        let limit = limit.filter(|limit| used.saturating_add(load.heap_bytes()) > *limit)?;
        Some(format!("{what} has {} of {} in use", size(used), size(limit)))
    };
    let messages = |limit: Option<i64>| {
        let limit = limit.filter(|limit| held + load.messages > *limit)?;
        Some(format!("it holds {held} of {}", count(limit, "message")))
    };
    let cause = if settings.sheds_when_full {
        (room.is_disk_full.then(|| "the broker's disk is full".to_owned()))
            .or_else(|| messages(settings.max_messages))
            .or_else(|| bytes("it", address.size_bytes, settings.max_bytes))
            .or_else(|| bytes("the broker", room.used_bytes, room.limit_bytes))
    } else {
        let in_bytes = |pages: i64| pages.saturating_mul(settings.page_bytes);
        messages(settings.max_paged_messages)
            .or_else(|| bytes("its paging", in_bytes(address.page_count), settings.max_pages.map(in_bytes)))
    }?;
    Some(format!(
        "The address {} drops or rejects messages when it is full, and may not have room for {} more: {cause}.",
        address.name, load.messages
    ))
}

/// Why moving the load to this queue could lose a message.
pub fn moving_loses(queue: &FoundQueue, address: &FoundAddress, room: &Room, load: Load) -> Option<String> {
    queue_drops(queue).or_else(|| holding_loses(queue, address, room, load))
}

/// The same, for a queue that is meant to take the load.
pub fn holding_loses(queue: &FoundQueue, address: &FoundAddress, room: &Room, load: Load) -> Option<String> {
    queue_discards(queue)
        .or_else(|| queue_evicts(queue, load.messages))
        .or_else(|| address_sheds(address, room, load))
}

/// Why expiring the load from `source` to its expiry address could lose a message.
pub fn expiring_loses(
    source: &FoundAddress,
    expiry: Option<&FoundAddress>,
    room: &Room,
    load: Load,
) -> Option<String> {
    let Some(expiry) = expiry else {
        return Some(format!("{} has no expiry address, so the broker would discard them.", source.name));
    };
    if expiry.name == source.name {
        return Some(format!(
            "{} is its own expiry address, so the broker expires nothing on it.",
            source.name
        ));
    }
    if is_wildcard(&source.name) {
        return Some(format!(
            "{} is a wildcard, so each message has an expiry address of its own, or none.",
            source.name
        ));
    }
    if let Some(divert) = expiry.diverts.iter().find(|divert| divert.exclusive) {
        return Some(format!(
            "The exclusive divert {} would take them from the expiry address {} to {}, which may not keep them.",
            divert.name, expiry.name, divert.forwarding_address
        ));
    }
    let keeps =
        |queue: &FoundQueue| queue_drops(queue).or_else(|| queue_evicts(queue, load.messages)).is_none();
    let takes_all = |queue: &&FoundQueue| queue.properties.filter.is_none();
    // Anycast queues share the messages out, so each of them must keep its share.
    let (mut anycast, mut all) = (
        expiry.queues.iter().filter(|queue| queue.key.routing_type == RoutingType::Anycast),
        expiry.queues.iter(),
    );
    let has_queue =
        source.settings.creates_expiry_queues || all.any(|queue| takes_all(&queue) && keeps(queue));
    if !has_queue || !anycast.all(keeps) {
        return Some(format!("The expiry address {} has no queue that is sure to keep them.", expiry.name));
    }
    address_sheds(expiry, room, load)
}

#[derive(Debug, PartialEq, Eq)]
pub enum HeapRisk {
    Warn(String),
    Refuse(String),
}

/// Before 2.53, a filtered change loads every paged message that it passes over into the heap.
pub fn filtering_fills_heap(
    queue: &FoundQueue,
    address: &FoundAddress,
    room: &Room,
    selected: i64,
) -> Option<HeapRisk> {
    let passed_over = Tally::of(&queue.properties.reading).ready - selected;
    if !address.paging || passed_over <= 0 || room.version.is_some_and(|version| version >= (2, 53)) {
        return None;
    }
    let (name, needed) = (&queue.key.name, Load::part_of(queue, passed_over).heap_bytes());
    // Half of the heap is what a stock broker allows its messages.
    let free = room
        .heap_bytes
        .map(|heap| heap / 2)
        .or(room.limit_bytes)
        .map(|limit| (limit - room.used_bytes).max(0));
    let cause = format!(
        "{name} is paging, and this broker loads the messages that a selection passes over into its heap: up to {}",
        size(needed)
    );
    Some(match free {
        Some(free) if needed > free => HeapRisk::Refuse(format!("{cause}, with {} to spare.", size(free))),
        _ => HeapRisk::Warn(format!("{cause}.")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEN: Load = Load { messages: 10, stored_bytes: 1000 };

    fn queue(held: i64, edit: fn(&mut QueueProperties)) -> FoundQueue {
        let mut properties = QueueProperties { size_bytes: Some(held * 1000), ..QueueProperties::default() };
        properties.reading.message_count = held;
        edit(&mut properties);
        let key = QueueKey { name: "q".into(), address: "a".into(), routing_type: RoutingType::Anycast };
        FoundQueue { id: 1, key, properties, last_value: false }
    }

    fn address(name: &str, queues: Vec<FoundQueue>, settings: AddressSettings) -> FoundAddress {
        FoundAddress { name: name.into(), exists: true, queues, settings, ..FoundAddress::default() }
    }

    #[test]
    fn a_queue_that_drops_or_evicts_is_no_target() {
        let loses =
            |queue| moving_loses(&queue, &FoundAddress::default(), &Room::default(), TEN).unwrap_or_default();
        assert_eq!(loses(queue(5, |queue| queue.ring_size = Some(15))), "");
        assert!(loses(queue(6, |queue| queue.ring_size = Some(15))).contains("ring"));
        assert!(loses(queue(0, |queue| queue.enabled = Some(false))).contains("disabled"));
        assert!(
            loses(queue(0, |queue| queue.purge_on_no_consumers = Some(true)))
                .contains("purge-on-no-consumers")
        );
        assert!(loses(FoundQueue { last_value: true, ..queue(0, |_| ()) }).contains("last-value"));
    }

    #[test]
    fn an_address_that_sheds_needs_room_for_the_whole_load() {
        let shedding =
            AddressSettings { sheds_when_full: true, page_bytes: 10_000, ..AddressSettings::default() };
        let paging = AddressSettings { sheds_when_full: false, ..shedding.clone() };
        let tight = Room { used_bytes: 90_000, limit_bytes: Some(100_000), ..Room::default() };
        for (settings, room, sheds) in [
            (shedding.clone(), Room::default(), false),
            (AddressSettings { max_messages: Some(15), ..shedding.clone() }, Room::default(), false),
            (AddressSettings { max_messages: Some(14), ..shedding.clone() }, Room::default(), true),
            (AddressSettings { max_bytes: Some(20_000), ..shedding.clone() }, Room::default(), true),
            (shedding.clone(), tight.clone(), true),
            (shedding, Room { is_disk_full: true, ..Room::default() }, true),
            (AddressSettings { max_messages: Some(1), ..paging.clone() }, tight, false),
            (AddressSettings { max_paged_messages: Some(14), ..paging.clone() }, Room::default(), true),
            (AddressSettings { max_pages: Some(2), ..paging }, Room::default(), true),
        ] {
            let target = address("a", vec![queue(5, |_| ())], settings);
            assert_eq!(address_sheds(&target, &room, TEN).is_some(), sheds, "{:?}", target.settings);
        }
    }

    #[test]
    fn expiry_needs_a_queue_that_takes_every_message() {
        let source = address("a", vec![], AddressSettings::default());
        let loses = |queues| {
            expiring_loses(
                &source,
                Some(&address("x", queues, AddressSettings::default())),
                &Room::default(),
                TEN,
            )
            .is_some()
        };
        assert!(!loses(vec![queue(0, |_| ())]));
        assert!(loses(vec![]) && loses(vec![queue(0, |queue| queue.filter = Some("a = 1".into()))]));
        assert!(loses(vec![queue(0, |_| ()), queue(0, |queue| queue.enabled = Some(false))]));
        assert!(
            [None, Some(&source)].iter().all(|expiry| expiring_loses(
                &source,
                *expiry,
                &Room::default(),
                TEN
            )
            .is_some())
        );
    }

    #[test]
    fn filtering_a_paging_queue_is_refused_only_if_it_would_not_fit() {
        let paging = FoundAddress { paging: true, ..FoundAddress::default() };
        let room = |minor| Room { heap_bytes: Some(100 << 20), version: Some((2, minor)), ..Room::default() };
        let risk =
            |held, address, minor| filtering_fills_heap(&queue(held, |_| ()), address, &room(minor), 0);
        assert!(matches!(risk(1000, &paging, 40), Some(HeapRisk::Warn(_))));
        assert!(matches!(risk(100_000, &paging, 40), Some(HeapRisk::Refuse(_))));
        assert_eq!((risk(100_000, &paging, 53), risk(100_000, &FoundAddress::default(), 40)), (None, None));
    }
}
