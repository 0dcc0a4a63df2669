//! The state machine and its notifications, on scripted verdicts. A step is five seconds.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use proptest::prelude::*;
use serde_json::{from_value, json};
use uuid::Uuid;

use super::threshold;
use crate::alert::judge::Verdict;
use crate::alert::*;
use crate::fixtures::{at, seeded};
use crate::id::ChannelId;
use crate::notification::Notification;

const TIMING: AlertTiming = AlertTiming {
    resolve_after: TimeDelta::seconds(10),
    group_wait: TimeDelta::seconds(10),
    group_gap: TimeDelta::seconds(20),
    repeat_after: TimeDelta::seconds(100),
    max_per_rule: 60,
};

struct Run {
    group: Group,
    rule: RuleDefinition,
    step: u64,
    channels: Vec<ChannelId>,
    silences: Vec<Silence>,
    sent: Vec<(u64, Notification)>,
}

impl Run {
    fn new(duration_seconds: u32) -> Self {
        Self {
            group: Group::new(ClusterId(Uuid::nil()), AlertRuleId(Uuid::nil())),
            rule: RuleDefinition { duration_seconds, ..threshold("depth", "above", 0.0) },
            step: 0,
            channels: vec![ChannelId(Uuid::nil())],
            silences: Vec::new(),
            sent: Vec::new(),
        }
    }

    /// Takes a sign for each queue: `m` met, `M` met and critical, `d` met and deep, `c` clear, `a` absorbed, `?` unknown.
    /// Gives the first alert's state. Every step starts from JSON, as after a takeover.
    fn step(&mut self, signs: &str) -> char {
        let verdict = |index: usize| match signs.as_bytes()[index] {
            b'c' => Verdict::Clear(AlertEnding::Recovered),
            b'a' => Verdict::Absorbed,
            b'?' => Verdict::Unknown("No data.".into()),
            sign => Verdict::Met(Box::new(AlertMatch {
                subject: AlertSubject {
                    key: index.to_string(),
                    name: format!("q{index}"),
                    address: Some(format!("q{index}")),
                    ..Default::default()
                },
                severity: if sign == b'M' { Severity::Critical } else { Severity::Warning },
                summary: String::new(),
                message_count: (sign == b'd').then_some(5000),
                node_ids: Vec::new(),
                excess: 0.0,
            })),
        };
        let met = |index| if let Verdict::Met(found) = verdict(index) { Some(*found) } else { None };
        let (group, now) = (&mut self.group, at(self.step));
        group.state = from_value(json!(group.state)).unwrap();
        group.alerts = from_value(json!(Vec::from_iter(group.open()))).unwrap();
        let of = |tracked: &Tracked| verdict(tracked.alert.subject.key.parse().unwrap());
        group.advance(&self.rule, (0..signs.len()).filter_map(met).collect(), of, &TIMING, now);
        let audience = Audience { channels: &self.channels, silences: &self.silences, environment: None };
        self.sent.extend(group.notify(audience, &TIMING, now).map(|notification| (self.step, notification)));
        self.step += 1;
        group.alerts.first().map_or('.', |first| format!("{:?}", first.alert.state).remove(0))
    }

    fn repeat(&mut self, signs: &str, times: usize) {
        (0..times).for_each(|_| _ = self.step(signs));
    }

    fn silence(&mut self, queues: &str, steps: u32) {
        let new = json!({"queues": queues, "durationSeconds": 5 * steps, "reason": "Planned"});
        self.silences.push(from_value::<NewSilence>(new).unwrap().check("admin", at(self.step)).unwrap());
    }

    /// The step of each notification, and how many it had firing and resolved.
    fn told(&self) -> Vec<(u64, usize, usize)> {
        self.sent.iter().map(|(step, sent)| (*step, sent.firing.len(), sent.resolved.len())).collect()
    }
}

#[test]
fn a_notification_begins_with_the_most_severe_and_then_the_deepest() {
    let mut run = Run::new(0);
    run.repeat("mdM", 10);
    let (_, sent) = &run.sent[0];
    assert_eq!(Vec::from_iter(sent.firing.iter().map(|alert| alert.subject.as_str())), ["q2", "q1", "q0"]);
}

#[test]
fn states_follow_verdicts() {
    for (verdicts, states, why) in [
        ("cmmmmccc c", ".PPFFFFR .", "it fires after its duration, and resolves after the wait"),
        ("mmcmmm", "PP.PPF", "a dip starts the pending clock again"),
        ("m????m", "PPPPPF", "missing data neither fires it nor stops its clock"),
        ("????", "....", "missing data starts nothing"),
        ("mmm????", "PPFFFFF", "missing data does not resolve it"),
        ("mmmcc?ccc", "PPFFFFFFR", "the wait must be seen whole"),
        ("mmmccmccm", "PPFFFFFFF", "a figure that hovers stays one alert"),
        ("mmmaaaa", "PPFFFFF", "becoming part of another finding does not resolve it"),
        ("mmaa", "PP..", "but keeps it from firing"),
    ] {
        let mut run = Run::new(10);
        let seen = verdicts.chars().map(|sign| if sign == ' ' { sign } else { run.step(&sign.to_string()) });
        assert_eq!(String::from_iter(seen), states, "{why}");
    }
}

