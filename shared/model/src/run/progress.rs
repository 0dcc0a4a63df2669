//! A run's lanes, added up. Every selected message is in exactly one of done, skipped, unconfirmed and untouched.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Lane, RunHalt, RunKind};
use crate::audit::{AuditOutcome, AuditResult};
use crate::change::{LeftReason, Leftover, add_leftover};
use crate::fault::Fault;
use crate::text::{count, grouped};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RunCounts {
    /// The sum of `done`, `skipped`, `unconfirmed` and `untouched`.
    pub selected: i64,
    /// Taken off their queue, and counted by the target if there is one.
    pub done: i64,
    /// Of those that a replay has done, the ones that were consumed.
    pub delivered: i64,
    /// Of those that a replay has done, the ones that failed again. Any others are still on their target.
    pub bounced: i64,
    /// Not taken, for a reason in `left`.
    pub skipped: i64,
    /// Taken, or perhaps taken, and not seen to arrive.
    pub unconfirmed: i64,
    /// Not tried, and so still where they were.
    pub untouched: i64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct RunProgress {
    /// What planning left out, which is in no lane.
    pub passed_over: Vec<Leftover>,
    pub omissions: Vec<String>,
    pub counts: RunCounts,
    pub left: Vec<Leftover>,
    pub halts: Vec<RunHalt>,
    pub fault: Option<Fault>,
    pub has_open_batch: bool,
    /// It was stopped with something still to do.
    pub was_stopped: bool,
}

impl RunCounts {
    pub(super) fn count_left(&mut self, left: &Leftover) {
        match left.reason {
            LeftReason::NotArrived => self.unconfirmed += left.count,
            _ => self.skipped += left.count,
        }
    }
}

impl RunProgress {
    pub fn add_up<'a>(&mut self, lanes: impl Iterator<Item = &'a Lane>) {
        let mut counts = RunCounts::default();
        (self.left, self.halts, self.fault, self.has_open_batch) =
            (self.passed_over.clone(), Vec::new(), None, false);
        counts.selected = self.passed_over.iter().map(|left| left.count).sum();
        for Lane { report, batch, .. } in lanes {
            counts.selected += report.counts.selected;
            counts.done += report.counts.done;
            counts.delivered += report.counts.delivered;
            counts.bounced += report.counts.bounced;
            counts.untouched += report.counts.untouched;
            report.left.iter().for_each(|left| add_leftover(&mut self.left, left.clone()));
            let halt = report.halt.clone().filter(|halt| !self.halts.contains(halt));
            self.halts.extend(halt);
            self.fault =
                self.fault.take().or(report.fault.clone().map(|fault| fault.about(&report.node_name)));
            self.has_open_batch |= batch.is_some();
        }
        self.left.iter().for_each(|left| counts.count_left(left));
        self.counts = counts;
    }

    pub fn summary(&self, kind: RunKind) -> String {
        let RunCounts { selected, done, delivered, bounced, skipped, unconfirmed, untouched } = self.counts;
        let is_replay = kind == RunKind::Replay;
        let parts = [
            (delivered, "delivered", is_replay),
            (bounced, "bounced", is_replay),
            (if is_replay { done - delivered - bounced } else { 0 }, "not consumed yet", false),
            (skipped, "skipped", false),
            (unconfirmed, "unconfirmed", false),
            (untouched, "untouched", false),
        ];
        let parts = parts.iter().filter(|(number, _, always)| *number > 0 || *always);
        let parts = Vec::from_iter(parts.map(|(number, word, _)| format!("{} {word}", grouped(*number))));
        let share = if done == selected { String::new() } else { format!("{} of ", grouped(done)) };
        let joint = if parts.is_empty() { "" } else { ": " };
        format!("{share}{} {}{joint}{}.", count(selected, kind.noun()), kind.words().2, parts.join(", "))
    }

    /// For the audit trail, once it has ended.
    pub fn reconciliation(&self, kind: RunKind) -> AuditResult {
        let is_whole =
            self.counts.done == self.counts.selected && self.halts.is_empty() && self.omissions.is_empty();
        let reasons = self.halts.iter().map(|halt| &halt.detail).chain(&self.omissions);
        let words = reasons.take(3).fold(self.summary(kind), |words, reason| format!("{words} {reason}"));
        let outcome = if is_whole { AuditOutcome::Succeeded } else { AuditOutcome::Partial };
        AuditResult { affected_count: Some(self.counts.done), ..AuditResult::new(outcome, &words) }
    }
}
