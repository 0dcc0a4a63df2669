//! When each source was being read. It is what tells "unchanged" from "not sampled".

use std::collections::BTreeMap;
use std::ops::Range;

use chrono::{DateTime, TimeDelta, Utc};

use super::{Axis, Millis};
use crate::broker::is_same_start;
use crate::id::{BrokerId, SourceId};
use crate::settings::Settings;
use crate::topology::{Topology, is_overdue};

/// The most that is loaded at once, however long the range.
const WINDOW: TimeDelta = TimeDelta::hours(25);

/// An unbroken series of reads, or of sweeps, within one run of a broker.
#[derive(Debug, Clone, PartialEq)]
pub struct Span {
    pub source: SourceId,
    pub of_sweeps: bool,
    pub first_at: DateTime<Utc>,
    pub last_at: DateTime<Utc>,
    /// False if samples were lost after it.
    pub is_open: bool,
    pub run_started_at: DateTime<Utc>,
    pub node_id: String,
    pub broker_id: BrokerId,
    pub broker_name: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Continuation {
    Extends,
    /// It follows on, but in a new day, which must be readable once the days before it are dropped.
    RollsOver,
    Breaks,
}

impl Span {
    /// What a read at `now` does to this span. A takeover alone does not break it.
    pub fn continuation(
        &self,
        run_started_at: DateTime<Utc>,
        now: DateTime<Utc>,
        settings: &Settings,
    ) -> Continuation {
        if !is_same_start(self.run_started_at, run_started_at) || !self.can_reach(now, settings) {
            Continuation::Breaks
        } else if self.first_at.date_naive() == now.date_naive() {
            Continuation::Extends
        } else {
            Continuation::RollsOver
        }
    }

    fn can_reach(&self, now: DateTime<Utc>, settings: &Settings) -> bool {
        let busy = settings.busy_interval();
        let interval = if self.of_sweeps { settings.sweep_interval().max(busy) } else { busy };
        self.is_open && !is_overdue(self.last_at, interval, now)
    }

    /// It includes its last read.
    pub(super) fn range(&self) -> Range<Millis> {
        self.first_at.timestamp_millis()..self.last_at.timestamp_millis() + 1
    }
}

/// One source's spans, in time order.
#[derive(Debug, Default)]
pub(super) struct Track {
    pub node_id: String,
    pub reads: Vec<Span>,
    pub sweeps: Vec<Span>,
    /// Until when a total lacks something without it.
    pub missed_until: Millis,
}

/// All of a cluster's spans, as of one moment.
#[derive(Debug)]
pub struct Spans {
    pub(super) tracks: BTreeMap<SourceId, Track>,
    now: DateTime<Utc>,
}

impl Spans {
    /// `spans` are in time order. What the grid shows as fresh is taken to hold until `now`.
    pub fn new(spans: Vec<Span>, topology: &Topology, settings: &Settings, now: DateTime<Utc>) -> Self {
        let depths = Vec::from_iter(topology.nodes.iter().flat_map(|node| &node.depths));
        let listed = |source| depths.iter().find(|depth| depth.source == source).map(|depth| !depth.stale);
        Self::with(spans, listed, settings, now)
    }

    /// `listed` gives whether a source is fresh, or `None` if it has been replaced or dismissed.
    pub(super) fn with(
        spans: Vec<Span>,
        listed: impl Fn(SourceId) -> Option<bool>,
        settings: &Settings,
        now: DateTime<Utc>,
    ) -> Self {
        let mut tracks = BTreeMap::<_, Track>::new();
        for span in spans {
            let track = tracks.entry(span.source).or_default();
            track.node_id.clone_from(&span.node_id);
            if span.of_sweeps { &mut track.sweeps } else { &mut track.reads }.push(span);
        }
        for (_, track) in tracks.iter_mut().filter(|(source, _)| listed(**source) == Some(true)) {
            let latest = track.reads.last_mut().into_iter().chain(track.sweeps.last_mut());
            for span in latest.filter(|span| span.can_reach(now, settings)) {
                span.last_at = span.last_at.max(now);
            }
        }
        let missed_until = Vec::from_iter(tracks.iter().map(|(source, track)| {
            let end = track.reads.last().map_or(0, |span| span.range().end);
            let node = tracks.values().filter(|other| other.node_id == track.node_id);
            let later = node.flat_map(|other| &other.reads).map(Span::range).filter(|span| span.end > end);
            let until_replaced = later.map(|span| span.start.max(end)).min();
            until_replaced.unwrap_or(if listed(*source).is_some() { Millis::MAX } else { end })
        }));
        tracks.values_mut().zip(missed_until).for_each(|(track, until)| track.missed_until = until);
        Self { tracks, now }
    }

    /// The stretches to load, one at a time. They leave out what is before the first read or still to come.
    pub fn windows(&self, axis: &Axis) -> Vec<Range<DateTime<Utc>>> {
        let firsts = self.tracks.values().filter_map(|track| Some(track.reads.first()?.first_at));
        let (Some(first), end) = (firsts.min(), axis.to.min(self.now)) else { return Vec::new() };
        let starts = std::iter::successors(Some(axis.from.max(first)), |start| Some(*start + WINDOW));
        starts.take_while(|start| *start < end).map(|start| start..end.min(start + WINDOW)).collect()
    }

    /// The sources that bear on a window, each with the time before which its samples do not.
    pub fn sources(&self, window: &Range<DateTime<Utc>>) -> Vec<(SourceId, DateTime<Utc>)> {
        let current =
            self.tracks.iter().filter(|(_, track)| track.missed_until > window.start.timestamp_millis());
        current
            .filter_map(|(source, track)| Some((*source, track.reads_in(window).first()?.first_at)))
            .collect()
    }
}

impl Track {
    /// With the last that began before the window, which says how things stood at its start.
    pub fn reads_in(&self, window: &Range<DateTime<Utc>>) -> &[Span] {
        let first = self.reads.partition_point(|span| span.first_at <= window.start).saturating_sub(1);
        let end = self.reads.partition_point(|span| span.first_at < window.end);
        self.reads.get(first..end).unwrap_or_default()
    }
}