#[test]
fn alerts_that_begin_together_are_one_notification_and_the_next_keeps_its_distance() {
    let mut run = Run::new(0);
    run.step(&("m".repeat(20) + &"c".repeat(31)));
    run.repeat(&("m".repeat(50) + "c"), 2);
    run.repeat(&"m".repeat(51), 5);
    run.repeat(&"c".repeat(51), 30);
    assert_eq!(run.told(), [(2, 50, 0), (6, 51, 0), (12, 0, 51)]);
    assert!(run.group.is_spent(&TIMING, at(run.step)));
}

#[test]
fn matches_past_the_bound_are_counted() {
    let mut run = Run::new(0);
    run.repeat(&"m".repeat(75), 3);
    assert_eq!((run.group.alerts.len(), run.group.state.omitted), (60, 15));
    assert!(run.sent[0].1.rule_name.contains("15 more"));
}

#[test]
fn reminders_stop_at_an_acknowledgement_but_worse_news_does_not() {
    let mut run = Run::new(0);
    run.repeat("m", 25);
    run.group.alerts[0].alert.acknowledgement =
        Some(Acknowledgement { by: "a".into(), at: at(25), note: None });
    run.repeat("m", 25);
    run.repeat("M", 3);
    run.repeat("m", 5);
    run.repeat("M", 5);
    assert_eq!(run.told(), [(2, 1, 0), (22, 1, 0), (52, 1, 0)]);
}

#[test]
fn a_silence_delays_firing_news_but_not_the_resolve_of_what_was_told() {
    let mut run = Run::new(0);
    run.silence("q0", 10);
    run.repeat("mm", 15);
    run.silence("*", 100);
    run.repeat("cc", 10);
    run.repeat("mc", 10);
    run.repeat("cc", 10);
    assert_eq!(run.told(), [(2, 1, 0), (12, 2, 0), (19, 0, 2)]);
}

#[test]
fn a_channel_that_comes_later_is_told_what_fires() {
    let mut run = Run::new(0);
    run.channels.clear();
    run.repeat("m", 5);
    assert_eq!(run.group.alerts[0].alert.notified_at, None);
    for _ in 0..2 {
        run.channels.push(ChannelId::random());
        run.repeat("m", 5);
    }
    assert_eq!(run.told(), [(7, 1, 0), (12, 1, 0)]);
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn only_known_data_moves_an_alert_and_all_that_is_told_is_closed(
        script in prop::collection::vec(("[mmMca?]{3}", 1..4usize, prop::bool::weighted(0.1)), 0..20),
        duration in 0..20u32,
    ) {
        let mut run = Run::new(duration);
        for (signs, times, is_silenced) in script {
            if is_silenced {
                run.silence("q1", 6);
            }
            for _ in 0..times {
                let before = Vec::from_iter(run.group.open().map(|tracked| tracked.alert.clone()));
                run.step(&signs);
                let sign = |alert: &Alert| signs.as_bytes()[alert.subject.key.parse::<usize>().unwrap()];
                for old in before.iter().filter(|old| sign(old) == b'?') {
                    let new = &run.group.alerts.iter().find(|new| new.alert.id == old.id).unwrap().alert;
                    prop_assert_eq!((new.state, new.since, new.missing_data.is_some()), (old.state, old.since, true));
                }
                for Tracked { alert, .. } in &run.group.alerts {
                    prop_assert!(alert.fired_at.is_none_or(|at| (at - alert.since).num_seconds() >= duration.into()));
                    prop_assert!(alert.state != AlertState::Resolved || sign(alert) == b'c');
                }
                let keys = BTreeSet::from_iter(run.group.open().map(|tracked| &tracked.alert.subject.key));
                prop_assert_eq!(keys.len(), run.group.open().count());
            }
        }
        run.repeat("ccc", 12);
        let mut open = BTreeSet::new();
        for (_, sent) in &run.sent {
            prop_assert!(sent.resolved.iter().all(|alert| open.remove(&alert.id)));
            open.extend(sent.firing.iter().map(|alert| alert.id.clone()));
        }
        prop_assert!(open.is_empty() && run.group.is_spent(&TIMING, at(run.step)));
        prop_assert!(run.sent.windows(2).all(|pair| pair[1].0 - pair[0].0 >= 4));
    }
}
