//! What is remembered of one run of one node's broker, and what to ask it next. Each kind of question has a cap.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use chrono::{DateTime, TimeDelta, Utc};

use super::evidence::{AddressPolicy, BrokerSetup, FullPolicy, Inquiry, NodeEvidence, is_housekeeping};
use super::failures::Failures;
use super::ledger::Ledger;
use super::loss::Loss;
use crate::client::Consumer;
use crate::id::SourceId;
use crate::queue::Grid;

const MAX_QUEUES: usize = 50;
const MAX_CONSUMER_LISTS: usize = 10;
const MAX_BARE_ADDRESSES: usize = 200;
const MAX_OTHER_POLICIES: usize = 100;
/// The settings of a quiet address are read again after this many rounds.
const POLICY_ROUNDS: u32 = 10;
const DISK_HISTORY: TimeDelta = TimeDelta::hours(1);
/// A disk's trend takes this many windows, since journal files come and go in steps.
const DISK_WINDOWS: i32 = 5;

#[derive(Debug, Default)]
pub(super) struct NodeWatch {
    pub evidence: NodeEvidence,
    round: u32,
    /// With the round in which each was read. Most addresses share a few policies.
    policies: HashMap<String, (u32, Arc<AddressPolicy>)>,
    /// Some addresses' settings have not been read yet.
    pub is_scanning: bool,
    /// By consumer id: how many it had acknowledged, and since when that has not changed.
    holders: HashMap<String, (i64, DateTime<Utc>)>,
    /// Percent used.
    pub disk: VecDeque<(DateTime<Utc>, f32)>,
    pub ledger: Ledger,
    pub failures: Failures,
}

impl NodeWatch {
    pub fn has_evidence(&self) -> bool {
        self.round > 0
    }

    pub fn policy(&self, address: &str) -> Option<&AddressPolicy> {
        self.policies.get(address).map(|(_, policy)| &**policy)
    }

    pub fn policies(&self) -> impl Iterator<Item = (&str, &AddressPolicy)> {
        self.policies.iter().map(|(address, (_, policy))| (address.as_str(), &**policy))
    }

    pub fn knows_disk_trend(&self, window: TimeDelta) -> bool {
        let ends = self.disk.front().zip(self.disk.back());
        ends.is_some_and(|((first, _), (last, _))| {
            *last - *first >= (window * DISK_WINDOWS).min(DISK_HISTORY / 2)
        })
    }

    /// Since when, by our clock, it has held messages and acknowledged none.
    pub fn idle_since(&self, consumer: &Consumer) -> DateTime<Utc> {
        let setup = &self.evidence.setup;
        let seen = self.holders.get(&consumer.client.id).map_or(setup.taken_at, |(_, since)| *since);
        let last_active = consumer.last_delivered_at.max(consumer.last_acknowledged_at);
        last_active.map_or(seen, |last| seen.min(last - setup.clock_skew))
    }

    pub fn inquiry(&self, setup: &BrokerSetup, grid: &Grid, source: SourceId) -> Inquiry {
        let own = || grid.cells(source).filter(|(key, _)| !is_housekeeping(&key.name));
        let mut holding = Vec::from_iter(own().filter(|(_, cell)| cell.reading.message_count > 0));
        holding.sort_unstable_by_key(|(key, cell)| (Reverse(cell.reading.message_count), *key));
        let deepest = || holding.iter().take(MAX_QUEUES);
        let may_block = |address: &&String| {
            self.policy(address).is_some_and(|policy| policy.when_full != FullPolicy::Page)
        };
        let limited =
            holding.iter().skip(MAX_QUEUES).map(|(key, _)| &key.address).filter(may_block).take(MAX_QUEUES);
        let suspects = HashSet::<&String>::from_iter(deepest().map(|(key, _)| &key.address).chain(limited));

        let served = grid.addresses();
        let bare = Vec::from_iter(
            setup
                .address_names
                .iter()
                .filter(|name| !served.contains(name.as_str()) && !is_housekeeping(name)),
        );
        let turn = self.round as usize % bare.len().div_ceil(MAX_BARE_ADDRESSES).max(1);
        let bare = bare.chunks(MAX_BARE_ADDRESSES).nth(turn).unwrap_or_default();

        let age =
            |address: &String| self.policies.get(address).map_or(u32::MAX, |(round, _)| self.round - round);
        let losing = own()
            .filter(|(key, cell)| self.ledger.has_moved(key, &cell.reading))
            .map(|(key, _)| &key.address);
        let busy = HashSet::<&String>::from_iter(
            losing.chain(holding.iter().map(|(key, _)| &key.address)).chain(bare.iter().copied()),
        );
        let mut due = Vec::from_iter(
            setup.address_names.iter().filter(|name| age(name) >= POLICY_ROUNDS && !is_housekeeping(name)),
        );
        due.sort_by_key(|address| (!busy.contains(address), Reverse(age(address))));
        due.retain(|address| !suspects.contains(address));

        let is_undelivered = |reading: &crate::queue::QueueReading| {
            reading.consumer_count > 0 && reading.delivering_count == 0
        };
        let undelivered =
            holding.iter().filter(|(_, cell)| cell.reading.waiting() > 0 && is_undelivered(&cell.reading));
        Inquiry {
            queues: deepest().map(|(key, _)| (*key).clone()).collect(),
            addresses: suspects.iter().chain(bare).map(|address| (*address).clone()).collect(),
            policies: suspects
                .iter()
                .copied()
                .chain(due.into_iter().take(MAX_OTHER_POLICIES))
                .cloned()
                .collect(),
            consumers_of: undelivered.take(MAX_CONSUMER_LISTS).map(|(key, _)| key.name.clone()).collect(),
            wants_holders: holding.iter().any(|(_, cell)| cell.reading.delivering_count > 0),
        }
    }

    /// Gives what was lost since the last evidence, without its node.
    pub fn record(
        &mut self,
        mut evidence: NodeEvidence,
        disk: Option<f32>,
        grid: &Grid,
        source: SourceId,
    ) -> Vec<Loss> {
        let now = evidence.setup.taken_at;
        let names = HashSet::<String>::from_iter(std::mem::take(&mut evidence.setup.address_names));
        self.policies.retain(|address, _| names.contains(address));
        let mut shared = HashSet::<Arc<AddressPolicy>>::from_iter(
            self.policies.values().map(|(_, policy)| policy.clone()),
        );
        for (address, policy) in evidence.policies.drain(..) {
            let policy = shared.get(&policy).cloned().unwrap_or_else(|| Arc::new(policy));
            shared.insert(policy.clone());
            self.policies.insert(address, (self.round, policy));
        }
        self.is_scanning =
            names.iter().any(|name| !is_housekeeping(name) && !self.policies.contains_key(name));

        let held_since = |consumer: &Consumer| {
            let known = self
                .holders
                .get(&consumer.client.id)
                .filter(|(count, _)| *count == consumer.acknowledged_count);
            (consumer.client.id.clone(), known.copied().unwrap_or((consumer.acknowledged_count, now)))
        };
        self.holders = evidence.holders.iter().map(held_since).collect();
        self.disk.extend(disk.map(|percent| (now, percent)));
        self.disk.retain(|(at, _)| now - *at <= DISK_HISTORY);

        let policy = |address: &str| self.policies.get(address).map(|(_, policy)| &**policy);
        let losses = self.ledger.count(&evidence, &names, &policy, grid, source);
        self.failures.observe(&policy, grid, source, now);
        (self.evidence, self.round) = (evidence, self.round + 1);
        losses
    }
}
