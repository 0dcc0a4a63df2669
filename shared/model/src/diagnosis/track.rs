//! How one queue has behaved for as long as it has held messages. It is timed by its readings, never by the clock,
//! so nothing looks stuck merely because it has not been read.

use std::collections::{HashMap, VecDeque};

use chrono::{DateTime, TimeDelta, Utc};

use crate::queue::{QueueCell, QueueReading, QueueRow};

/// A smaller change is noise.
const LEAST_CHANGE: i64 = 10;
/// So is one below this part of the traffic.
const NOISE_DIVISOR: i64 = 20;

#[derive(Debug, Default)]
pub(super) struct Track {
    /// By node.
    cells: HashMap<String, CellTrack>,
    samples: VecDeque<Sample>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct CellTrack {
    reading: QueueReading,
    /// It has held messages, and none was acknowledged.
    pub unmoved_since: DateTime<Utc>,
    /// It has had messages waiting, and none in flight.
    pub undelivered_since: DateTime<Utc>,
    /// It has had messages waiting, and no consumer.
    pub unconsumed_since: DateTime<Utc>,
    /// When a consumer first held messages, if none has been acknowledged since and consumers have kept coming.
    pub tried_since: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Copy)]
struct Sample {
    at: DateTime<Utc>,
    backlog: i64,
    added: i64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Trend {
    pub since: DateTime<Utc>,
    pub over: TimeDelta,
    pub change: i64,
    /// The change is more than noise, and went one way.
    pub is_clear: bool,
}

impl QueueReading {
    /// Those that a consumer could take now.
    pub(super) fn waiting(&self) -> i64 {
        (self.backlog() - self.delivering_count).max(0)
    }

    /// Scheduled messages are not due yet.
    pub(super) fn backlog(&self) -> i64 {
        (self.message_count - self.scheduled_count).max(0)
    }
}

pub(super) fn counted(row: &QueueRow) -> impl Iterator<Item = &QueueCell> {
    row.nodes.iter().filter(|cell| cell.counted)
}

impl Track {
    pub fn observe(&mut self, row: &QueueRow, window: TimeDelta) {
        let fresh = || counted(row).filter(|cell| !cell.stale);
        let earlier = std::mem::take(&mut self.cells);
        let mut is_continuous = earlier.len() == fresh().count();
        for cell in fresh() {
            let (now, at) = (cell.reading, cell.as_of);
            let last = earlier.get(&cell.node).filter(|last| {
                last.reading.messages_added <= now.messages_added
                    && last.reading.messages_acknowledged <= now.messages_acknowledged
            });
            is_continuous &= last.is_some();
            let since = |holds: &dyn Fn(&QueueReading) -> bool, field: fn(&CellTrack) -> DateTime<Utc>| {
                last.filter(|last| holds(&last.reading) && holds(&now)).map_or(at, field)
            };
            let mut track = CellTrack {
                reading: now,
                unmoved_since: since(
                    &|then| {
                        then.backlog() > 0
                            && !then.paused
                            && then.messages_acknowledged == now.messages_acknowledged
                    },
                    |last| last.unmoved_since,
                ),
                undelivered_since: since(
                    &|then| {
                        then.waiting() > 0
                            && then.delivering_count == 0
                            && then.consumer_count > 0
                            && !then.paused
                    },
                    |last| last.undelivered_since,
                ),
                unconsumed_since: since(&|then| then.waiting() > 0 && then.consumer_count == 0, |last| {
                    last.unconsumed_since
                }),
                tried_since: None,
            };
            let tried = last.and_then(|last| last.tried_since);
            track.tried_since = tried
                .filter(|since| *since >= track.unmoved_since && at - track.unconsumed_since < window)
                .or((now.delivering_count > 0).then_some(at));
            self.cells.insert(cell.node.clone(), track);
        }

        if !is_continuous {
            self.samples.clear();
        }
        let Some(at) = fresh().map(|cell| cell.as_of).max() else { return };
        if self.samples.back().is_none_or(|last| last.at < at) {
            let sum = |figure: fn(&QueueReading) -> i64| {
                fresh().map(|cell| figure(&cell.reading)).fold(0, i64::saturating_add)
            };
            self.samples.push_back(Sample {
                at,
                backlog: sum(QueueReading::backlog),
                added: sum(|reading| reading.messages_added),
            });
        }
        while self.samples.len() > 3 && self.samples.get(1).is_some_and(|second| at - second.at >= window) {
            self.samples.pop_front();
        }
    }

    /// `None` for a stale cell.
    pub fn cell(&self, cell: &QueueCell) -> Option<&CellTrack> {
        self.cells.get(&cell.node)
    }

    /// `None` until three readings span the window.
    pub fn trend(&self, window: TimeDelta) -> Option<Trend> {
        let (first, last) = (self.samples.front()?, self.samples.back()?);
        let change = last.backlog - first.backlog;
        let ends = first.backlog.min(last.backlog)..=first.backlog.max(last.backlog);
        let noise = LEAST_CHANGE.max((last.added - first.added) / NOISE_DIVISOR);
        let steps = || {
            self.samples.iter().zip(self.samples.iter().skip(1)).map(|(one, next)| next.backlog - one.backlog)
        };
        // One burst is not a trend.
        let is_sustained = steps().filter(|step| step.signum() == change.signum()).count() >= 2;
        let is_clear = change.abs() >= noise
            && is_sustained
            && self.samples.iter().all(|sample| ends.contains(&sample.backlog));
        (self.samples.len() >= 3 && last.at - first.at >= window).then_some(Trend {
            since: first.at,
            over: last.at - first.at,
            change,
            is_clear,
        })
    }
}

impl Trend {
    pub fn per_second(self) -> f64 {
        self.change as f64 / self.over.as_seconds_f64()
    }
}
