use std::time::Duration;

use chrono::DateTime;

use super::*;
use crate::client::{ClientFacts, Consumer, Producer};
use crate::fixtures::divert;
use crate::queue::{QueueCell, QueueReading, QueueRow, Rollup, RoutingType};
use crate::routing::Divert;

const INTERVAL: Duration = Duration::from_secs(10);

fn client(name: &str, id: &str) -> ClientFacts {
    ClientFacts { id: id.into(), client_id: Some(name.into()), ..ClientFacts::default() }
}

fn producer(name: &str, id: &str, address: &str, sent_count: i64) -> Producer {
    Producer { client: client(name, id), address: Some(address.into()), sent_count, ..Producer::default() }
}

fn rate_after(meter: &mut Meter, second: u64, counts: &[(&str, i64)]) -> (Option<f64>, bool) {
    let producers = counts.iter().map(|(id, count)| producer("shop", id, "orders", *count)).collect();
    let reading = FlowReading { clock: Duration::from_secs(second), producers, ..FlowReading::default() };
    let (edges, _) = meter.measure(reading, INTERVAL * 3);
    assert_eq!((edges.len(), edges[0].member_count), (1, counts.len() as i64));
    (edges[0].rate.per_second, edges[0].rate.measuring)
}

/// Two readings, between which each producer sent at the given rate.
fn sample(
    node: &str,
    producers: &[(&str, &str, i64)],
    consumers: Vec<Consumer>,
    routes: Routes,
) -> FlowSample {
    let mut meter = Meter::default();
    let [_, (clients, routes)] = [0, 10].map(|second| {
        let sent = |(name, address, rate): &(&str, &str, i64)| {
            producer(name, &format!("{name}{address}"), address, rate * second)
        };
        let reading = FlowReading {
            clock: Duration::from_secs(second as u64 + 1),
            producers: producers.iter().map(sent).collect(),
            consumers: consumers.clone(),
            routes: routes.clone(),
        };
        meter.measure(reading, INTERVAL * 3)
    });
    let node = NodeSample { node: format!("id-{node}"), node_name: node.into(), ..NodeSample::default() };
    FlowSample { node, clients, routes }
}

/// Each cell is a node, its rate in, and its consumers.
fn queue(name: &str, depth: i64, cells: &[(&str, f32, i64)]) -> QueueRow {
    let cell = |(node, rate, consumer_count): &(&str, f32, i64)| QueueCell {
        node: format!("id-{node}"),
        node_name: node.to_string(),
        broker_name: node.to_string(),
        reading: QueueReading { consumer_count: *consumer_count, ..QueueReading::default() },
        in_rate: Some(*rate),
        out_rate: None,
        stale: false,
        counted: true,
        as_of: DateTime::UNIX_EPOCH,
    };
    let consumer_count = cells.iter().map(|cell| cell.2).sum();
    QueueRow {
        name: name.into(),
        address: name.into(),
        routing_type: RoutingType::Anycast,
        totals: Rollup { message_count: depth, consumer_count, ..Rollup::of(&[]) },
        stale_message_count: 0,
        stale: false,
        nodes_present: cells.len(),
        nodes_total: cells.len(),
        nodes: cells.iter().map(cell).collect(),
    }
}

fn flow(samples: Vec<FlowSample>, queues: Vec<QueueRow>, query: FlowQuery) -> Flow {
    FlowFacts { samples, queues, has_every_queue: true }.flow(&query, INTERVAL).unwrap()
}

fn in_words(flow: &Flow) -> Vec<String> {
    let name = |id: &String| flow.vertices.iter().find(|vertex| vertex.id == *id).unwrap().name.clone();
    let line = |path: &FlowPath| {
        let ids = path.producers.iter().chain([&path.address]).chain(&path.via).chain(&path.target);
        Vec::from_iter(ids.chain(&path.consumers).map(name)).join(" | ")
    };
    flow.paths.iter().map(line).collect()
}

#[test]
fn a_rate_needs_two_usable_readings_of_one_member() {
    let meter = &mut Meter::default();
    assert_eq!(rate_after(meter, 10, &[("a", 1000)]), (None, true));
    assert_eq!(rate_after(meter, 20, &[("a", 1500)]), (Some(50.0), false));
    assert_eq!(
        rate_after(meter, 30, &[("a", 1600), ("b", 9000)]),
        (Some(10.0), true),
        "a newcomer adds no spike"
    );
    assert_eq!(rate_after(meter, 40, &[("b", 9000), ("c", 5)]), (None, true), "0 and unknown is not 0");
    assert_eq!(rate_after(meter, 50, &[("b", 9000)]), (Some(0.0), false));
    assert_eq!(rate_after(meter, 60, &[("b", 3)]), (None, true), "a reset");
    assert_eq!(rate_after(meter, 600, &[("b", 50)]), (None, true), "nobody was watching");
}

