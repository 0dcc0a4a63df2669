//! Which queues get series of their own in the metrics.

use std::cmp::Reverse;
use std::str::FromStr;

use super::{Grid, QueueKey};
use crate::routing::is_matched_by;

#[derive(Debug, Clone)]
pub struct QueueExport {
    pub patterns: QueuePatterns,
    /// For each cluster.
    pub max_queues: usize,
}

/// Names separated by commas, in which `*` is any text. One that starts with `!` excludes.
#[derive(Debug, Clone, Default)]
pub struct QueuePatterns {
    included: Vec<String>,
    excluded: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct ExportedQueues<'a> {
    pub keys: Vec<&'a QueueKey>,
    pub filtered_out: usize,
    pub over_cap: usize,
}

impl FromStr for QueuePatterns {
    type Err = &'static str;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let mut patterns = Self::default();
        for pattern in list.split(',').map(str::trim).filter(|pattern| !pattern.is_empty()) {
            match pattern.strip_prefix('!').map(str::trim) {
                Some("") => return Err("a ! needs a pattern after it, as in !*.retry"),
                Some(excluded) => patterns.excluded.push(excluded.into()),
                None => patterns.included.push(pattern.into()),
            }
        }
        Ok(patterns)
    }
}

impl QueuePatterns {
    /// Temporary queues have a new name each time, so they must be asked for by more than `*`.
    pub fn admits(&self, name: &str, is_temporary: bool) -> bool {
        let mut including = self.included.iter().filter(|pattern| !is_temporary || *pattern != "*");
        let is_included =
            including.any(|pattern| fits(name, pattern)) || (self.included.is_empty() && !is_temporary);
        is_included && !self.excluded.iter().any(|pattern| fits(name, pattern))
    }

    /// What is about no queue is covered unless some are asked for.
    pub fn covers(&self, name: Option<&str>) -> bool {
        name.map_or(self.included.is_empty(), |name| self.admits(name, false))
    }

    /// The deepest come first, then those with consumers. Names break ties, so that the choice is steady.
    pub fn select<'a>(&self, grid: &'a Grid, cap: usize) -> ExportedQueues<'a> {
        let admitted = grid.rollups().filter(|(key, totals)| self.admits(&key.name, totals.temporary));
        let mut ranked = Vec::from_iter(
            admitted.map(|(key, totals)| (Reverse(totals.message_count), totals.consumer_count == 0, key)),
        );
        let (filtered_out, over_cap) = (grid.queue_count() - ranked.len(), ranked.len().saturating_sub(cap));
        if over_cap > 0 {
            ranked.select_nth_unstable(cap);
            ranked.truncate(cap);
        }
        ranked.sort_unstable();
        ExportedQueues { keys: ranked.into_iter().map(|(.., key)| key).collect(), filtered_out, over_cap }
    }
}

/// People also write the broker's own wildcard, as in `orders.#`.
fn fits(name: &str, pattern: &str) -> bool {
    if pattern.split('.').any(|word| word == "#") && is_matched_by(name, pattern) {
        return true;
    }
    let mut parts = pattern.split('*');
    let Some(rest) = parts.next().and_then(|first| name.strip_prefix(first)) else { return false };
    let Some(last) = parts.next_back() else { return rest.is_empty() };
    parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)).is_some_and(|rest| rest.ends_with(last))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_include_then_exclude() {
        for (patterns, name, is_temporary, expected) in [
            ("", "orders", false, true),
            ("orders", "orders.eu", false, false),
            ("orders.#", "orders.eu.retry", false, true),
            ("orders.#", "ordersx", false, false),
            (" pay , orders.* ", "orders.eu", false, true),
            ("a*b*b", "ab", false, false),
            ("a**é*c", "a-é-é-c", false, true),
            ("ab*ba", "aba", false, false),
            ("!*.retry", "orders", false, true),
            ("!*.retry,orders.*", "orders.retry", false, false),
            ("", "reply.1", true, false),
            ("*", "reply.1", true, false),
            ("*,reply.*", "reply.1", true, true),
        ] {
            let parsed: QueuePatterns = patterns.parse().unwrap();
            assert_eq!(parsed.admits(name, is_temporary), expected, "{patterns:?} on {name}");
        }
        assert!("a, !".parse::<QueuePatterns>().is_err());
    }
}
