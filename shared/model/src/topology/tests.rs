use proptest::prelude::*;

use super::*;
use crate::broker::{BrokerRecord, BrokerReport, Member, WriteAccess};
use crate::cluster::ClusterFacts;
use crate::fault::ErrorCode;
use crate::fixtures::*;

fn pair() -> (BrokerRecord, BrokerRecord) {
    (
        polled(report("p", "n", Role::Primary, Phase::Active)),
        polled(report("b", "n", Role::Backup, Phase::Standby)),
    )
}

fn seen(brokers: &[&BrokerRecord], cycle: u64) -> Topology {
    Topology::assemble(&facts(brokers, &[]), at(cycle))
}

fn summary(facts: &ClusterFacts, cycle: u64) -> ClusterSummary {
    ClusterSummary::new(facts, &Topology::assemble(facts, at(cycle)), Vec::new(), at(cycle))
}

fn kinds(summary: &ClusterSummary) -> Vec<ProblemKind> {
    summary.problems.iter().map(|problem| problem.kind).collect()
}

#[test]
fn a_pair_is_one_healthy_node_named_after_its_primary() {
    let (primary, backup) = pair();
    let facts = facts(&[&backup, &primary], &[source(1, &primary, 7)]);
    let [node] = &Topology::assemble(&facts, at(1)).nodes[..] else { panic!("expected one node") };
    assert_eq!(
        (node.name.as_str(), node.state, node.replication),
        ("p", NodeState::Live, Replication::InSync)
    );
    let summary = summary(&facts, 1);
    assert_eq!(
        (summary.health, summary.message_count, summary.coverage.complete),
        (Health::Ok, Some(7), true)
    );
}

#[test]
fn split_brain_is_suspected_then_critical_then_over() {
    let (mut primary, mut backup) = pair();
    for (cycle, phase, expected) in [
        (2, Phase::Active, SplitBrain::Suspected),
        (3, Phase::Active, SplitBrain::Critical),
        (4, Phase::Standby, SplitBrain::None),
        (5, Phase::Active, SplitBrain::Suspected),
    ] {
        answer(&mut primary, cycle, Phase::Active);
        answer(&mut backup, cycle, phase);
        assert_eq!(seen(&[&primary, &backup], cycle).split_brain, expected, "cycle {cycle}");
    }
}

#[test]
fn a_failover_is_clean_while_the_dead_primarys_poll_still_hangs() {
    let (primary, mut backup) = pair();
    answer(&mut backup, 2, Phase::Active);
    assert_eq!(seen(&[&primary, &backup], 2).split_brain, SplitBrain::None);
    assert_eq!(serving_brokers(&[primary, backup.clone()]), [backup.id]);
}

#[test]
fn one_broker_behind_two_urls_is_read_once() {
    let mut first = standalone("a");
    let mut second = BrokerRecord { state: first.state.clone(), ..unpolled("alias") };
    answer(&mut first, 2, Phase::Active);
    answer(&mut second, 2, Phase::Active);
    let topology = seen(&[&first, &second], 2);
    assert_eq!(topology.split_brain, SplitBrain::None);
    assert_eq!(topology.nodes[0].brokers[1].duplicate_of, Some(first.id));
    assert_eq!(serving_brokers(&[first.clone(), second.clone()]), [first.id]);

    fail(&mut first, 3, ErrorCode::BrokerUnreachable);
    assert_eq!(serving_brokers(&[first, second.clone()]), [second.id]);
}

#[test]
fn clones_that_differ_only_in_their_process_are_a_split_brain() {
    let original = report("a", "n", Role::Standalone, Phase::Active);
    let clone = BrokerReport { process: Some("2@a".into()), ..original.clone() };
    assert_eq!(seen(&[&polled(original), &polled(clone)], 1).split_brain, SplitBrain::Suspected);
}

