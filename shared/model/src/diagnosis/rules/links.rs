//! Messages on their way to another broker: bridges, the cluster's store-and-forward queues, and mirrors.

use super::Causes;
use crate::diagnosis::case::{Backlog, Case};
use crate::diagnosis::evidence::MIRROR_QUEUE;
use crate::diagnosis::finding::FindingKind::{BridgeDown, ForwardBacklog, MirrorBacklog, NodeDown};
use crate::diagnosis::finding::{Finding, RemedyAction, Severity};
use crate::diagnosis::track::counted;
use crate::flow::STORE_AND_FORWARD;
use crate::queue::QueueCell;
use crate::text::{count, grouped};

pub(super) fn judge(case: &Case, of_nodes: &[Finding], causes: &mut Causes) -> Vec<Finding> {
    let mut findings = bridges(case, causes);
    for queue in &case.queues {
        for cell in counted(queue.row).filter(|cell| !cell.stale && cell.reading.message_count > 0) {
            let Some(why) = trouble(case, queue, cell) else { continue };
            let finding = match (
                queue.key.name.strip_prefix(STORE_AND_FORWARD),
                queue.key.name.strip_prefix(MIRROR_QUEUE),
            ) {
                (Some(rest), _) => {
                    forwarding(case, cell, rest.rsplit('.').next().unwrap_or(rest), why, of_nodes)
                }
                (_, Some(name)) => {
                    let summary = format!(
                        "The mirror {name} of {} is {} behind, and {why}.",
                        cell.node_name,
                        count(cell.reading.message_count, "event")
                    );
                    let down = findings.iter().find(|down| {
                        down.kind == BridgeDown
                            && down.queue.as_ref() == Some(queue.key)
                            && down.node_id.as_ref() == Some(&cell.node)
                    });
                    let finding =
                        case.finding(MirrorBacklog, &[&cell.node, name], Severity::Warning, summary);
                    Finding { part_of: down.map(|down| down.id.clone()), ..finding }
                        .fixed_by("Check the other broker and the network to it. What waits here would be lost in a disaster.", None, None)
                }
                _ => break,
            };
            findings.push(
                finding
                    .on_cell(cell)
                    .of_queue(queue.key)
                    .showing("Waiting", grouped(cell.reading.message_count)),
            );
        }
    }
    findings
}

/// Such a queue's consumer is the link itself, for as long as that is connected.
fn trouble(case: &Case, queue: &Backlog, cell: &QueueCell) -> Option<&'static str> {
    let track = queue.track.cell(cell)?;
    if cell.reading.consumer_count == 0 {
        Some("the link is down")
    } else if cell.as_of - track.unmoved_since >= case.window || cell.reading.paused {
        Some("the link takes none")
    } else {
        queue
            .track
            .trend(case.window)
            .filter(|trend| trend.is_clear && trend.change > 0)
            .map(|_| "the link is falling behind")
    }
}

fn forwarding(case: &Case, cell: &QueueCell, target: &str, why: &str, of_nodes: &[Finding]) -> Finding {
    let (topology, waiting) = (case.topology, grouped(cell.reading.message_count));
    let registered = topology.nodes.iter().find(|node| node.id == target).map(|node| &node.name);
    let name = registered.or(topology
        .unregistered
        .iter()
        .find(|broker| broker.node_id == target)
        .map(|broker| &broker.messaging_address));
    let (summary, remedy, action) = match name {
        Some(name) => (
            format!("{} to {name}: {waiting} waiting, and {why}.", cell.node_name),
            "They are delivered once that node is reachable and takes messages. Do not purge them.",
            RemedyAction::OpenTopology,
        ),
        None => (
            format!(
                "{} to {target}: {waiting} waiting, orphaned, since the cluster has no node with that id.",
                cell.node_name
            ),
            "Start that node again with its old data, or move the messages to their queues.",
            RemedyAction::BrowseMessages,
        ),
    };
    let down = of_nodes
        .iter()
        .find(|finding| finding.kind == NodeDown && finding.node_id.as_deref() == Some(target));
    let finding = case.finding(ForwardBacklog, &[&cell.node, target], Severity::Warning, summary);
    Finding { part_of: down.map(|down| down.id.clone()), ..finding }.fixed_by(remedy, action, None)
}

fn bridges(case: &Case, causes: &mut Causes) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (node, watch) in case.watched_nodes() {
        for bridge in &watch.evidence.setup.bridges {
            let source = case.queues.iter().find(|queue| queue.key.name == bridge.queue);
            let cell = source.and_then(|queue| {
                counted(queue.row).find(|cell| cell.node == node.id && cell.reading.waiting() > 0)
            });
            let is_idle = source.zip(cell).is_some_and(|(queue, cell)| {
                cell.reading.delivering_count == 0
                    && queue
                        .track
                        .cell(cell)
                        .is_some_and(|track| cell.as_of - track.unmoved_since >= case.window)
            });
            let state = match bridge.is_connected {
                _ if !bridge.is_started => "is stopped",
                Some(false) => "is not connected",
                None if is_idle => "forwards nothing",
                _ => continue,
            };
            let waiting = cell
                .map(|cell| format!(", with {} waiting", count(cell.reading.message_count, "message")))
                .unwrap_or_default();
            let summary = format!("The bridge {} on {} {state}{waiting}.", bridge.name, node.name);
            let mut finding = (case.finding(BridgeDown, &[&node.id, &bridge.name], Severity::Warning, summary))
                .on_node(&node.id, &node.name)
                .showing("Source queue", bridge.queue.clone())
                .fixed_by("Check that the other broker is up and reachable from this one, and that it accepts the bridge's user.", None, None);
            if let Some(queue) = source.filter(|_| cell.is_some()) {
                finding = finding.of_queue(queue.key);
                if let Some(cause) = causes.get_mut(queue.key) {
                    cause.finding.part_of = Some(finding.id.clone());
                    cause.clause = format!("its bridge {} {state}", bridge.name);
                }
            }
            findings.push(finding);
        }
    }
    findings
}
