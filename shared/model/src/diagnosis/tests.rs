use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use chrono::TimeDelta;
use proptest::prelude::*;

use super::FindingKind::*;
use super::*;
use crate::broker::{BrokerRecord, Gauges, Phase, Role};
use crate::cluster::ClusterFacts;
use crate::fault::ErrorCode;
use crate::fixtures::{answer, at, facts, fail, polled, report, seeded, source, standalone};
use crate::id::{QueueId, SourceId};
use crate::queue::{Grid, QueueKey, QueueReading, RoutingType, Sample, Scrape, ScrapeKind, Source};
use crate::topology::Topology;

/// Poll cycles in the default window.
const WINDOW: u64 = 12;

/// One broker with one queue, read and asked for evidence in every cycle.
struct Ward {
    broker: BrokerRecord,
    source: Source,
    grid: Grid,
    diagnostician: Diagnostician,
    setup: BrokerSetup,
    /// What the dead-letter queue has received, if there is one.
    buried: Option<i64>,
    cycle: u64,
}

/// By cycle.
type Readings = fn(i64) -> QueueReading;

fn orders() -> QueueKey {
    QueueKey { name: "orders".into(), address: "orders".into(), routing_type: RoutingType::Anycast }
}

fn sweep(reading: QueueReading, cycle: u64) -> Scrape {
    let sample = Sample { reading, clock: Duration::from_secs(5 * cycle) };
    Scrape { kind: ScrapeKind::Sweep, queues: [(orders(), sample)].into(), missing: HashSet::new() }
}

fn consumed(added: i64, acknowledged: i64) -> QueueReading {
    QueueReading {
        message_count: added - acknowledged,
        delivering_count: (added - acknowledged).min(1),
        consumer_count: 1,
        messages_added: added,
        messages_acknowledged: acknowledged,
        ..QueueReading::default()
    }
}

fn unconsumed(depth: i64) -> QueueReading {
    QueueReading { message_count: depth, messages_added: depth, ..QueueReading::default() }
}

impl Ward {
    fn new() -> Self {
        let broker = standalone("a");
        Self {
            source: source(1, &broker, 0),
            broker,
            grid: Grid::new(BTreeMap::new(), Vec::new(), QueueId(0)),
            diagnostician: Diagnostician::default(),
            setup: BrokerSetup { started_at: at(0), ..BrokerSetup::default() },
            buried: None,
            cycle: 1,
        }
    }

    fn gauges(&mut self, gauges: Gauges) {
        self.broker.state.report.as_mut().unwrap().gauges = gauges;
    }

    fn facts(&self) -> ClusterFacts {
        facts(&[&self.broker], std::slice::from_ref(&self.source))
    }

    fn read(&mut self, reading: QueueReading) -> Vec<Finding> {
        self.cycle += 1;
        let now = at(self.cycle);
        answer(&mut self.broker, self.cycle, Phase::Active);
        let (mut sweep, mut evidence) = (sweep(reading, self.cycle), NodeEvidence::default());
        if let Some(buried) = self.buried {
            let key = QueueKey { name: "DLQ".into(), address: "DLQ".into(), ..orders() };
            sweep.queues.insert(key, Sample { reading: consumed(buried, buried), ..sweep.queues[&orders()] });
            let policy =
                AddressPolicy { dead_letter_address: Some("DLQ".into()), ..AddressPolicy::default() };
            evidence.policies.push(("orders".into(), policy));
        }
        self.grid.apply(SourceId(1), &self.source.node_id, sweep, &[]);
        (self.source.read_at, self.source.swept_at) = (now, now);
        let node = Topology::assemble(&self.facts(), now).nodes.remove(0);
        let setup = BrokerSetup { taken_at: now, ..self.setup.clone() };
        self.diagnostician.inquiry(&node, &setup, &self.grid);
        self.diagnostician.record(&node, NodeEvidence { setup, ..evidence }, &self.grid);
        self.diagnose()
    }

