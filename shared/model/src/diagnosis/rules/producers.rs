//! Whether producers are stopped, by which limit, and by whose messages. Paging stops nobody, and is told apart.

use std::collections::BTreeMap;

use super::Causes;
use crate::broker::fixes;
use crate::diagnosis::case::{Backlog, Case};
use crate::diagnosis::evidence::{AddressPolicy, AddressState, FullPolicy};
use crate::diagnosis::finding::FindingKind::{self, *};
use crate::diagnosis::finding::{Finding, RemedyAction, Severity};
use crate::diagnosis::node_watch::NodeWatch;
use crate::diagnosis::track::counted;
use crate::fault::Fix;
use crate::queue::{QueueCell, RoutingType};
use crate::text::{count, grouped, size, some_of};
use crate::topology::Node;

/// A broker lets producers go on only once use has fallen to this part of the limit.
const RELEASE_PERCENT: i64 = 90;

/// One address on one node, with the queue that holds most of it.
struct Holding<'a> {
    node: &'a Node,
    address: &'a str,
    state: AddressState,
    policy: &'a AddressPolicy,
    queue: &'a Backlog<'a>,
    cell: &'a QueueCell,
}

pub(super) fn judge(case: &Case, causes: &mut Causes) -> Vec<Finding> {
    let mut findings = BTreeMap::<String, Finding>::new();
    for node in &case.topology.nodes {
        let watch = case.watches.get(node.id.as_str()).copied();
        let holdings = watch.map(|watch| holdings(case, node, watch)).unwrap_or_default();
        let whole = disk_full(case, node, holdings.first(), causes)
            .or_else(|| global_limit(case, node, watch?, holdings.first(), causes));
        for holding in &holdings {
            let found = page_limit(case, holding, causes).or_else(|| address_limit(case, holding, causes));
            let Some(mut finding) = found.or_else(|| paging(case, holding, causes)) else { continue };
            if let Some(whole) = whole.as_ref().filter(|whole| whole.address == finding.address) {
                finding.part_of = Some(whole.id.clone());
            }
            match findings.remove(&finding.id) {
                Some(first) => findings.insert(finding.id, first.showing("Also on", node.name.clone())),
                None => findings.insert(finding.id.clone(), finding),
            };
        }
        findings.extend(whole.map(|finding| (finding.id.clone(), finding)));
    }
    findings.into_values().collect()
}

/// Those with most bytes first.
fn holdings<'a>(case: &'a Case, node: &'a Node, watch: &'a NodeWatch) -> Vec<Holding<'a>> {
    let mut deepest = BTreeMap::<&str, Holding>::new();
    for queue in &case.queues {
        let address = queue.key.address.as_str();
        let cell = counted(queue.row)
            .find(|cell| cell.node == node.id && !cell.stale && cell.reading.message_count > 0);
        if let (Some(cell), Some(&state), Some(policy)) =
            (cell, watch.evidence.addresses.get(address), watch.policy(address))
            && deepest
                .get(address)
                .is_none_or(|other| other.cell.reading.message_count < cell.reading.message_count)
        {
            deepest.insert(address, Holding { node, address, state, policy, queue, cell });
        }
    }
    let mut holdings = Vec::from_iter(deepest.into_values());
    holdings.sort_by_key(|holding| -holding.state.size_bytes.saturating_add(holding.paged_bytes()));
    holdings
}

fn disk_full(case: &Case, node: &Node, largest: Option<&Holding>, causes: &mut Causes) -> Option<Finding> {
    let gauges = node.serving_gauges()?;
    let (used, limit) =
        gauges.disk_used_percent.zip(gauges.disk_limit_percent).filter(|(used, limit)| used >= limit)?;
    let head = format!(
        "Producers are blocked on {}, whose disk is {used}% full against a limit of {limit}%",
        node.name
    );
    // Something else may have filled the disk. Only an address that pages is sure to have had a part in it.
    let paging = largest.filter(|holding| holding.state.is_paging);
    let finding = blame(case.finding(DiskFull, &[&node.id], Severity::Critical, head), paging, causes);
    let remedy = "Free or add disk space, or drain the queues that page. Raising the limit only buys time.";
    let raised = fixes::core_setting("max-disk-usage", &(used + 2.0).ceil().min(100.0).to_string());
    let finding = finding
        .on_node(&node.id, &node.name)
        .showing("Disk used", format!("{used}%"))
        .showing("max-disk-usage", format!("{limit}%"));
    Some(advise(finding, remedy, raised))
}

