use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::change::{LeftReason, Way};
use crate::fixtures::{at, seeded};
use crate::queue::{QueueKey, QueueReading, RoutingType};

fn request(fields: Value) -> crate::fault::Result<RunRequest> {
    serde_json::from_value::<NewRun>(fields).unwrap().check(false)
}

fn replay() -> RunDefinition {
    request(json!({"kind": "replay", "queue": "DLQ", "all": true})).unwrap().definition
}

fn lane(has_target: bool, selected: i64) -> Lane {
    let key =
        |name: &str| QueueKey { name: name.into(), address: name.into(), routing_type: RoutingType::Anycast };
    let way = if has_target { Way::MoveTo("orders".into()) } else { Way::Delete };
    Lane::new(
        "n",
        "east",
        key("DLQ"),
        LaneAction::Take { way, target: has_target.then(|| key("orders")) },
        selected,
    )
}

fn send(lane: &mut Lane, length: usize, (taken, missed): (i64, i64), arrived: Option<i64>, is_repeat: bool) {
    lane.batch = Some(Batch { length, before: None });
    lane.settle(&Answers { taken, missed, ..Answers::default() }, arrived, is_repeat);
}

fn rise(acknowledged: i64, failed: i64) -> Option<Counters> {
    Some(Counters { broker_started_at: at(0), queue_id: 1, added: 0, acknowledged, failed })
}

#[test]
fn a_request_that_could_mean_more_than_it_says_is_refused() {
    for (fields, words) in [
        (json!({"kind": "delete", "queue": "q"}), "exactly one of `ids`"),
        (json!({"kind": "park", "queue": "q", "filter": " "}), "blank"),
        (json!({"kind": "park", "queue": "q", "queues": ["r"]}), "exactly one of `queue`"),
        (json!({"kind": "purge", "queues": []}), "from 1 to 100"),
        (json!({"kind": "purge", "queues": ["q", "r"], "ids": [1], "node": "n"}), "one queue"),
        (json!({"kind": "move", "queues": ["q", "r"], "all": true, "target": "r"}), "already on"),
        (json!({"kind": "pause", "queue": "q", "filter": "a = 1"}), "whole queues"),
        (json!({"kind": "retry", "queue": "q", "all": true, "waitSeconds": 5}), "Only a replay"),
        (json!({"kind": "purge", "queue": "q", "perSecond": 0}), "`perSecond` must be"),
        (json!({"kind": "park", "queue": "brokerdeck.trash.a.b.c"}), "holding queue"),
        (json!({"kind": "restore", "queue": "q"}), "trash entry"),
    ] {
        let detail = request(fields.clone()).unwrap_err().detail;
        assert!(detail.contains(words), "{fields}: {detail}");
    }
    assert_eq!(
        request(json!({"kind": "park", "queues": ["q", "r", "q"]})).unwrap().definition.queues,
        ["q", "r"]
    );
}

#[test]
fn a_replay_grows_its_steps_only_with_what_was_really_sent() {
    let (mut lane, mut lengths) = (lane(true, 1001), Vec::new());
    send(&mut lane, 1, (0, 1), Some(0), false);
    while let length @ 1.. = lane.next_length(&replay()) {
        lengths.push(length);
        send(&mut lane, length, (length as i64, 0), Some(length as i64), false);
    }
    assert_eq!(lengths, [1, 10, 100, 200, 200, 200, 200, 89]);
}

#[test]
fn a_batch_is_done_only_as_far_as_the_target_counted_it() {
    // Taken and missed; arrived; whether it is a repeat; then done, skipped and unconfirmed.
    for (has_target, answers, arrived, is_repeat, expected) in [
        (true, (10, 0), Some(25), false, (10, 0, 0)),
        (true, (7, 3), Some(25), false, (7, 3, 0)),
        (true, (10, 0), Some(6), false, (6, 0, 4)),
        (true, (4, 6), Some(10), true, (10, 0, 0)),
        (true, (4, 6), Some(8), true, (8, 2, 0)),
        (true, (4, 6), None, true, (4, 0, 6)),
        (false, (4, 6), None, false, (4, 6, 0)),
        (false, (4, 6), None, true, (10, 0, 0)),
    ] {
        let mut lane = lane(has_target, 30);
        send(&mut lane, 10, answers, arrived, is_repeat);
        let counts = lane.report.counts;
        assert_eq!((counts.done, counts.skipped, counts.unconfirmed), expected, "{answers:?} {arrived:?}");
        assert_eq!((counts.untouched, lane.is_finished()), (20, arrived == Some(6)));
    }
}

