//! Rules on a cluster of two nodes, east and west.

use std::collections::BTreeMap;

use serde_json::{Value, from_value, json};

use super::{rule, threshold};
use crate::alert::*;
use crate::broker::Phase;
use crate::cluster::ClusterFacts;
use crate::diagnosis::Finding;
use crate::fault::ErrorCode;
use crate::fixtures::{answer, at, facts, fail, source, standalone};
use crate::id::{QueueId, SourceId};
use crate::queue::{Cell, Freshness, Grid, QueueReading, Rates, StoredQueue};
use crate::topology::Topology;

struct Scene {
    facts: ClusterFacts,
    /// The queue `orders`, on each node that has it.
    cells: Vec<(SourceId, Cell)>,
    findings: Option<Vec<Finding>>,
    watched_since: Option<u64>,
    cycle: u64,
    group: Group,
}

impl Scene {
    fn new(depths: &[i64]) -> Self {
        let (east, west) = (standalone("east"), standalone("west"));
        let mut facts = facts(&[&east, &west], &[source(0, &east, 0), source(1, &west, 0)]);
        facts.settings = from_value(json!({"alerts.resolve-seconds": 0})).unwrap();
        let cell = |(source, &message_count)| {
            let reading = QueueReading { message_count, ..Default::default() };
            (SourceId(source), Cell { reading, rates: Some(Rates::IDLE), freshness: Freshness::Watched })
        };
        let (group, cells) =
            (Group::new(facts.id, AlertRuleId::random()), (0..).zip(depths).map(cell).collect());
        let mut scene = Self { facts, cells, findings: None, watched_since: None, cycle: 0, group };
        scene.read(20);
        scene
    }

    fn read(&mut self, cycle: u64) {
        self.cycle = cycle;
        self.facts.brokers.iter_mut().for_each(|broker| answer(broker, cycle, Phase::Active));
        self.facts
            .sources
            .iter_mut()
            .for_each(|source| (source.read_at, source.swept_at) = (at(cycle), at(cycle)));
    }

    fn lose_west(&mut self) {
        fail(&mut self.facts.brokers[1], self.cycle, ErrorCode::BrokerUnreachable);
    }

    /// Evaluates once, and tells the first alert's state.
    fn judge(&mut self, rule: &RuleDefinition) -> String {
        let key =
            QueueKey { name: "orders".into(), address: "a&b".into(), routing_type: RoutingType::Anycast };
        let stored =
            (!self.cells.is_empty()).then(|| (QueueId(1), StoredQueue { key, cells: self.cells.clone() }));
        let nodes =
            BTreeMap::from_iter(self.facts.sources.iter().map(|source| (source.id, source.node_id.clone())));
        let observed = Observed {
            facts: &self.facts,
            topology: &Topology::assemble(&self.facts, at(self.cycle)),
            grid: &Grid::new(nodes, stored.into_iter().collect(), QueueId(1)),
            findings: self.findings.as_deref(),
            traces: &[],
            watched_since: self.watched_since.map(at),
        };
        self.group.alerts.retain(|tracked| tracked.alert.ending.is_none());
        self.group.evaluate(Some(rule), &observed, at(self.cycle));
        let Some(Tracked { alert, .. }) = self.group.alerts.first() else {
            return observed.preview(rule).missing_data.unwrap_or("None".into());
        };
        let ending = alert.ending.map(|ending| format!("{ending:?}"));
        ending.or(alert.missing_data.clone()).unwrap_or(alert.summary.clone())
    }

    fn find(&mut self, changes: Value) {
        let mut finding = json!({
            "id": "f", "kind": "noConsumer", "category": "queue", "severity": "warning", "summary": "Found.",
            "evidence": [], "since": at(0), "stale": false, "address": "orders",
        });
        finding.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.findings = Some(vec![from_value(finding).unwrap()]);
    }
}