fn global_limit(
    case: &Case,
    node: &Node,
    watch: &NodeWatch,
    largest: Option<&Holding>,
    causes: &mut Causes,
) -> Option<Finding> {
    let gauges = node.serving_gauges()?;
    let (used, limit) = gauges.memory_used_bytes.zip(gauges.memory_limit_bytes)?;
    let stopped = some_of(
        watch
            .policies()
            .filter(|(_, policy)| policy.when_full != FullPolicy::Page)
            .map(|(address, _)| address),
    );
    if stopped.is_empty() || !has_reached(used, limit, case.had(GlobalLimit, &[&node.id])) {
        return None;
    }
    let head = format!(
        "Producers are stopped on {} by the broker's global-max-size, with {} used of {}",
        node.name,
        size(used),
        size(limit)
    );
    let finding = blame(case.finding(GlobalLimit, &[&node.id], Severity::Critical, head), largest, causes)
        .on_node(&node.id, &node.name)
        .showing("Memory used", size(used))
        .showing("global-max-size", size(limit))
        .showing("Addresses that do not page", stopped);
    let remedy =
        "Drain the queue that holds the memory, or let its address page so that it cannot stop the others.";
    Some(advise(finding, remedy, let_page(largest.map_or("#", |holding| holding.address))))
}

fn address_limit(case: &Case, holding: &Holding, causes: &mut Causes) -> Option<Finding> {
    let (policy, was) = (holding.policy, case.had(AddressLimit, &[holding.address]));
    let (bytes, messages) = (holding.state.size_bytes, holding.cell.reading.message_count);
    let usage = match (policy.max_bytes, policy.max_messages) {
        _ if policy.when_full == FullPolicy::Page => return None,
        (Some(limit), _) if has_reached(bytes, limit, was) => {
            ["max-size-bytes".into(), size(bytes), size(limit)]
        }
        (_, Some(limit)) if has_reached(messages, limit, was) => {
            ["max-size-messages".into(), grouped(messages), grouped(limit)]
        }
        _ => return None,
    };
    let finding = stopped(case, AddressLimit, policy.when_full, usage, holding, causes);
    Some(advise(
        finding,
        "Drain the queue that fills the address, or let the address page to disk.",
        let_page(holding.address),
    ))
}

fn page_limit(case: &Case, holding: &Holding, causes: &mut Causes) -> Option<Finding> {
    let (policy, cell) = (holding.policy, holding.cell);
    let effect = policy.when_pages_full.filter(|_| holding.state.is_paging)?;
    let (usage, limit) = match (policy.page_limit_bytes, policy.page_limit_messages) {
        (Some(limit), _) if holding.paged_bytes() > limit => {
            (["page-limit-bytes".into(), size(holding.paged_bytes()), size(limit)], limit)
        }
        // The depth includes messages in memory, which this limit does not. A queue that still grows has not reached it.
        (_, Some(limit)) if cell.reading.message_count >= limit && cell.in_rate <= cell.out_rate => {
            (["page-limit-messages".into(), grouped(cell.reading.message_count), grouped(limit)], limit)
        }
        _ => return None,
    };
    let raised =
        fixes::address_setting(holding.address, &[(&usage[0], &limit.saturating_mul(2).to_string())]);
    let finding = stopped(case, PageLimit, effect, usage, holding, causes);
    Some(advise(
        finding,
        "Drain the queue that fills the pages, or raise the limit if the disk has room.",
        raised,
    ))
}