#[test]
fn a_stopped_node_keeps_its_messages_as_stale() {
    let (a, mut b) = (standalone("a"), standalone("b"));
    let sources = [source(1, &a, 30), source(2, &b, 100)];
    fail(&mut b, 2, ErrorCode::BrokerUnreachable);
    let summary = summary(&facts(&[&a, &b], &sources), 2);
    assert_eq!((summary.message_count, summary.stale_message_count), (Some(130), 100));
    assert_eq!(summary.problems[0].summary, "b is down. It was last seen with 100 messages.");
    assert_eq!((summary.health, summary.nodes_live, summary.coverage.complete), (Health::Critical, 1, false));
}

#[test]
fn figures_from_before_a_restart_are_stale_until_swept_again() {
    let mut broker = standalone("a");
    let sources = [source(1, &broker, 5)];
    let restarted = BrokerReport { started_at: Some(at(2)), ..broker.state.report.clone().unwrap() };
    broker.state.record(2, at(2), Ok(restarted));
    assert_eq!(summary(&facts(&[&broker], &sources), 2).stale_message_count, 5);
}

#[test]
fn a_url_that_answers_as_a_new_node_leaves_the_old_one_listed() {
    let mut broker = standalone("a");
    let sources = [source(1, &broker, 100)];
    broker.state.record(2, at(2), Ok(report("a", "fresh", Role::Standalone, Phase::Active)));
    let nodes = Topology::assemble(&facts(&[&broker], &sources), at(2)).nodes;
    let listed: Vec<_> =
        nodes.iter().map(|node| (node.name.as_str(), node.state, node.dismissable)).collect();
    assert_eq!(listed, [("a", NodeState::Live, false), ("a (node-a)", NodeState::Gone, true)]);
}

#[test]
fn nodes_that_share_a_name_are_told_apart_by_address() {
    let named_alike = |host| BrokerRecord {
        state: polled(report("amq", host, Role::Standalone, Phase::Active)).state,
        ..unpolled(host)
    };
    let nodes = seen(&[&named_alike("pod-0"), &named_alike("pod-1")], 1).nodes;
    assert_eq!([&nodes[0].name, &nodes[1].name], ["amq (pod-0:8161)", "amq (pod-1:8161)"]);
}

#[test]
fn a_backup_that_only_waits_is_named_and_is_no_sighting_of_its_node() {
    let (mut primary, mut backup) = pair();
    let sources = [source(1, &primary, 3)];
    backup.state.report.as_mut().unwrap().replica_sync = Some(false);
    fail(&mut primary, 9, ErrorCode::BrokerUnreachable);
    answer(&mut backup, 9, Phase::Standby);
    let facts = facts(&[&primary, &backup], &sources);
    assert_eq!(Topology::assemble(&facts, at(9)).nodes[0].last_seen_at, Some(at(1)));
    let expected = "p is down, and b has not taken over. It was last seen with 3 messages.";
    assert_eq!(summary(&facts, 9).problems[0].summary, expected);
}

#[test]
fn each_fault_gives_its_own_state() {
    for (code, broker_state, node_state) in [
        (ErrorCode::BrokerTimeout, BrokerCondition::Unreachable, NodeState::Down),
        (ErrorCode::BrokerStarting, BrokerCondition::Starting, NodeState::Starting),
        (ErrorCode::BrokerCredentialsRefused, BrokerCondition::Refused, NodeState::Unknown),
    ] {
        let mut broker = standalone("a");
        fail(&mut broker, 2, code);
        let node = &seen(&[&broker], 2).nodes[0];
        assert_eq!((node.brokers[0].state, node.state), (broker_state, node_state));
    }
}

#[test]
fn without_a_worker_everything_turns_stale() {
    let broker = standalone("a");
    let summary = summary(&facts(&[&broker], &[source(1, &broker, 5)]), 10);
    assert_eq!((kinds(&summary), summary.stale_message_count), (vec![ProblemKind::NotMonitored], 5));
}

#[test]
fn before_the_first_poll_totals_are_unknown() {
    let summary = summary(&facts(&[&unpolled("a")], &[]), 0);
    assert_eq!((summary.health, summary.message_count, summary.queue_count), (Health::Unknown, None, None));
}