#[test]
fn a_step_passes_only_when_all_of_it_was_consumed() {
    let look = |remaining, returned, rise, consumer_count| CanaryLook {
        remaining,
        returned,
        rise,
        consumer_count,
        ..CanaryLook::default()
    };
    // The look, how many poll cycles it lasts, and then delivered, bounced and the reason to halt.
    for (look, cycles, expected) in [
        (look(0, 0, rise(10, 0), 1), 1, (10, 0, None)),
        (look(0, 0, rise(500, 7), 1), 1, (10, 0, None)),
        (look(0, 2, rise(500, 7), 1), 1, (8, 2, Some(HaltReason::Bounced))),
        (look(0, 0, rise(9, 1), 1), 1, (9, 1, Some(HaltReason::Bounced))),
        (look(0, 1, None, 1), 1, (9, 1, Some(HaltReason::Bounced))),
        (look(4, 0, rise(6, 0), 1), 12, (6, 0, Some(HaltReason::BackedUp))),
        (look(0, 0, rise(9, 0), 1), 12, (9, 0, Some(HaltReason::BackedUp))),
        (look(4, 0, rise(6, 0), 0), 1, (6, 0, Some(HaltReason::NoConsumer))),
        (
            CanaryLook { may_be_redistributed: true, ..look(0, 0, rise(10, 0), 1) },
            1,
            (0, 0, Some(HaltReason::NoConsumer)),
        ),
    ] {
        let mut lane = lane(true, 30);
        lane.canary = Some(Canary::new(0..10, 10, None, None));
        for cycle in 0..=cycles {
            let canary = lane.canary.as_ref().unwrap_or_else(|| panic!("{look:?} ended in cycle {cycle}"));
            assert_eq!(canary.is_settled_by(look, &replay(), false, at(cycle)), cycle == cycles, "{look:?}");
            lane.judge(look, &replay(), false, at(cycle));
        }
        let RunLane { counts, halt, .. } = lane.report;
        assert!(lane.canary.is_none(), "{look:?}");
        assert_eq!((counts.delivered, counts.bounced, halt.map(|halt| halt.reason)), expected, "{look:?}");
    }
}

#[test]
fn nothing_is_replayed_to_a_queue_that_cannot_take_it_now() {
    let reason = |consumer_count, paused, message_count| {
        let target = QueueReading { consumer_count, paused, message_count, ..QueueReading::default() };
        obstacle("orders", "east", &target, 1000).map(|halt| halt.reason)
    };
    assert_eq!([reason(1, false, 1000), reason(0, false, 0)], [None, Some(HaltReason::NoConsumer)]);
    assert_eq!([reason(1, true, 0), reason(1, false, 1001)], [Some(HaltReason::BackedUp); 2]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_selected_message_is_counted_once(
        batches in prop::collection::vec((0..=10_i64, 0..=10_i64, prop::option::of(-5..30_i64), any::<bool>()), 0..10),
        is_abandoned: bool,
    ) {
        let mut lane = lane(true, 110);
        for (taken, missed, arrived, is_repeat) in batches {
            send(&mut lane, 10, (taken, missed.min(10 - taken)), arrived, is_repeat);
        }
        lane.batch = Some(Batch { length: 10, before: None });
        if is_abandoned {
            lane.abandon();
        }
        let passed_over = vec![Leftover { count: 3, reason: LeftReason::NoOrigin, detail: String::new() }];
        let mut progress = RunProgress { passed_over, ..RunProgress::default() };
        progress.add_up([&lane].into_iter());
        let RunCounts { selected, done, skipped, unconfirmed, untouched, .. } = progress.counts;
        prop_assert_eq!((selected, done + skipped + unconfirmed + untouched), (113, 113));
        prop_assert!([done, skipped, unconfirmed, untouched].iter().all(|count| *count >= 0));
    }
}
