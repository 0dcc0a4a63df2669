//! One queue on one source as a function of time: its stored changes, cut to when they are known to hold.

use std::collections::BTreeMap;
use std::ops::Range;

use chrono::{DateTime, Utc};

use super::Millis;
use super::coverage::{Span, Track};
use crate::id::SourceId;
use crate::queue::{Freshness, Rates};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Figures {
    pub message_count: i64,
    pub delivering_count: i64,
    pub consumer_count: i64,
    pub rates: Option<Rates>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Change {
    pub at: Millis,
    pub figures: Figures,
    pub freshness: Freshness,
}

/// One queue's changes on each source, in time order.
pub type Changes = BTreeMap<SourceId, Vec<Change>>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum State {
    /// The source does not have the queue, or no longer counts.
    Absent,
    /// It had the queue when last seen.
    Unsampled,
    Read(Figures),
}

/// Each state holds until the next. Of several at one time, the last counts.
pub(super) type Timeline = Vec<(Millis, State)>;

pub(super) fn timeline(track: &Track, changes: &[Change], window: &Range<DateTime<Utc>>) -> Timeline {
    let mut timeline = Timeline::with_capacity(changes.len() + 4);
    let sweeps = Vec::from_iter(track.sweeps.iter().map(Span::range));
    let reads = track.reads_in(window);
    for (index, span) in reads.iter().enumerate() {
        let Range { start, end } = span.range();
        let end = reads.get(index + 1).map_or(end, |next| end.min(next.range().start));
        let place = |time| changes.partition_point(|change| change.at < time);
        // A span starts with a sample of every queue, so earlier ones say nothing about it.
        let own = &changes[place(start)..place(end)];
        timeline.push((start, State::Absent));
        for (index, change) in own.iter().enumerate() {
            let read = State::Read(change.figures);
            match change.freshness {
                Freshness::Missing => timeline.push((change.at, State::Absent)),
                Freshness::Watched => timeline.push((change.at, read)),
                Freshness::Swept => {
                    let until = own.get(index + 1).map_or(end, |next| next.at);
                    push_swept(&mut timeline, change.at..until, read, &sweeps);
                }
            }
        }
        if timeline.last().is_some_and(|(_, state)| *state != State::Absent) {
            timeline.push((end, State::Unsampled));
        }
    }
    timeline.push((track.missed_until, State::Absent));
    timeline
}

/// Busy ticks do not read a quiet queue, so it is known only while sweeps keep coming.
fn push_swept(timeline: &mut Timeline, held: Range<Millis>, read: State, sweeps: &[Range<Millis>]) {
    timeline.push((held.start, State::Unsampled));
    let later = &sweeps[sweeps.partition_point(|sweeps| sweeps.end <= held.start)..];
    for (index, covered) in later.iter().enumerate().take_while(|(_, covered)| covered.start < held.end) {
        timeline.push((covered.start.max(held.start), read));
        if covered.end < held.end && later.get(index + 1).is_none_or(|next| next.start > covered.end) {
            timeline.push((covered.end, State::Unsampled));
        }
    }
}
