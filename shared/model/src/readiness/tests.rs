use super::CheckKind::*;
use super::ConditionName::*;
use super::ConditionState::*;
use super::*;
use crate::broker::{BrokerRecord, Phase, Role};
use crate::fixtures::{at, facts, fail, polled, report, standalone};

fn pair(node: &str, is_in_sync: bool) -> [BrokerRecord; 2] {
    [("primary", Role::Primary, Phase::Active), ("backup", Role::Backup, Phase::Standby)].map(
        |(name, role, phase)| {
            let mut report = report(&format!("{node}-{name}"), node, role, phase);
            (report.ha_policy, report.replica_sync) =
                (Some("Replication w/quorum voting".into()), Some(is_in_sync));
            polled(report)
        },
    )
}

fn holding(queues: &[(&str, i64, i64, i64)]) -> Holdings {
    let queue = |&(name, message_count, delivering_count, durable_count): &(&str, _, _, _)| HeldQueue {
        name: name.into(),
        message_count,
        delivering_count,
        durable_count,
        is_paging: name == "paging",
    };
    Holdings { queues: queues.iter().map(queue).collect(), prepared_transactions: 0, is_persistent: true }
}

/// Every live node holds `held`.
fn judge(check: CheckKind, brokers: &[BrokerRecord], wanted: &str, held: &Holdings) -> Readiness {
    let topology = Topology::assemble(&facts(&Vec::from_iter(brokers), &[]), at(2));
    let live = topology.nodes.iter().filter(|node| node.state == crate::topology::NodeState::Live);
    let holdings = live.map(|node| (node.id.clone(), Ok(held.clone()))).collect();
    Readiness::judge(check, &topology, topology.broker_named(wanted).unwrap(), &holdings, at(2))
}

fn objections(readiness: &Readiness) -> Vec<(ConditionName, ConditionState)> {
    let unmet = readiness.conditions.iter().filter(|condition| condition.state != Passed);
    let unmet = Vec::from_iter(unmet.map(|condition| (condition.name, condition.state)));
    assert_eq!(readiness.safe, unmet.iter().all(|(_, state)| *state == Accepted), "{readiness:?}");
    unmet
}

#[test]
fn neither_broker_of_a_pair_may_restart_unless_both_are_up_and_in_sync() {
    let empty = holding(&[]);
    for name in ["a-primary", "a-backup"] {
        assert_eq!(objections(&judge(Restart, &pair("a", true), name, &empty)), []);
        assert_eq!(objections(&judge(Restart, &pair("a", false), name, &empty)), [(Replica, Failed)]);
    }
    // A primary goes on saying that a frozen backup is in sync.
    let mut brokers = pair("a", true);
    fail(&mut brokers[1], 2, ErrorCode::BrokerTimeout);
    assert_eq!(objections(&judge(Restart, &brokers, "a", &empty)), [(Replica, Failed)]);
    assert_eq!(objections(&judge(Restart, &brokers, "a-backup", &empty))[0], (Broker, Unknown));
}

#[test]
fn a_broker_that_does_not_answer_is_unknown_in_all_that_it_holds() {
    let mut broker = standalone("a");
    fail(&mut broker, 2, ErrorCode::BrokerUnreachable);
    let readiness = judge(Restart, &[broker], "a", &holding(&[]));
    assert_eq!(objections(&readiness).iter().filter(|(_, state)| *state == Unknown).count(), 7);
    assert!(
        readiness.summary.starts_with("It is not known to be safe to restart a."),
        "{}",
        readiness.summary
    );
}

#[test]
fn votes_must_remain_for_a_failover() {
    let (empty, mut brokers) = (holding(&[]), ["a", "b", "c"].map(|node| pair(node, true)).concat());
    assert_eq!(objections(&judge(Restart, &brokers, "a", &empty)), []);
    assert_eq!(objections(&judge(ScaleDown, &brokers, "a", &empty)), [(Quorum, Failed)]);
    brokers[4..].iter_mut().for_each(|broker| fail(broker, 2, ErrorCode::BrokerUnreachable));
    assert_eq!(objections(&judge(Restart, &brokers, "a", &empty)), [(Peers, Failed), (Quorum, Failed)]);
}