    fn miss(&mut self) -> Vec<Finding> {
        self.cycle += 1;
        fail(&mut self.broker, self.cycle, ErrorCode::BrokerUnreachable);
        self.diagnose()
    }

    fn diagnose(&mut self) -> Vec<Finding> {
        self.diagnostician.diagnose(&self.facts(), &self.grid, &[], at(self.cycle)).0.to_vec()
    }

    fn run(&mut self, cycles: u64, reading: impl Fn(i64) -> QueueReading) -> Vec<Finding> {
        (0..cycles).map(|_| self.read(reading(self.cycle as i64))).last().unwrap()
    }
}

fn kinds(findings: &[Finding]) -> Vec<FindingKind> {
    findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn a_queue_is_judged_only_after_a_whole_window() {
    let cases: [(Readings, _, &str); 5] = [
        (|_| unconsumed(40), NoConsumer, "orders holds 40 messages and has no consumer."),
        (|_| consumed(40, 3), StalledConsumer, "by a consumer, which has 1 message"),
        (|cycle| consumed(100 * cycle, 50 * cycle), FallingBehind, "gains 10/s"),
        (
            |cycle| consumed(10_000, 100 * cycle),
            Draining,
            "draining at 20/s, and will be empty in about 7 min",
        ),
        (|_| QueueReading { consumer_count: 1, ..unconsumed(5) }, NotDelivering, "are given none"),
    ];
    for (reading, kind, words) in cases {
        let mut ward = Ward::new();
        assert_eq!(kinds(&ward.run(WINDOW, reading)), [TooLittleData]);
        let found = ward.run(if kind == NotDelivering { 3 * WINDOW } else { 1 }, reading);
        assert_eq!(kinds(&found), [kind]);
        assert!(found[0].summary.contains(words), "{}", found[0].summary);
    }
}

impl Ward {
    /// In each cycle, so many are acknowledged, killed, and received by the dead-letter queue.
    fn fail(&mut self, cycles: u64, [acknowledged, killed, buried]: [i64; 3]) -> Vec<Finding> {
        let step = |_| {
            let last = self.grid.cells(SourceId(1)).find(|(key, _)| **key == orders());
            let mut reading = last.map_or(consumed(0, 0), |(_, cell)| cell.reading);
            reading.messages_added += acknowledged + killed;
            reading.messages_acknowledged += acknowledged;
            reading.messages_killed += killed;
            *self.buried.get_or_insert(0) += buried;
            self.read(reading)
        };
        let mut found = (0..cycles).map(step).last().unwrap();
        found.retain(|finding| finding.category == Category::Queue);
        found
    }
}

#[test]
fn an_empty_queue_is_failing_if_many_of_its_messages_keep_being_dead_lettered() {
    for (each, summary) in [
        ([0, 2, 2], Some("orders is failing: 20 of its last 20 messages went to the dead-letter queue.")),
        ([9, 1, 5], Some("orders is failing: 10 of its last 100 messages went to the dead-letter queue.")),
        ([10, 1, 1], None),
        // An operator deletes them.
        ([0, 50, 0], None),
    ] {
        let found = Ward::new().fail(20, each);
        assert_eq!(found.first().map(|finding| finding.summary.as_str()), summary);
    }
    let mut ward = Ward::new();
    ward.fail(1, [0, 1, 1]);
    assert_eq!(ward.fail(1, [0, 500, 500]), [], "one burst");
}

#[test]
fn a_failing_queue_is_well_after_ten_clean_rounds_and_not_because_its_owner_changed() {
    let mut ward = Ward::new();
    let found = ward.fail(5, [0, 2, 2]);
    assert_eq!(kinds(&ward.fail(9, [0, 0, 0])), [DeadLettering]);
    assert_eq!(ward.fail(1, [0, 0, 0]), []);

    ward.diagnostician = Diagnostician::new(found, Vec::new());
    let found = ward.fail(10, [1, 0, 0]);
    assert_eq!((kinds(&found), found[0].stale), (vec![DeadLettering], true));
    assert_eq!(ward.fail(1, [1, 0, 0]), []);
}

#[test]
fn a_new_consumer_of_a_stuck_queue_has_a_window_before_it_is_blamed() {
    let mut ward = Ward::new();
    assert_eq!(kinds(&ward.run(3 * WINDOW, |_| unconsumed(40))), [NoConsumer]);
    let found = ward.run(WINDOW, |_| consumed(40, 0));
    assert_eq!((kinds(&found), found[0].stale), (vec![NoConsumer], true));
    assert_eq!(kinds(&ward.read(consumed(40, 0))), [StalledConsumer]);
}

#[test]
fn a_consumer_that_keeps_crashing_keeps_its_queue_an_incident() {
    let crashing = |cycle| match cycle % 4 {
        0 => consumed(40, 3),
        _ => QueueReading { consumer_count: 0, delivering_count: 0, ..consumed(40, 3) },
    };
    let mut ward = Ward::new();
    ward.run(2 * WINDOW, crashing);
    for _ in 0..WINDOW {
        assert_eq!(kinds(&ward.run(1, crashing)), [StalledConsumer]);
    }
}

#[test]
fn scheduled_messages_and_a_single_burst_are_no_backlog() {
    assert_eq!(Ward::new().run(2 * WINDOW, |_| QueueReading { scheduled_count: 9, ..unconsumed(9) }), []);
    let mut ward = Ward::new();
    for cycle in 0..3 * WINDOW as i64 {
        let found = ward.read(consumed(50 + 10 * cycle + if cycle > 15 { 5000 } else { 0 }, 10 * cycle));
        assert!(!found.iter().any(Finding::is_incident), "{found:?}");
    }
}

#[test]
fn a_finding_is_kept_through_an_outage_and_a_takeover_and_ends_only_when_seen_to() {
    let mut ward = Ward::new();
    let behind = ward.run(WINDOW + 1, |cycle| consumed(100 * cycle, 50 * cycle)).remove(0);
    let during = ward.miss();
    assert_eq!((kinds(&during), during[1].stale), (vec![NodeDown, FallingBehind], true));

    ward.diagnostician = Diagnostician::new(during, Vec::new());
    assert_eq!(
        ward.run(WINDOW, |cycle| consumed(100 * cycle, 50 * cycle)),
        [Finding { stale: true, ..behind.clone() }]
    );
    let again = ward.run(1, |cycle| consumed(100 * cycle, 50 * cycle));
    assert_eq!((again[0].stale, again[0].since), (false, behind.since));
    assert_eq!(ward.read(consumed(9000, 9000)), []);
}

#[test]
fn a_disk_blocks_at_its_limit_and_warns_with_a_time_before_that() {
    let disk =
        |used| Gauges { disk_used_percent: Some(used), disk_limit_percent: Some(90.0), ..Gauges::default() };
    let mut ward = Ward::new();
    let mut found = Vec::new();
    for step in 0..=60_u8 {
        ward.gauges(disk(70.0 + f32::from(step) / 60.0));
        found = ward.read(unconsumed(0));
    }
    assert_eq!((kinds(&found), found[0].severity), (vec![DiskFilling], Severity::Warning));
    assert!(found[0].summary.contains("will reach its limit of 90% in about 95 min"), "{}", found[0].summary);

    let mut roomy = Ward::new();
    for step in 0..=60_u8 {
        roomy.gauges(disk(10.0 + f32::from(step) / 60.0));
        assert_eq!(roomy.read(unconsumed(0)), [], "five minutes say nothing of the next six hours");
    }

    ward.gauges(disk(91.0));
    let found = ward.read(unconsumed(0));
    assert_eq!((kinds(&found), found[0].severity), (vec![DiskFull], Severity::Critical));
    assert_eq!(
        found[0].summary,
        "Producers are blocked on a, whose disk is 91% full against a limit of 90%."
    );
}

#[test]
fn a_clock_is_skewed_past_five_seconds() {
    for (seconds, expected) in [(5, vec![]), (-40, vec![ClockSkew])] {
        let mut ward = Ward::new();
        ward.setup.clock_skew = TimeDelta::seconds(seconds);
        assert_eq!(kinds(&ward.read(unconsumed(0))), expected);
    }
}

#[test]
fn a_lone_voting_pair_and_mixed_versions_are_risks_and_not_incidents() {
    let member = |name, role, phase, version: &str| {
        let mut report = report(name, "pair", role, phase);
        (report.ha_policy, report.version) =
            (Some("Replication Primary w/quorum voting".into()), Some(version.into()));
        polled(report)
    };
    let (primary, backup) = (
        member("p", Role::Primary, Phase::Active, "2.40.0"),
        member("b", Role::Backup, Phase::Standby, "2.35.0"),
    );
    let (facts, mut ward) = (facts(&[&primary, &backup], &[source(1, &primary, 0)]), Ward::new());
    let (found, _) = ward.diagnostician.diagnose(&facts, &ward.grid, &[], at(1));
    assert_eq!(kinds(found), [LonePair, VersionsDiffer]);
    assert!(!found.iter().any(Finding::is_incident));
}

#[test]
fn a_restart_loses_only_what_neither_came_back_nor_could_have_been_consumed() {
    let cases: [(Readings, _, _); 4] = [
        (|_| unconsumed(100), 0, Some(100)),
        (|_| unconsumed(100), 60, Some(40)),
        (|_| unconsumed(100), 100, None),
        (|cycle| consumed(100 * cycle + 50, 100 * cycle), 0, None),
    ];
    for (before, back, lost) in cases {
        let mut ward = Ward::new();
        ward.run(3, before);
        let losses = came_back_short(&ward.grid, &ward.source, &sweep(unconsumed(back), 1), at(6), at(9));
        assert_eq!(losses.first().map(|loss| loss.count), lost);
    }
}

#[test]
fn each_restart_that_loses_messages_is_a_new_finding() {
    let mut ward = Ward::new();
    ward.run(3, |_| unconsumed(100));
    let ids = [9, 20].map(|cycle| {
        let losses = came_back_short(&ward.grid, &ward.source, &sweep(unconsumed(0), 1), at(6), at(cycle));
        let found = Diagnostician::default().diagnose(&ward.facts(), &ward.grid, &losses, at(21)).0.to_vec();
        found.into_iter().find(|finding| finding.kind == MessagesLost).unwrap().id
    });
    assert_ne!(ids[0], ids[1]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn consumers_that_keep_up_never_make_an_incident(steps in prop::collection::vec((100..1000_i64, 0..20_i64), 30..60)) {
        let (mut ward, mut added) = (Ward::new(), 0);
        for (arrived, waiting) in steps {
            added += arrived;
            let found = ward.read(consumed(added, added - waiting));
            prop_assert!(!found.iter().any(Finding::is_incident), "{found:?}");
        }
    }

    #[test]
    fn no_pattern_of_outages_ends_a_finding(answers in prop::collection::vec(any::<bool>(), 1..60)) {
        let mut ward = Ward::new();
        let first = ward.run(WINDOW + 1, |_| unconsumed(40)).remove(0);
        for answers in answers {
            let found = if answers { ward.read(unconsumed(40)) } else { ward.miss() };
            prop_assert!(found.iter().any(|finding| (&finding.id, finding.since) == (&first.id, first.since)), "{found:?}");
        }
    }
}

#[test]
fn severity_outweighs_reach_which_outweighs_the_size_of_a_backlog() {
    let weight = |kind, severity, message_count| {
        Finding { message_count, ..Finding::new(kind, &[], severity, String::new(), at(0)) }.weight()
    };
    let worst_first = [
        weight(AddressLimit, Severity::Critical, None),
        weight(BridgeDown, Severity::Warning, None),
        weight(FallingBehind, Severity::Warning, Some(i64::MAX)),
        weight(Paused, Severity::Warning, Some(340)),
        weight(NoConsumer, Severity::Warning, Some(0)),
        weight(Paging, Severity::Info, None),
    ];
    assert!(worst_first.is_sorted_by(|one, next| one > next), "{worst_first:?}");
}