#[test]
fn a_partial_figure_counts_only_where_the_rest_could_not_change_the_answer() {
    let stale = "The figures of west are stale.";
    for (comparison, value, expected) in [
        ("above", 5.0, "The depth of orders is at least 10, above 5."),
        ("above", 15.0, stale),
        ("below", 100.0, stale),
    ] {
        let mut scene = Scene::new(&[10, 20]);
        scene.lose_west();
        assert_eq!(scene.judge(&threshold("depth", comparison, value)), expected);
    }
}

#[test]
fn a_restart_resolves_nothing_until_the_broker_has_settled() {
    let (mut scene, rule) = (Scene::new(&[0, 1200]), threshold("ready", "above", 15.0));
    assert_eq!(scene.judge(&rule), "The ready count of orders is 1,200, above 15.");
    let Alert { subject, cluster_id, .. } = &scene.group.alerts[0].alert;
    assert!(subject.path(*cluster_id).ends_with("/detail?name=orders&address=a%26b&routingType=ANYCAST"));
    scene.lose_west();
    assert_eq!(scene.judge(&rule), "The figures of west are stale.");
    scene.cells.clear();
    scene.read(30);
    assert_eq!(scene.judge(&rule), "west has only just started, or come into view.");
    scene.read(42);
    assert_eq!(scene.judge(&rule), "QueueDeleted");
}

#[test]
fn an_unknown_rate_and_an_owner_that_has_read_nothing_judge_nothing() {
    let (mut scene, rule) = (Scene::new(&[1]), threshold("outRate", "below", 0.1));
    scene.cells[0].1.rates = None;
    assert_eq!(scene.judge(&rule), "The rate on east is not known yet.");
    (scene.cells[0].1.rates, scene.watched_since) = (Some(Rates::IDLE), Some(21));
    assert_eq!(scene.judge(&rule), "east has not been read yet.");
    scene.read(21);
    assert_eq!(scene.judge(&rule), "The out rate of orders is 0/s, below 0.1/s.");
}

#[test]
fn a_node_is_judged_by_its_gauges_while_it_answers() {
    let (mut scene, rule) = (Scene::new(&[]), threshold("memoryPercent", "above", 80.0));
    assert_eq!(scene.judge(&rule), "east does not give its memory use.");
    let gauges = &mut scene.facts.brokers[1].state.report.as_mut().unwrap().gauges;
    (gauges.memory_used_bytes, gauges.memory_limit_bytes) = (Some(915), Some(1000));
    assert_eq!(scene.judge(&rule), "The memory use of west is 91.5%, above 80%.");
    scene.lose_west();
    assert_eq!(scene.judge(&rule), "west is not answering.");
}

#[test]
fn the_ending_says_what_changed() {
    type Change = fn(&mut Scene, &mut RuleDefinition);
    let changes: [(Change, _); 9] = [
        (|scene, _| scene.cells[1].1.reading.message_count = 0, "Recovered"),
        (|scene, _| scene.cells.clear(), "QueueDeleted"),
        (
            |scene, _| _ = (scene.cells.pop(), scene.facts.brokers.pop(), scene.facts.sources.pop()),
            "NodeRemoved",
        ),
        (|_, rule| *rule = threshold("depth", "above", 50.0), "RuleEdited"),
        (|_, rule| *rule = threshold("consumers", "below", 1.0), "RuleEdited"),
        (|_, rule| rule.queues = "!orders".into(), "RuleEdited"),
        (|_, rule| rule.enabled = false, "RuleDisabled"),
        (|_, rule| rule.scope.environment = Some("prod".into()), "OutOfScope"),
        (|_, rule| *rule = threshold("depth", "above", 20.0), "The depth of orders is 30, above 20."),
    ];
    for (change, expected) in changes {
        let (mut scene, mut rule) = (Scene::new(&[10, 20]), threshold("depth", "above", 15.0));
        scene.judge(&rule);
        let id = scene.group.alerts[0].alert.id;
        change(&mut scene, &mut rule);
        assert_eq!((scene.judge(&rule).as_str(), scene.group.alerts[0].alert.id), (expected, id));
    }
}

