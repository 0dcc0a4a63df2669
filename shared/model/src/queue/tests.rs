use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::broker::{BrokerRecord, Phase, Role};
use crate::fault::ErrorCode;
use crate::fixtures::*;
use crate::id::QueueId;
use crate::topology::Topology;

const A: SourceId = SourceId(1);
const B: SourceId = SourceId(2);

fn key(name: &str) -> QueueKey {
    QueueKey { name: name.into(), address: name.into(), routing_type: RoutingType::Anycast }
}

fn holding(depth: i64) -> QueueReading {
    QueueReading { message_count: depth, messages_added: depth, ..QueueReading::default() }
}

fn scrape(kind: ScrapeKind, second: u64, queues: &[(&str, i64)]) -> Scrape {
    let sample = |depth| Sample { reading: holding(depth), clock: Duration::from_secs(second) };
    let queues = queues.iter().map(|(name, depth)| (key(name), sample(*depth))).collect();
    Scrape { kind, queues, missing: HashSet::new() }
}

fn sweep(second: u64, queues: &[(&str, i64)]) -> Scrape {
    scrape(ScrapeKind::Sweep, second, queues)
}

fn swept_grid(queues: &[(&str, i64)]) -> Grid {
    let mut grid = Grid::new(BTreeMap::new(), Vec::new(), QueueId(0));
    grid.apply(A, "a", sweep(0, queues), &[]);
    grid
}

fn stored(depths: &[i64]) -> StoredQueue {
    let cell = |depth| Cell { reading: holding(depth), rates: None, freshness: Freshness::Swept };
    StoredQueue {
        key: key("q"),
        cells: (1..).zip(depths).map(|(id, depth)| (SourceId(id), cell(*depth))).collect(),
    }
}

#[test]
fn only_changed_queues_are_written() {
    let mut grid = swept_grid(&[("quiet", 0), ("busy", 0)]);
    assert!(grid.apply(A, "a", sweep(10, &[("quiet", 0), ("busy", 0)]), &[]).is_empty());
    let changes = grid.apply(A, "a", sweep(20, &[("quiet", 0), ("busy", 50)]), &[]);
    let [(_, key, rollup)] = &changes.rows[..] else { panic!("expected one row") };
    assert_eq!((key.name.as_str(), rollup.in_rate, changes.cells.len()), ("busy", Some(5.0), 1));
}

#[test]
fn only_a_sweep_removes_a_queue() {
    let mut grid = swept_grid(&[("deleted", 5), ("idle", 0)]);
    let tick = Scrape { missing: [key("deleted")].into(), ..scrape(ScrapeKind::Busy, 10, &[]) };
    let changes = grid.apply(A, "a", tick, &[]);
    assert_eq!((changes.cells[0].2.freshness, grid.queue_count()), (Freshness::Missing, 2));
    assert!(grid.has_vanished_backlog(A) && grid.busy_queues(A, 9).is_empty());
    assert_eq!(grid.apply(A, "a", sweep(20, &[("idle", 0)]), &[]).removed_rows.len(), 1);
}

#[test]
fn the_deepest_queues_that_pass_the_filter_are_exported() {
    let grid = swept_grid(&[("b", 0), ("a", 0), ("deep", 9), ("hidden", 99), ("middle", 5)]);
    let patterns: QueuePatterns = "!hidden".parse().unwrap();
    let keys = ["deep", "middle", "a"].map(key);
    assert_eq!(
        patterns.select(&grid, 3),
        ExportedQueues { keys: keys.iter().collect(), filtered_out: 1, over_cap: 1 }
    );
    assert_eq!([0, 4, 5].map(|cap| patterns.select(&grid, cap).over_cap), [4, 0, 0]);
}

#[test]
fn the_deepest_busy_queues_are_read_again() {
    let grid = swept_grid(&[("idle", 0), ("shallow", 1), ("deep", 9), ("middle", 5)]);
    assert_eq!(grid.busy_queues(A, 2), [key("deep"), key("middle")]);
}

#[test]
fn rates_are_taken_per_node_and_then_summed() {
    let mut grid = swept_grid(&[("q", 0)]);
    grid.apply(B, "b", sweep(500, &[("q", 0)]), &[]);
    grid.apply(A, "a", sweep(10, &[("q", 10)]), &[]);
    assert_eq!(grid.apply(B, "b", sweep(520, &[("q", 60)]), &[]).rows[0].2.in_rate, Some(4.0));
}

#[test]
fn no_rate_spans_a_restart() {
    let mut grid = swept_grid(&[("q", 0)]);
    grid.start_run(A);
    assert_eq!(grid.apply(A, "a", sweep(1, &[("q", 9000)]), &[]).rows[0].2.in_rate, None);
}

