//! The rules. Each judges a `Case`, and this joins findings that have one cause into one incident.

mod failing;
mod links;
mod losses;
mod nodes;
mod producers;
mod queues;
mod risks;

use std::collections::{HashMap, HashSet};

pub(super) use self::nodes::from_problem;
use self::queues::Verdict;
use super::case::Case;
use super::evidence::is_housekeeping;
use super::finding::Finding;
use crate::queue::QueueKey;

pub(super) struct Judgement<'a> {
    pub findings: Vec<Finding>,
    /// Queues of which too little is known to say that an earlier finding has ended.
    pub undecided: HashSet<&'a QueueKey>,
}

/// Why a queue holds its messages.
struct Cause {
    finding: Finding,
    /// Continues "orders holds 100 messages and …".
    clause: String,
}

type Causes<'a> = HashMap<&'a QueueKey, Cause>;

pub(super) fn judge<'a>(case: &Case<'a>) -> Judgement<'a> {
    let (mut causes, mut undecided) = (Causes::new(), HashSet::new());
    for queue in &case.queues {
        if queue.row.stale || queue.track.trend(case.window).is_none() {
            undecided.insert(queue.key);
        }
        if queue.row.totals.internal || is_housekeeping(&queue.key.name) {
            continue;
        }
        match queues::judge(case, queue) {
            Verdict::Found(cause) => drop(causes.insert(queue.key, *cause)),
            Verdict::Unclear(finding) => {
                undecided.insert(queue.key);
                causes.insert(queue.key, Cause { finding: *finding, clause: String::new() });
            }
            Verdict::Fine => {}
        }
    }
    let mut findings = nodes::judge(case);
    let links = links::judge(case, &findings, &mut causes);
    findings.extend(links);
    findings.extend(producers::judge(case, &mut causes));
    findings.extend(failing::judge(case, &causes));
    undecided.extend(failing::undecided(case));
    findings.extend(causes.into_values().map(|cause| cause.finding));
    findings.extend(losses::judge(case));
    findings.extend(risks::judge(case));
    Judgement { findings, undecided }
}

/// A rate to two figures, or to a whole number.
fn per_second(rate: f64) -> String {
    match rate.abs() {
        rate @ ..0.1 => format!("{rate:.3}/s"),
        rate @ ..10.0 => format!("{rate:.1}/s"),
        rate => format!("{}/s", crate::text::grouped(rate.round() as i64)),
    }
}
