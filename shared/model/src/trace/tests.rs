use chrono::{DateTime, TimeDelta, Utc};
use proptest::prelude::*;
use serde_json::json;

use super::TraceState::*;
use super::*;
use crate::capture::{CaptureGap, Envelope, GapCause, Specimen};
use crate::event::{BrokerEvent, MESSAGE_DELIVERED, Subscription};
use crate::message::PropertyType;

fn at(millis: i64) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(1_000_000 + millis).unwrap()
}

/// An expectation with a deadline of 5 s, whose flows go through the database between rounds.
struct Desk {
    outlook: Outlook,
    flows: Vec<TracedFlow>,
}

impl Desk {
    fn new(reply_address: Option<&str>) -> Self {
        let request = json!({"requestAddress": "ask", "replyAddress": reply_address, "deadlineMillis": 5000});
        let (definition, _) =
            serde_json::from_value::<NewExpectation>(request).unwrap().check(&Default::default()).unwrap();
        let subscription = Some(Subscription { since: at(-1), fault: None, announces_deliveries: true });
        let outlook = Outlook {
            definition,
            progress: TraceProgress::default(),
            gaps: Vec::new(),
            tapped: ["ask".into(), "answer".into()].into(),
            hearings: vec![Hearing {
                node: "n".into(),
                node_name: "east".into(),
                subscription,
                has_delivered: true,
            }],
            grace: TimeDelta::seconds(1),
            horizon: None,
        };
        Self { outlook, flows: Vec::new() }
    }

    fn round(&mut self, act: impl FnOnce(&mut Correlator)) {
        let mut correlator =
            Correlator::new(&self.outlook.definition, &mut self.outlook.progress, self.flows.clone());
        act(&mut correlator);
        for flow in correlator.finish() {
            self.flows.retain(|known| known.id != flow.id);
            self.flows.push(flow);
        }
        self.flows.sort_by_key(|flow| flow.started_at);
    }

    fn see(
        &mut self,
        address: &str,
        millis: i64,
        headers: &[(&str, &str)],
        shape: impl FnOnce(&mut Envelope),
    ) {
        let properties =
            headers.iter().map(|(name, value)| (name.to_string(), (PropertyType::String, json!(value))));
        let mut envelope =
            Envelope { is_timed_exactly: true, properties: properties.collect(), ..Envelope::default() };
        shape(&mut envelope);
        let (id, address) = (self.outlook.progress.last_copy + 1, address.into());
        let specimen = Specimen {
            id,
            node: "n".into(),
            copy_id: id,
            copy_expiry: 0,
            address,
            arrived_at: at(millis),
            envelope,
            body: None,
        };
        self.round(|correlator| correlator.see(&specimen));
    }

    fn request(&mut self, millis: i64, id: &str, reply_to: &str) {
        self.see("ask", millis, &[("NATIVE_MESSAGE_ID", id), ("JMSReplyTo", reply_to)], |_| {});
    }

    fn reply(&mut self, millis: i64, id: &str) {
        self.see("answer", millis, &[("JMSCorrelationID", id)], |_| {});
    }

    fn hear(&mut self, kind: &str, millis: i64) {
        let event = BrokerEvent { queue: Some("t".into()), ..BrokerEvent::mark(kind, at(millis), None) };
        self.round(|correlator| correlator.hear(&Hint { at: at(millis), event }));
    }

    fn settle(&mut self, trail: &Trail) -> Vec<TraceState> {
        self.flows
            .iter_mut()
            .filter(|flow| flow.state == AwaitingReply)
            .for_each(|flow| self.outlook.settle(flow, trail));
        self.flows.iter().map(|flow| flow.state).collect()
    }
}

proptest! {
    #[test]
    fn healthy_calls_complete_in_whatever_order_their_copies_arrive(order in Just(Vec::from_iter(0..20_i64)).prop_shuffle()) {
        let mut desk = Desk::new(Some("answer"));
        for step in order {
            let (call, is_reply) = (step / 2, step % 2 == 1);
            if is_reply {
                desk.reply(call * 100 + call, &format!("ID:AMQP_STRING:{call}"));
            } else {
                desk.request(call * 100, &format!("ID:{call}"), "queue://answer");
            }
        }
        prop_assert_eq!(desk.settle(&Trail::default()), [Completed; 10]);
        prop_assert_eq!(Vec::from_iter(desk.flows.iter().filter_map(|flow| flow.latency_millis)), Vec::from_iter(0..10));
    }
}