#[test]
fn a_failover_replaces_the_primarys_figures_in_one_step() {
    let mut grid = swept_grid(&[("q", 10)]);
    let changes = grid.apply(B, "a", sweep(1, &[("q", 11)]), &[A]);
    assert_eq!((changes.rows[0].0, changes.rows[0].2.message_count), (QueueId(1), 11));
    assert_eq!(grid.totals(A), SourceTotals::default());
}

#[test]
fn a_row_keeps_a_stopped_nodes_messages_and_says_so() {
    let (a, b, mut c) = (standalone("a"), standalone("b"), standalone("c"));
    let backup = polled(report("z", "node-a", Role::Backup, Phase::Standby));
    let sources = [source(1, &a, 10), source(2, &b, 20), source(3, &c, 30)];
    fail(&mut c, 2, ErrorCode::BrokerUnreachable);
    let topology = Topology::assemble(&facts(&[&a, &b, &c, &backup], &sources), at(2));
    let row = QueueRow::new(stored(&[10, 20, 30]), &topology).unwrap();
    assert_eq!((row.totals.message_count, row.stale_message_count, row.stale), (60, 30, true));
    assert_eq!((row.nodes_present, row.nodes_total), (3, 3));
}

#[test]
fn a_stopped_nodes_last_rate_is_not_counted_as_traffic() {
    let (mut a, mut b) = (standalone("a"), standalone("b"));
    let sources = [source(1, &a, 1), source(2, &b, 1)];
    let mut flowing = stored(&[1, 1]);
    flowing.cells.iter_mut().for_each(|(_, cell)| cell.rates = Some(Rates { incoming: 2.0, outgoing: 1.0 }));
    let in_rate = |brokers: &[&BrokerRecord]| {
        QueueRow::new(flowing.clone(), &Topology::assemble(&facts(brokers, &sources), at(2)))
            .unwrap()
            .totals
            .in_rate
    };
    let both = in_rate(&[&a, &b]);
    fail(&mut b, 2, ErrorCode::BrokerUnreachable);
    let one = in_rate(&[&a, &b]);
    fail(&mut a, 2, ErrorCode::BrokerUnreachable);
    assert_eq!([both, one, in_rate(&[&a, &b])], [Some(4.0), Some(2.0), None]);
}

#[test]
fn a_split_brain_shows_both_depths_and_counts_the_deeper() {
    let [p, b] = [("p", Role::Primary), ("b", Role::Backup)]
        .map(|(name, role)| polled(report(name, "n", role, Phase::Active)));
    let topology = Topology::assemble(&facts(&[&p, &b], &[source(1, &p, 12), source(2, &b, 15)]), at(1));
    let row = QueueRow::new(stored(&[12, 15]), &topology).unwrap();
    let cells: Vec<_> = row.nodes.iter().map(|cell| (cell.reading.message_count, cell.counted)).collect();
    assert_eq!((cells, row.totals.message_count, row.nodes_present), (vec![(12, false), (15, true)], 15, 1));
}

#[test]
fn queries_are_checked() {
    let query =
        |sort: &str, q: &str| QueueQuery { sort: Some(sort.into()), q: Some(q.into()), ..Default::default() };
    let search = query("-inrate", " ÜBER* ").check().unwrap();
    assert_eq!(search.sort, QueueSort { field: SortField::InRate, descending: true });
    assert_eq!(search.text.as_deref(), Some("über*"));
    assert!(query("depth", "").check().unwrap_err().to_string().contains("messageCount"));
}

proptest! {
    #![proptest_config(seeded())]
    #[test]
    fn replaying_the_changes_gives_the_last_depths_read(
        reads in prop::collection::vec((1..4i32, any::<bool>(), prop::collection::btree_map("[a-d]", 0..3i64, 0..4)), 1..20),
    ) {
        let mut grid = Grid::new(BTreeMap::new(), Vec::new(), QueueId(0));
        let (mut truth, mut database) = (BTreeMap::new(), BTreeMap::new());
        for (second, (source, is_sweep, queues)) in (0..).zip(&reads) {
            if *is_sweep {
                truth.retain(|(known, _), _| known != source);
            }
            truth.extend(queues.iter().map(|(name, depth)| ((*source, name.clone()), *depth)));
            let queues: Vec<_> = queues.iter().map(|(name, depth)| (name.as_str(), *depth)).collect();
            let kind = if *is_sweep { ScrapeKind::Sweep } else { ScrapeKind::Busy };
            let changes = grid.apply(SourceId(*source), &source.to_string(), scrape(kind, second, &queues), &[]);
            database.retain(|id, _| !changes.removed_rows.contains(id));
            database.extend(changes.rows.into_iter().map(|(id, key, rollup)| (id, (key.name, rollup.message_count))));
        }
        let mut expected = BTreeMap::new();
        for ((_, name), depth) in truth {
            *expected.entry(name).or_insert(0) += depth;
        }
        prop_assert_eq!(database.len(), expected.len());
        prop_assert_eq!(database.into_values().collect::<BTreeMap<_, _>>(), expected);
    }
}
