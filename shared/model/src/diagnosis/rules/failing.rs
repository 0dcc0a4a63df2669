//! Queues whose consumers keep failing, which keeps them empty.

use std::collections::BTreeMap;

use super::Causes;
use crate::diagnosis::case::Case;
use crate::diagnosis::failures::Spell;
use crate::diagnosis::finding::{Finding, FindingKind, RemedyAction, Severity};
use crate::queue::QueueKey;
use crate::text::{count, grouped, some_of};
use crate::topology::Node;

/// Fewer, or in one round only, is a bad message and not a bad consumer.
const LEAST_FAILED: i64 = 3;
const LEAST_ROUNDS: usize = 2;
/// One in this many must fail for a finding to begin, and one in twice as many for it to last.
const SHARE_DIVISOR: i64 = 10;

pub(super) fn judge(case: &Case, causes: &Causes) -> Vec<Finding> {
    let mut spells = BTreeMap::<_, Vec<_>>::new();
    for (node, watch) in case.watched_nodes() {
        watch.failures.spells().for_each(|(key, spell)| spells.entry(key).or_default().push((node, spell)));
    }
    let found = spells.into_iter().filter_map(|(key, spells)| {
        let whole =
            causes.get(key).map(|cause| &cause.finding).filter(|whole| whole.severity > Severity::Info);
        Some(Finding { part_of: whole.map(|whole| whole.id.clone()), ..finding(case, key, &spells)? })
    });
    found.collect()
}

/// Queues that were failing, on a node whose counters have not been watched for long enough since.
pub(super) fn undecided<'a>(case: &Case<'a>) -> impl Iterator<Item = &'a QueueKey> {
    let is_unsettled = |finding: &Finding| {
        let watch = finding.node_id.as_deref().and_then(|node| case.watches.get(node));
        case.facts.settings.evidence_interval().is_some()
            && case.topology.queue_nodes().any(|node| Some(&node.id) == finding.node_id.as_ref())
            && watch.is_none_or(|watch| !watch.failures.is_settled())
    };
    let failing =
        case.previous.values().copied().filter(|finding| finding.kind == FindingKind::DeadLettering);
    failing.filter(move |finding| is_unsettled(finding)).filter_map(|finding| finding.queue.as_ref())
}

fn finding(case: &Case, key: &QueueKey, spells: &[(&Node, Spell)]) -> Option<Finding> {
    let sum = |figure: fn(&Spell) -> i64| {
        spells.iter().map(|(_, spell)| figure(spell)).fold(0, i64::saturating_add)
    };
    let failed = sum(|spell| spell.failed);
    let finished = failed.saturating_add(sum(|spell| spell.acknowledged));
    let subject = [key.name.as_str(), &key.address];
    let is_failing = if case.had(FindingKind::DeadLettering, &subject) {
        failed > 0 && failed.saturating_mul(2 * SHARE_DIVISOR) >= finished
    } else {
        failed >= LEAST_FAILED
            && failed.saturating_mul(SHARE_DIVISOR) >= finished
            && spells.iter().any(|(_, spell)| spell.rounds >= LEAST_ROUNDS)
    };
    let (worst, _) = spells.iter().max_by_key(|(_, spell)| spell.failed).filter(|_| is_failing)?;
    let summary = format!(
        "{} is failing: {} of its last {} went to the dead-letter queue.",
        key.name,
        grouped(failed),
        count(finished, "message")
    );
    let finding = (case.finding(FindingKind::DeadLettering, &subject, Severity::Warning, summary))
        .of_queue(key)
        .on_node(&worst.id, &worst.name)
        .since(spells.iter().map(|(_, spell)| spell.since).min()?)
        .showing(
            "Fails on",
            (spells.len() > 1).then(|| some_of(spells.iter().map(|(node, _)| node.name.as_str()))),
        );
    let remedy =
        "Its consumer rejects them. Read a few dead letters and that application's log, then replay them.";
    Some(finding.fixed_by(remedy, RemedyAction::OpenDeadLetters, None))
}