#[test]
fn a_node_with_no_backup_is_no_voter() {
    let brokers = [&pair("a", true)[..], &[standalone("b")]].concat();
    for name in ["a-primary", "a-backup"] {
        assert_eq!(objections(&judge(Restart, &brokers, name, &holding(&[]))), [(Quorum, Unknown)]);
    }
}

#[test]
fn paged_messages_are_not_known_to_be_durable() {
    let judge = |depth| judge(Restart, &[standalone("a")], "a", &holding(&[("paging", depth, 0, depth)]));
    assert_eq!((objections(&judge(5)), objections(&judge(0))), (vec![(NonDurable, Unknown)], vec![]));
}

#[test]
fn what_a_broker_holds_decides_a_restart_and_a_removal_differently() {
    let (to_b, to_a) = ("$.artemis.internal.sf.c.node-b", "$.artemis.internal.sf.c.node-a");
    let cases: [(Holdings, &[_], &[_]); 9] = [
        (holding(&[("orders", 5, 0, 5)]), &[], &[Messages]),
        (holding(&[("orders", 5, 0, 3)]), &[NonDurable], &[Messages]),
        (holding(&[("brokerdeck.trash.x", 5, 0, 5), ("brokerdeck.capture.x", 9, 0, 0)]), &[], &[Messages]),
        (holding(&[(to_b, 2, 2, 2)]), &[], &[Forwarding]),
        (holding(&[(to_a, 3, 2, 3)]), &[Forwarding], &[Forwarding]),
        (holding(&[("$ACTIVEMQ_ARTEMIS_MIRROR_dr", 7, 0, 7)]), &[Mirrors], &[Mirrors]),
        (Holdings { prepared_transactions: 1, ..holding(&[]) }, &[Transactions], &[Transactions]),
        (Holdings { is_persistent: false, ..holding(&[("orders", 1, 0, 1)]) }, &[Persistence], &[Messages]),
        (Holdings { is_persistent: false, ..holding(&[]) }, &[], &[]),
    ];
    for (held, against_restart, against_removal) in cases {
        for (check, expected) in [(Restart, against_restart), (ScaleDown, against_removal)] {
            let readiness = judge(check, &[standalone("a"), standalone("b")], "a", &held);
            assert_eq!(
                objections(&readiness),
                Vec::from_iter(expected.iter().map(|name| (*name, Failed))),
                "{held:?}"
            );
        }
    }
}

#[test]
fn the_trash_is_named_once() {
    let held =
        holding(&[("brokerdeck.trash.x", 2, 0, 2), ("brokerdeck.trash.y", 2, 0, 2), ("orders", 3, 0, 3)]);
    let summary = judge(ScaleDown, &[standalone("a"), standalone("b")], "a", &held).summary;
    assert!(summary.ends_with("7 messages: 4 in the trash, 3 on orders."), "{summary}");
}

#[test]
fn only_what_is_named_is_accepted() {
    let query = |accept: &str| CheckQuery { node: " a ".into(), accept: Some(accept.into()) }.check();
    assert_eq!(query("non-durable, PEERS,"), Ok(("a".into(), vec![NonDurable, Peers])));
    assert!(query("all").unwrap_err().to_string().contains("nonDurable"));

    let held = Holdings { prepared_transactions: 1, ..holding(&[("orders", 5, 0, 3)]) };
    let readiness = judge(Restart, &[standalone("a")], "a", &held).accepting(&[NonDurable, Peers]);
    assert_eq!(objections(&readiness), [(NonDurable, Accepted), (Transactions, Failed)]);
    let readiness = readiness.accepting(&[Transactions]);
    assert!(
        readiness.safe && readiness.summary.ends_with("cannot be used until it is back."),
        "{readiness:?}"
    );
}