fn paging(case: &Case, holding: &Holding, causes: &Causes) -> Option<Finding> {
    if !holding.state.is_paging {
        return None;
    }
    let summary = format!(
        "{} is paging to disk on {}, which blocks no producer, because {}.",
        holding.address,
        holding.node.name,
        holding.story(causes)
    );
    let cause = causes
        .get(holding.queue.key)
        .map(|cause| &cause.finding)
        .filter(|finding| finding.severity > Severity::Info);
    let finding = holding.describe(case.finding(Paging, &[holding.address], Severity::Info, summary));
    Some(Finding {
        part_of: cause.map(|cause| cause.id.clone()),
        remedy: cause.and_then(|cause| cause.remedy.clone()),
        ..finding
    })
}

fn stopped(
    case: &Case,
    kind: FindingKind,
    effect: FullPolicy,
    [setting, used, limit]: [String; 3],
    holding: &Holding,
    causes: &mut Causes,
) -> Finding {
    let (address, node) = (holding.address, &holding.node.name);
    let effect = match effect {
        FullPolicy::Drop => format!("Messages sent to {address} are dropped"),
        FullPolicy::Fail => format!("Producers to {address} are refused"),
        _ => format!("Producers to {address} are blocked"),
    };
    let head = format!("{effect} on {node} by its {setting}, with {used} used of {limit}");
    blame(case.finding(kind, &[address], Severity::Critical, head), Some(holding), causes)
        .showing("Used", Some(used).filter(|used| *used != size(holding.state.size_bytes)))
        .showing(&setting, limit)
}

/// Ends the summary with the queue at fault, and makes that queue's own finding a part of this one.
fn blame(finding: Finding, holding: Option<&Holding>, causes: &mut Causes) -> Finding {
    let Some(holding) = holding else { return Finding { summary: finding.summary + ".", ..finding } };
    let mut finding = holding
        .describe(Finding { summary: format!("{}: {}.", finding.summary, holding.story(causes)), ..finding });
    if let Some(cause) = causes.get_mut(holding.queue.key) {
        cause.finding.part_of = Some(finding.id.clone());
        // An action is for the finding's own node.
        let is_here = cause.finding.node_id.as_ref().is_none_or(|node| *node == holding.node.id);
        finding.remedy = cause.finding.remedy.clone().filter(|_| is_here);
    }
    finding
}

/// Keeps the action that mends the queue at fault.
fn advise(finding: Finding, text: &str, config: Fix) -> Finding {
    let action = finding.remedy.as_ref().and_then(|remedy| remedy.action.clone());
    let action = action.or(finding.queue.as_ref().map(|_| RemedyAction::BrowseMessages));
    finding.fixed_by(text, action, config)
}

fn has_reached(used: i64, limit: i64, had_reached: bool) -> bool {
    used >= limit || (had_reached && used > limit / 100 * RELEASE_PERCENT)
}

fn let_page(address: &str) -> Fix {
    fixes::address_setting(address, &[("address-full-policy", "PAGE")])
}

impl Holding<'_> {
    fn paged_bytes(&self) -> i64 {
        self.state.page_count.saturating_mul(self.policy.page_bytes)
    }

    /// "the subscription archive holds 5,000 messages and has no consumer".
    fn story(&self, causes: &Causes) -> String {
        let key = self.queue.key;
        let kind = if key.routing_type == RoutingType::Multicast { "subscription" } else { "queue" };
        let clause = causes.get(key).map(|cause| cause.clause.as_str()).filter(|clause| !clause.is_empty());
        let clause = clause.or((self.queue.row.totals.consumer_count == 0).then_some("has no consumer"));
        let clause = clause.map(|clause| format!(" and {clause}")).unwrap_or_default();
        format!("the {kind} {} holds {}{clause}", key.name, count(self.cell.reading.message_count, "message"))
    }

    fn describe(&self, finding: Finding) -> Finding {
        (finding.of_queue(self.queue.key).on_cell(self.cell))
            .showing("Address", self.address.to_owned())
            .showing("In memory", size(self.state.size_bytes))
            .showing("Page files", self.state.is_paging.then(|| grouped(self.state.page_count)))
    }
}
