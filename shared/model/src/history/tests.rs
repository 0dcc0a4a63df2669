use proptest::prelude::*;
use uuid::Uuid;

use super::axis::time;
use super::*;
use crate::fixtures::seeded;
use crate::id::{BrokerId, SourceId};
use crate::queue::{Freshness, Rates};
use crate::settings::Settings;

use Freshness::{Missing, Swept, Watched};

/// Times are in seconds. Sources 1 and 2 are the brokers of node `a`, and 3 is node `b`.
fn reads(source: i32, first: i64, last: i64) -> Span {
    Span {
        source: SourceId(source),
        of_sweeps: false,
        first_at: time(first * 1000),
        last_at: time(last * 1000),
        is_open: true,
        run_started_at: time(first * 1000),
        node_id: if source < 3 { "a" } else { "b" }.into(),
        broker_id: BrokerId(Uuid::from_u128(source as u128)),
        broker_name: format!("broker-{source}"),
    }
}

fn sweeps(source: i32, first: i64, last: i64) -> Span {
    Span { of_sweeps: true, ..reads(source, first, last) }
}

/// Ten steps of 10 seconds.
fn axis() -> Axis {
    Axis::new((Some(time(0)), None), None, Some(10), time(100_000)).unwrap()
}

/// `fresh` sources are being read, and source 3 is listed even if it is not.
fn spans(spans: &[Span], fresh: &[i32]) -> Spans {
    let listed = |SourceId(id)| (fresh.contains(&id) || id == 3).then_some(fresh.contains(&id));
    Spans::with(spans.to_vec(), listed, &Settings::default(), time(100_000))
}

fn chart(spans: &Spans, depths: &[(i32, i64, i64, Freshness)]) -> QueueSeries {
    let mut changes = Changes::new();
    for &(source, second, message_count, freshness) in depths {
        let figures =
            Figures { message_count, delivering_count: 0, consumer_count: 0, rates: Some(Rates::IDLE) };
        changes.entry(SourceId(source)).or_default().push(Change { at: second * 1000, figures, freshness });
    }
    let mut chart = QueueChart::new(axis(), false);
    // In two windows, which must make no difference.
    for window in [time(0)..time(55_000), time(55_000)..time(100_000)] {
        chart.add(spans, &window, &changes);
    }
    chart.total
}

/// The peaks, with `-` for null and `?` for partial.
fn drawn(series: &QueueSeries) -> String {
    let point = |(max, is_partial): (&Option<f64>, &bool)| {
        max.map_or("-".into(), |max| max.to_string()) + if *is_partial { "?" } else { "" }
    };
    Vec::from_iter(series.message_count.max.iter().zip(&series.partial).map(point)).join(" ")
}

fn marked(spans: &Spans) -> Vec<String> {
    Markers::new(spans, Vec::new(), &axis()).markers.into_iter().map(|marker| marker.summary).collect()
}

#[test]
fn an_unchanged_queue_is_a_line_and_a_restart_is_a_gap() {
    let spans = spans(&[reads(1, 10, 35), reads(1, 60, 90)], &[1]);
    assert_eq!(drawn(&chart(&spans, &[(1, 10, 5, Watched), (1, 60, 5, Watched)])), "- 5 5 5? -? -? 5 5 5 5");
    assert_eq!(marked(&spans), ["broker-1 restarted."]);
    // Without a sample at the start of the new span, it did not survive the restart.
    assert_eq!(drawn(&chart(&spans, &[(1, 10, 5, Watched)])), "- 5 5 5? -? -? - - - -");
}

#[test]
fn a_quiet_queue_is_known_only_while_sweeps_come() {
    let failing = Span { is_open: false, ..sweeps(1, 70, 85) };
    let spans = spans(&[reads(1, 0, 99), sweeps(1, 0, 25), failing], &[1]);
    assert_eq!(drawn(&chart(&spans, &[(1, 0, 5, Swept)])), "5 5 5? -? -? -? -? 5 5? -?");
    assert_eq!(drawn(&chart(&spans, &[(1, 0, 5, Swept), (1, 40, 8, Watched)])), "5 5 5? -? 8 8 8 8 8 8");
}