#[test]
fn a_late_reply_revises_a_verdict_and_a_second_one_is_an_orphan() {
    let mut desk = Desk::new(Some("answer"));
    desk.request(0, "a", "queue://answer");
    assert_eq!(desk.settle(&Trail::default()), [ResponderDropped]);
    desk.reply(9000, "a");
    desk.reply(9001, "a");
    assert_eq!(desk.settle(&Trail::default()), [Completed, OrphanedReply]);
    let flow = &desk.flows[0];
    assert_eq!((flow.late, flow.revised_from, flow.inferred), (true, Some(ResponderDropped), false));
}

#[test]
fn the_deadline_is_the_requests_lifetime_whatever_the_senders_clock_says() {
    let mut desk = Desk::new(Some("answer"));
    desk.see("ask", 0, &[], |envelope| {
        (envelope.sent_at, envelope.expires_at) = (Some(at(-60_000)), Some(at(-58_000)))
    });
    desk.see("ask", 1, &[], |_| {});
    assert_eq!(
        Vec::from_iter(desk.flows.iter().map(|flow| flow.deadline_at)),
        [Some(at(2000)), Some(at(5001))]
    );
    let trail = Trail { expiry_doubt: Some("It may have expired.".into()), ..Trail::default() };
    assert_eq!(desk.settle(&trail), [TimedOut, ResponderDropped]);
}

#[test]
fn what_a_gap_may_hide_is_unknown() {
    let mut desk = Desk::new(Some("answer"));
    let gap = |address: &str, from, to| CaptureGap {
        node_name: "west".into(),
        address: address.into(),
        from: at(from),
        to: Some(at(to)),
        cause: GapCause::Loss,
    };
    desk.outlook.gaps = vec![gap("answer", 4000, 4500), gap("ask", 20_000, 21_000)];
    desk.request(0, "hidden", "queue://answer");
    desk.request(19_000, "seen", "queue://answer");
    desk.request(19_001, "astray", "queue://other");
    desk.reply(22_000, "request in the gap");
    desk.reply(40_000, "no request");
    assert_eq!(desk.settle(&Trail::default()), [Unknown, ResponderDropped, Unknown, Unknown, OrphanedReply]);
}

#[test]
fn a_delivery_is_credited_to_the_request_that_is_still_waited_for() {
    let mut desk = Desk::new(None);
    desk.request(0, "dropped", "temp-queue://t");
    desk.request(6000, "answered", "temp-queue://t");
    desk.request(6500, "abandoned", "temp-queue://t");
    desk.hear(MESSAGE_DELIVERED, 6010);
    desk.hear("BINDING_REMOVED", 7000);
    assert_eq!(desk.settle(&Trail::default()), [ResponderDropped, Completed, Orphaned]);
    assert_eq!((desk.flows[1].latency_millis, desk.flows[1].inferred), (Some(10), true));
    assert!(!desk.flows[1].ambiguous);
}

#[test]
fn a_dropped_call_on_a_reused_queue_makes_those_behind_it_ambiguous() {
    let mut desk = Desk::new(None);
    desk.request(0, "dropped", "temp-queue://t");
    for at in [1000, 2000] {
        desk.request(at, &format!("answered at {at}"), "temp-queue://t");
        desk.hear(MESSAGE_DELIVERED, at + 10);
    }
    assert_eq!(desk.settle(&Trail::default()), [Completed, Completed, ResponderDropped]);
    assert!(desk.flows.iter().all(|flow| flow.ambiguous && flow.inferred && !flow.late));
    assert!(desk.flows[2].reason.as_ref().unwrap().contains("may have been another"));
}

#[test]
fn without_announced_deliveries_only_a_queue_that_never_got_anything_proves_a_failure() {
    for (untouched, state) in [("other", Unknown), ("t", ResponderDropped)] {
        let mut desk = Desk::new(None);
        desk.outlook.hearings[0].subscription.as_mut().unwrap().announces_deliveries = false;
        desk.request(0, "a", "temp-queue://t");
        assert_eq!(
            desk.settle(&Trail { untouched_queues: [untouched.into()].into(), ..Trail::default() }),
            [state]
        );
        assert_eq!(FlowDetail::new(desk.flows.remove(0), [None, None]).remedy.is_some(), state == Unknown);
    }
}