#[test]
fn a_dead_backup_is_one_problem_not_two() {
    let (mut primary, mut backup) = pair();
    primary.state.report.as_mut().unwrap().replica_sync = Some(false);
    let sources = [source(1, &primary, 0)];
    assert_eq!(kinds(&summary(&facts(&[&primary, &backup], &sources), 1)), [ProblemKind::ReplicaNotInSync]);
    fail(&mut backup, 2, ErrorCode::BrokerUnreachable);
    assert_eq!(kinds(&summary(&facts(&[&primary, &backup], &sources), 2)), [ProblemKind::BrokerFault]);
}

#[test]
fn other_members_get_a_suggested_url_until_registered() {
    let member = |node_id: &str, live: &str, backup: Option<&str>| Member {
        node_id: node_id.into(),
        live: Some(live.into()),
        backup: backup.map(Into::into),
    };
    let (mut primary, backup) = pair();
    primary.state.report.as_mut().unwrap().members = vec![
        member("n", "internal:61616", Some("internal:61716")),
        member("other", "mq-2:61616", None),
        member("unsafe", "169.254.0.9:61616", None),
    ];
    let suggestions = |brokers: &[&BrokerRecord]| -> Vec<_> {
        let found = seen(brokers, 1).unregistered.into_iter();
        found.map(|found| (found.live, found.suggested_url.map(|url| url.authority()))).collect()
    };
    let (other, backup_port) = (Some("mq-2:8161".to_owned()), Some("p:8261".to_owned()));
    assert_eq!(seen(&[&primary], 1).nodes_total(), 3);
    assert_eq!(suggestions(&[&primary]), [(true, None), (false, backup_port), (true, other)]);
    assert_eq!(suggestions(&[&primary, &backup, &unpolled("mq-2")]), [(true, None)]);
}

#[test]
fn the_ledger_follows_the_strictest_broker_that_answered() {
    let (writable, mut read_only, mut silent) = (standalone("a"), standalone("b"), standalone("c"));
    read_only.state.report.as_mut().unwrap().write_access = WriteAccess::Denied;
    fail(&mut silent, 2, ErrorCode::BrokerUnreachable);
    let ledger = capabilities(&facts(&[&writable, &read_only, &silent], &[]), at(2));
    let states: Vec<_> = ledger.iter().map(|capability| capability.state).collect();
    use CapabilityState::*;
    assert_eq!(states, [Available, Unavailable, Unknown, Unknown]);
    assert_eq!(ledger[0].brokers[2].state, Unknown);
    assert_eq!(ledger[1].fix.as_ref().unwrap().file, "etc/management.xml");
}

#[test]
fn refused_credentials_make_management_unavailable_with_a_fix() {
    let mut broker = standalone("a");
    fail(&mut broker, 2, ErrorCode::BrokerCredentialsRefused);
    let read = &capabilities(&facts(&[&broker], &[]), at(2))[0];
    assert_eq!(read.state, CapabilityState::Unavailable);
    assert_eq!(read.fix.as_ref().unwrap().file, "etc/artemis-roles.properties");
}

#[test]
fn a_poll_that_changes_nothing_keeps_the_shape() {
    let mut broker = standalone("a");
    let before = seen(&[&broker], 1).shape();
    answer(&mut broker, 2, Phase::Active);
    assert_eq!(seen(&[&broker], 2).shape(), before);
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn split_brain_counts_the_latest_cycles_with_both_active(history in prop::collection::vec(any::<(bool, bool)>(), 1..12)) {
        let (mut primary, mut backup) = pair();
        let phase = |active| if active { Phase::Active } else { Phase::Standby };
        for (cycle, (first, second)) in (2..).zip(&history) {
            answer(&mut primary, cycle, phase(*first));
            answer(&mut backup, cycle, phase(*second));
        }
        let streak = history.iter().rev().take_while(|(first, second)| *first && *second).count();
        let expected = [SplitBrain::None, SplitBrain::Suspected, SplitBrain::Critical][streak.min(2)];
        prop_assert_eq!(seen(&[&primary, &backup], history.len() as u64 + 1).split_brain, expected);
    }
}