#[test]
fn a_failover_continues_the_node_and_a_split_brain_is_not_doubled() {
    let depths = [(1, 0, 25, Watched), (2, 50, 35, Watched)];
    let failover = spans(&[reads(1, 0, 25), reads(2, 50, 99)], &[2]);
    assert_eq!(drawn(&chart(&failover, &depths)), "25 25 25? -? -? 35 35 35 35 35");
    assert_eq!(marked(&failover), ["broker-2 took over from broker-1."]);
    let split = spans(&[reads(1, 0, 99), reads(2, 50, 75)], &[1]);
    assert_eq!(drawn(&chart(&split, &depths)), "25 25 25 25 25 35 35 35 25 25");
    assert_eq!(marked(&split), ["broker-2 became active beside broker-1."]);
}

#[test]
fn a_total_without_a_node_is_partial_unless_that_node_lacked_the_queue() {
    let spans = spans(&[reads(1, 0, 99), reads(3, 0, 45)], &[1]);
    let both = [(1, 0, 10, Watched), (3, 0, 20, Watched)];
    assert_eq!(drawn(&chart(&spans, &both)), "30 30 30 30 30? 10? 10? 10? 10? 10?");
    let deleted = [both[0], both[1], (3, 20, 0, Missing)];
    assert_eq!(drawn(&chart(&spans, &deleted)), "30 30 10 10 10 10 10 10 10 10");
}

#[test]
fn peaks_and_troughs_survive_and_those_of_different_moments_are_not_added() {
    let spans = spans(&[reads(1, 0, 99), reads(3, 0, 99)], &[1, 3]);
    let first = [(0, 1), (21, 900), (22, 0), (23, 1)].map(|(at, depth)| (1, at, depth, Watched));
    let second = [(0, 0), (25, 800), (26, 0)].map(|(at, depth)| (3, at, depth, Watched));
    let series = chart(&spans, &[&first[..], &second].concat());
    assert_eq!(drawn(&series), "1 1 900 1 1 1 1 1 1 1");
    assert_eq!(series.message_count.min[2], Some(0.0));
}

#[test]
fn a_new_day_is_seamless() {
    let next_day = |span| Span { run_started_at: time(0), ..span };
    let all = [reads(1, 0, 45), sweeps(1, 0, 62), next_day(reads(1, 45, 99)), next_day(sweeps(1, 62, 99))];
    let spans = spans(&all, &[1]);
    assert_eq!(drawn(&chart(&spans, &[(1, 0, 5, Swept), (1, 45, 5, Swept)])), "5 5 5 5 5 5 5 5 5 5");
    assert!(marked(&spans).is_empty());
}

#[test]
fn a_span_goes_on_until_a_restart_a_silence_or_midnight() {
    let after = |span: &Span, started: i64, now: i64| {
        span.continuation(time(started * 1000), time(now * 1000), &Settings::default())
    };
    let span = reads(1, 0, 100);
    assert_eq!(after(&span, 1, 140), Continuation::Extends);
    assert_eq!(after(&span, 0, 141), Continuation::Breaks);
    assert_eq!(after(&sweeps(1, 0, 100), 0, 700), Continuation::Extends);
    assert_eq!(after(&span, 105, 115), Continuation::Breaks);
    assert_eq!(after(&Span { is_open: false, ..span }, 0, 115), Continuation::Breaks);
    assert_eq!(after(&reads(1, 0, 86_390), 0, 86_405), Continuation::RollsOver);
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn an_axis_covers_its_range_within_its_points(
        from in -62_000_000_000_000..250_000_000_000_000i64, scale in 0..48u32, length: u64, most in 2..=1000u32,
    ) {
        let to = from + 1 + (length % (1 << scale)) as i64;
        let axis = Axis::new((Some(time(from)), Some(time(to))), None, Some(most), time(0)).unwrap();
        prop_assert!(axis.from <= time(from) && time(to) <= axis.to && axis.points <= most as usize);
        prop_assert_eq!(axis.steps(from, to), 0..axis.points);
    }
}
