//! The ledger's recent entries, as one finding for each subject.

use std::collections::BTreeMap;

use crate::diagnosis::case::Case;
use crate::diagnosis::finding::{Finding, FindingKind, Remedy, RemedyAction, Severity};
use crate::diagnosis::loss::{Loss, LossKind, RECENT_LOSS};
use crate::text::some_of;

pub(super) fn judge(case: &Case) -> Vec<Finding> {
    // What a counter held when watching began may be months old.
    let is_recent = |loss: &&Loss| {
        case.now - loss.to < RECENT_LOSS
            && (loss.kind == LossKind::Restart || loss.to - loss.from < RECENT_LOSS * 2)
    };
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for loss in case.losses.iter().filter(is_recent) {
        let subject = if loss.kind == LossKind::Restart { &loss.node_id } else { loss.subject() };
        groups.entry((loss.kind, subject)).or_default().push(loss);
    }
    groups.into_iter().filter_map(|((_, subject), losses)| finding(case, subject, &losses)).collect()
}

fn finding(case: &Case, subject: &str, losses: &[&Loss]) -> Option<Finding> {
    let largest = *losses.iter().max_by_key(|loss| loss.count)?;
    let total = Loss {
        count: losses.iter().map(|loss| loss.count).fold(0, i64::saturating_add),
        estimated: losses.iter().any(|loss| loss.estimated),
        node_name: some_of(losses.iter().map(|loss| loss.node_name.as_str())),
        queue: Some(some_of(losses.iter().map(|loss| loss.subject()))),
        ..largest.clone()
    };
    let kind = serde_json::json!(total.kind).to_string();
    // Each restart is a finding of its own, so that accepting one does not hide the next.
    let restarts = losses.iter().filter(|loss| loss.kind == LossKind::Restart);
    let occasion = restarts.map(|loss| loss.to.timestamp()).max().unwrap_or_default().to_string();
    let finding = (case.finding(
        FindingKind::MessagesLost,
        &[&kind, subject, &occasion],
        Severity::Warning,
        total.summary(),
    ))
    .since(losses.iter().map(|loss| loss.from).min()?)
    .on_node(&largest.node_id, &largest.node_name)
    .showing("Count", if total.estimated { "An estimate" } else { "The broker's own" }.to_owned());
    let remedy = Remedy { action: Some(RemedyAction::OpenLosses), ..total.remedy() };
    Some(Finding { address: total.address, remedy: Some(remedy), ..finding })
}
