//! The owner's copy of a cluster's stored queues, which turns each read into the rows that changed.
//!
//! Only a sweep removes a queue: any other read is partial, so absence from it proves nothing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use super::{Cell, Freshness, QueueKey, QueueReading, Rates, Rollup, SourceTotals, StoredQueue};
use crate::id::{QueueId, SourceId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScrapeKind {
    Sweep,
    Busy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sample {
    pub reading: QueueReading,
    /// The broker's clock when it was read. Rates are timed by it, so our own delays cannot skew them.
    pub clock: Duration,
}

/// One read of a broker's queues.
#[derive(Debug, Clone)]
pub struct Scrape {
    pub kind: ScrapeKind,
    pub queues: HashMap<QueueKey, Sample>,
    /// Queues that were asked for by name and do not exist.
    pub missing: HashSet<QueueKey>,
}

#[derive(Debug, Default, PartialEq)]
pub struct GridChanges {
    pub rows: Vec<(QueueId, QueueKey, Rollup)>,
    pub removed_rows: Vec<QueueId>,
    pub cells: Vec<(SourceId, QueueId, Cell)>,
    pub removed_cells: Vec<(SourceId, QueueId)>,
}

impl GridChanges {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Debug)]
struct Slot {
    source: SourceId,
    cell: Cell,
    /// The broker's clock at the last read, if that was in its current run.
    read_at: Option<Duration>,
}

#[derive(Debug)]
struct Row {
    id: QueueId,
    slots: Vec<Slot>,
    /// As stored; `None` if that is not known.
    rollup: Option<Rollup>,
}

#[derive(Debug)]
pub struct Grid {
    rows: HashMap<QueueKey, Row>,
    node_ids: BTreeMap<SourceId, String>,
    last_id: QueueId,
}

impl Grid {
    pub fn new(
        node_ids: BTreeMap<SourceId, String>,
        stored: Vec<(QueueId, StoredQueue)>,
        last_id: QueueId,
    ) -> Self {
        let rows = stored.into_iter().map(|(id, queue)| {
            let slots = queue.cells.into_iter().map(|(source, cell)| Slot { source, cell, read_at: None });
            let mut row = Row { id, slots: slots.collect(), rollup: None };
            row.rollup = Some(row.roll_up(&node_ids));
            (queue.key, row)
        });
        Self { rows: rows.collect(), node_ids, last_id }
    }

    pub fn queue_count(&self) -> usize {
        self.rows.len()
    }

    pub fn last_id(&self) -> QueueId {
        self.last_id
    }

    pub fn rollups(&self) -> impl Iterator<Item = (&QueueKey, &Rollup)> {
        self.rows.iter().filter_map(|(key, row)| Some((key, row.rollup.as_ref()?)))
    }

    pub fn stored(&self, key: &QueueKey) -> Option<StoredQueue> {
        let cells = self.rows.get(key)?.slots.iter().map(|slot| (slot.source, slot.cell));
        Some(StoredQueue { key: key.clone(), cells: cells.collect() })
    }

    /// Applies a read, and drops the sources that it replaces in the same step, so that a failover
    /// neither doubles a total nor renumbers a queue.
    pub fn apply(
        &mut self,
        source: SourceId,
        node_id: &str,
        mut scrape: Scrape,
        replaced: &[SourceId],
    ) -> GridChanges {
        self.node_ids.insert(source, node_id.to_owned());
        let mut changes = GridChanges::default();
        for (key, row) in &mut self.rows {
            match scrape.queues.remove(key) {
                Some(sample) => row.record(source, sample, scrape.kind, &mut changes),
                None => row.record_absence(source, key, &scrape, &mut changes),
            }
        }
        for (key, sample) in scrape.queues {
            self.last_id.0 += 1;
            let mut row = Row { id: self.last_id, slots: Vec::with_capacity(1), rollup: None };
            row.record(source, sample, scrape.kind, &mut changes);
            self.rows.insert(key, row);
        }
        self.settle(replaced, changes)
    }

    pub fn remove_sources(&mut self, sources: &[SourceId]) -> GridChanges {
        self.settle(sources, GridChanges::default())
    }

    /// Forgets when a source was read, so that no rate spans a restart.
    pub fn start_run(&mut self, source: SourceId) {
        let slots = self.rows.values_mut().flat_map(|row| &mut row.slots);
        slots.filter(|slot| slot.source == source).for_each(|slot| slot.read_at = None);
    }

    /// The queues to read by name on the next busy tick, since one that has drained is in no listing.
    pub fn busy_queues(&self, source: SourceId, limit: usize) -> Vec<QueueKey> {
        let mut busy: Vec<_> = self.cells(source).filter(|(_, cell)| is_busy(cell)).collect();
        busy.sort_unstable_by_key(|(key, cell)| {
            (Reverse((cell.freshness == Freshness::Watched, cell.reading.message_count)), *key)
        });
        busy.into_iter().take(limit).map(|(key, _)| key.clone()).collect()
    }

    /// Whether a deleted queue is still shown with messages.
    pub fn has_vanished_backlog(&self, source: SourceId) -> bool {
        self.cells(source)
            .any(|(_, cell)| cell.freshness == Freshness::Missing && cell.reading.message_count > 0)
    }

    pub fn totals(&self, source: SourceId) -> SourceTotals {
        self.cells(source).fold(SourceTotals::default(), |totals, (_, cell)| SourceTotals {
            queue_count: totals.queue_count + 1,
            message_count: totals.message_count.saturating_add(cell.reading.message_count),
            consumer_count: totals.consumer_count.saturating_add(cell.reading.consumer_count),
        })
    }

    /// Those that have a queue on some node.
    pub(crate) fn addresses(&self) -> HashSet<&str> {
        self.rows.keys().map(|key| key.address.as_str()).collect()
    }

    pub(crate) fn cells(&self, source: SourceId) -> impl Iterator<Item = (&QueueKey, &Cell)> {
        self.rows.iter().filter_map(move |(key, row)| Some((key, &row.slots[row.slot_of(source)?].cell)))
    }

    /// Drops `removed` sources, whose cells the database deletes with them, and brings the rollups up to date.
    fn settle(&mut self, removed: &[SourceId], mut changes: GridChanges) -> GridChanges {
        self.node_ids.retain(|source, _| !removed.contains(source));
        self.rows.retain(|key, row| {
            row.slots.retain(|slot| !removed.contains(&slot.source));
            if row.slots.is_empty() {
                changes.removed_rows.push(row.id);
                return false;
            }
            let rollup = row.roll_up(&self.node_ids);
            if row.rollup.replace(rollup) != Some(rollup) {
                changes.rows.push((row.id, key.clone(), rollup));
            }
            true
        });
        changes
    }
}

impl Row {
    fn slot_of(&self, source: SourceId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.source == source)
    }

    fn record(&mut self, source: SourceId, sample: Sample, kind: ScrapeKind, changes: &mut GridChanges) {
        let Sample { reading, clock } = sample;
        let index = self.slot_of(source);
        let previous = index.map(|index| &self.slots[index]);
        let elapsed = previous.and_then(|slot| clock.checked_sub(slot.read_at?));
        let previous = previous.map(|slot| slot.cell);
        let was_watched = previous.is_some_and(|cell| cell.freshness == Freshness::Watched);
        let is_watched = was_watched || kind == ScrapeKind::Busy;
        let cell = Cell {
            reading,
            rates: Rates::between(previous.as_ref().map(|cell| &cell.reading), &reading, elapsed),
            freshness: if is_watched { Freshness::Watched } else { Freshness::Swept },
        };
        if previous != Some(cell) {
            changes.cells.push((source, self.id, cell));
        }
        let slot = Slot { source, cell, read_at: Some(clock) };
        match index {
            Some(index) => self.slots[index] = slot,
            None => {
                // In source order, so that sums round the same way after a reload.
                let place = self.slots.partition_point(|slot| slot.source < source);
                self.slots.insert(place, slot);
            }
        }
    }

    fn record_absence(
        &mut self,
        source: SourceId,
        key: &QueueKey,
        scrape: &Scrape,
        changes: &mut GridChanges,
    ) {
        let Some(index) = self.slot_of(source) else { return };
        if scrape.kind == ScrapeKind::Sweep {
            self.slots.remove(index);
            return changes.removed_cells.push((source, self.id));
        }
        let cell = &mut self.slots[index].cell;
        cell.freshness = match cell.freshness {
            Freshness::Watched | Freshness::Swept if scrape.missing.contains(key) => Freshness::Missing,
            Freshness::Watched => Freshness::Swept,
            Freshness::Swept | Freshness::Missing => return,
        };
        changes.cells.push((source, self.id, *cell));
    }

    fn roll_up(&self, node_ids: &BTreeMap<SourceId, String>) -> Rollup {
        let node_id = |slot: &Slot| node_ids.get(&slot.source).map_or("", String::as_str);
        Rollup::of(&self.slots.iter().map(|slot| (node_id(slot), &slot.cell)).collect::<Vec<_>>())
    }
}

/// An unknown rate means that the counters moved, so the queue has had traffic.
fn is_busy(cell: &Cell) -> bool {
    let has_work = cell.reading.message_count > 0 || cell.reading.consumer_count > 0;
    cell.freshness != Freshness::Missing && (has_work || cell.rates != Some(Rates::IDLE))
}