#[test]
fn findings_start_alerts_only_as_incidents_unless_their_kind_is_chosen() {
    let incidents = rule(json!({"type": "incident", "atLeast": "warning"}));
    let kinds = rule(json!({"type": "finding", "kinds": ["noConsumer"]}));
    let accepted = json!({"accepted": {"reason": "r", "by": "b", "at": at(0)}});
    let stale = "The finding cannot be checked now.";
    for (changes, as_incident, as_kind, once_firing) in [
        (json!({}), "Found.", "Found.", "Found."),
        (json!({"partOf": "other"}), "None", "Found.", "Found."),
        (json!({"severity": "info"}), "None", "Found.", "Recovered"),
        (json!({"stale": true}), stale, stale, stale),
        (accepted, "None", "None", "FindingAccepted"),
    ] {
        for (rule, was_firing, expected) in
            [(&incidents, false, as_incident), (&kinds, false, as_kind), (&incidents, true, once_firing)]
        {
            let mut scene = Scene::new(&[]);
            if was_firing {
                scene.find(json!({}));
                scene.judge(rule);
                scene.findings = None;
                assert_eq!(scene.judge(rule), "The cluster has not been diagnosed yet.");
            }
            scene.find(changes.clone());
            assert_eq!(scene.judge(rule), expected, "{changes}");
        }
    }
}

#[test]
fn a_queue_that_stays_stuck_for_changing_reasons_is_one_alert() {
    let queue = json!({"name": "orders", "address": "a&b", "routingType": "ANYCAST"});
    for (condition, expected) in [
        (json!({"type": "incident", "atLeast": "warning"}), None),
        (json!({"type": "finding", "kinds": ["noConsumer", "stalledConsumer"]}), None),
        (json!({"type": "finding", "kinds": ["noConsumer"]}), Some(AlertEnding::Recovered)),
    ] {
        let (mut scene, rule) = (Scene::new(&[0, 5]), rule(condition));
        scene.find(json!({"queue": queue}));
        scene.judge(&rule);
        let first = scene.group.alerts[0].alert.id;
        scene.find(json!({"id": "g", "kind": "stalledConsumer", "queue": queue}));
        scene.judge(&rule);
        let alerts = Vec::from_iter(scene.group.alerts.iter().map(|one| (one.alert.id, one.alert.ending)));
        assert_eq!(alerts, [(first, expected)]);
    }
}

#[test]
fn a_finding_that_goes_away_in_a_restart_resolves_nothing_until_the_broker_has_settled() {
    let (mut scene, rule) = (Scene::new(&[0, 5]), rule(json!({"type": "finding", "kinds": ["noConsumer"]})));
    scene.find(json!({"queue": {"name": "orders", "address": "a&b", "routingType": "ANYCAST"}}));
    assert_eq!(scene.judge(&rule), "Found.");
    scene.lose_west();
    scene.read(30);
    scene.findings = Some(Vec::new());
    assert_eq!(scene.judge(&rule), "west has only just started, or come into view.");
    scene.read(42);
    assert_eq!(scene.judge(&rule), "Recovered");
}

#[test]
fn only_patterns_that_ask_for_queues_leave_out_what_is_about_none() {
    for (queues, address, expected) in [
        ("ord*", json!("orders"), "Found."),
        ("ord*", json!(null), "None"),
        ("!test.*", json!(null), "Found."),
    ] {
        let mut scene = Scene::new(&[]);
        scene.find(json!({"address": address}));
        let any = rule(json!({"type": "incident", "atLeast": "warning"}));
        assert_eq!(scene.judge(&RuleDefinition { queues: queues.into(), ..any }), expected);
    }
}