#[test]
fn paths_come_busiest_first_and_a_focus_follows_diverts_both_ways() {
    let facts = || {
        let routes = Routes {
            diverts: vec![divert("a", "b"), Divert { filter: Some("n = 1".into()), ..divert("b", "a") }],
            ..Routes::default()
        };
        let east = sample("east", &[("slow", "a", 2), ("fast", "c", 50)], Vec::new(), routes);
        (vec![east], vec![queue("b", 0, &[("east", 1.0, 0)]), queue("c", 0, &[("east", 50.0, 0)])])
    };
    let (samples, queues) = facts();
    let busiest = flow(samples, queues, FlowQuery { limit: Some(2), ..FlowQuery::default() });
    assert_eq!(in_words(&busiest), ["fast | c | c", "slow | a | a-b | b"]);
    assert_eq!(busiest.path_count, 4);
    assert_eq!(busiest.paths[1].in_rate, Some(FlowRate::of(Some(2.0)).as_estimate()));

    let (samples, queues) = facts();
    let focused = flow(samples, queues, FlowQuery { queue: Some("b".into()), ..FlowQuery::default() });
    assert_eq!(in_words(&focused), ["slow | a | a-b | b", "b | b", "b | b-a | a"]);
}

#[test]
fn a_hop_carries_what_arrives_where_nobody_sends_and_says_when_it_is_down() {
    let queue_name = format!("{STORE_AND_FORWARD}my.cluster.id-west");
    let link = Link { queue: queue_name, waiting: 500, is_connected: false, forwarded: Counter::default() };
    let east = sample(
        "east",
        &[("shop", "orders", 8)],
        Vec::new(),
        Routes { links: vec![link], ..Routes::default() },
    );
    let west = sample("west", &[], Vec::new(), Routes::default());
    let orders = queue("orders", 0, &[("east", 5.0, 1), ("west", 3.0, 1)]);
    let flow = flow(vec![east, west], vec![orders], FlowQuery::default());
    assert_eq!(in_words(&flow), ["shop | orders | east → west | orders"]);
    assert_eq!((flow.edges.len(), flow.paths[0].in_rate.unwrap().per_second), (4, Some(8.0)));
    assert_eq!(
        Vec::from_iter(flow.faults.iter().map(|fault| &fault.text)),
        ["east is not connected to west, with 500 messages waiting."]
    );
}

#[test]
fn faults_are_put_in_words() {
    let stalled = Consumer {
        client: client("stuck", "1"),
        queue: "held".into(),
        address: "held".into(),
        in_flight_count: 5,
        ..Consumer::default()
    };
    let senders = [("p", "nowhere", 4), ("p", "news.eu", 3), ("p", "lonely", 2)];
    let queues = vec![queue("lonely", 96, &[("east", 2.0, 0)]), queue("news.#", 0, &[("east", 3.0, 1)])];
    let flow =
        flow(vec![sample("east", &senders, vec![stalled], Routes::default())], queues, FlowQuery::default());
    assert_eq!(
        Vec::from_iter(flow.faults.iter().map(|fault| format!("{}: {}", fault.name, fault.text))),
        [
            "nowhere: No queue is known on this address, so what is sent to it may be discarded.",
            "lonely: No consumer, with 96 messages waiting.",
            "stuck: Holds 5 messages of held on east, and acknowledged none in the last interval.",
        ]
    );
}

#[test]
fn a_crowd_of_producers_is_summed_up_but_the_focus_stays() {
    let names = Vec::from_iter((1..=40).map(|number| (format!("p{number}"), number)));
    let producers = Vec::from_iter(names.iter().map(|(name, rate)| (name.as_str(), "a", *rate)));
    let crowd =
        |query| flow(vec![sample("east", &producers, Vec::new(), Routes::default())], Vec::new(), query);
    let all = crowd(FlowQuery::default());
    assert_eq!(in_words(&all), ["p40 | p39 | p38 | p37 | p36 | 35 more producers | a"]);
    assert_eq!(
        FlowRate::total(all.edges.iter().filter_map(|edge| edge.rate)).unwrap().per_second,
        Some(820.0)
    );
    assert!(
        in_words(&crowd(FlowQuery { client: Some("p1".into()), ..FlowQuery::default() }))[0]
            .starts_with("p1 | p40")
    );
}

#[test]
fn diverts_fan_out_and_chain_and_a_browser_drains_nothing() {
    let browser = Consumer {
        client: client("peek", "1"),
        queue: "d".into(),
        address: "d".into(),
        ..Consumer::default()
    };
    let routes = Routes { diverts: vec![divert("a", "b, c"), divert("c", "d")], ..Routes::default() };
    let queues = vec![
        queue("b", 0, &[("east", 2.0, 1)]),
        queue("d", 150, &[("east", 2.0, 0)]),
        queue("$sys.mqtt.sessions", 1, &[("east", 1.0, 0)]),
    ];
    let flow =
        flow(vec![sample("east", &[("p", "a", 2)], vec![browser], routes)], queues, FlowQuery::default());
    assert_eq!(
        in_words(&flow),
        ["p | a | a-b, c | b", "p | a | a-b, c | c", "b | b", "c | c-d | d", "d | d | peek"]
    );
    assert!(flow.paths.iter().all(|path| path.in_rate.unwrap().per_second == Some(2.0)));
    assert_eq!(
        Vec::from_iter(flow.faults.iter().map(|fault| &fault.text)),
        ["No consumer, with 150 messages waiting."]
    );
}
