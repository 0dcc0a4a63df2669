//! Which brokers a declared cluster gains and loses.
//!
//! A broker that discovery stops listing may only be restarting, and may hold messages. So it is never forgotten
//! on a failed lookup, nor while it was last seen with any.

use chrono::{DateTime, Utc};

use crate::broker::{BrokerRecord, BrokerUrl};
use crate::cluster::ClusterFacts;
use crate::fault::Fault;
use crate::id::BrokerId;

/// What one service or resource says of the hosts under its DNS name.
#[derive(Debug, Clone)]
pub struct Discovered {
    pub domain: String,
    /// `None` if it could not be asked.
    pub urls: Option<Vec<BrokerUrl>>,
    /// The brokers that should exist, where that is known. Any other is gone for good.
    pub expected: Option<Vec<BrokerUrl>>,
    pub fault: Option<Fault>,
}

/// A broker that has stopped being listed, or with `None`, is listed again.
pub type Absence = (BrokerId, Option<DateTime<Utc>>);

#[derive(Debug, Default, PartialEq, Eq)]
pub struct RosterChanges {
    pub added: Vec<BrokerUrl>,
    pub removed: Vec<BrokerId>,
    /// Nodes that are left with no broker, and held nothing.
    pub dismissed: Vec<String>,
    pub absences: Vec<Absence>,
}

impl Discovered {
    pub fn unknown(domain: &str, fault: Fault) -> Self {
        Self { domain: domain.to_owned(), urls: None, expected: None, fault: Some(fault) }
    }
}

pub(super) fn is_under(host: &str, domain: &str) -> bool {
    host.strip_suffix(domain).is_some_and(|head| head.len() > 1 && head.ends_with('.'))
}

impl RosterChanges {
    /// A cluster that is not registered yet has no `facts`.
    pub fn work_out(
        facts: Option<&ClusterFacts>,
        named: &[BrokerUrl],
        found: &[Discovered],
        now: DateTime<Utc>,
    ) -> Self {
        let listed =
            Vec::from_iter(named.iter().chain(found.iter().flat_map(|found| found.urls.iter().flatten())));
        let mut changes = Self::default();
        for url in &listed {
            if facts.iter().flat_map(|facts| &facts.brokers).all(|broker| broker.url != **url)
                && !changes.added.contains(url)
            {
                changes.added.push((*url).clone());
            }
        }
        let Some(facts) = facts else { return changes };
        let is_empty = |broker: &BrokerRecord| {
            let mut own = facts.sources.iter().filter(|source| source.broker_id == Some(broker.id));
            own.all(|source| source.totals.message_count == 0)
        };
        for broker in &facts.brokers {
            let (url, since) = (&broker.url, broker.absent_since.unwrap_or(now));
            let has_waited =
                (now - since).to_std().is_ok_and(|absence| absence >= facts.settings.forget_after());
            let absent_since = match found.iter().find(|found| is_under(url.host(), &found.domain)) {
                _ if listed.contains(&url) => None,
                Some(Discovered { urls: None, .. }) => continue,
                Some(Discovered { expected: Some(expected), .. }) if expected.contains(url) => None,
                Some(found)
                    if listed.iter().all(|moved| moved.host() != url.host())
                        && !(is_empty(broker) && (has_waited || found.expected.is_some())) =>
                {
                    Some(since)
                }
                _ => {
                    changes.removed.push(broker.id);
                    continue;
                }
            };
            if absent_since != broker.absent_since {
                changes.absences.push((broker.id, absent_since));
            }
        }
        changes.dismiss_empty_nodes(facts);
        changes
    }

    fn dismiss_empty_nodes(&mut self, facts: &ClusterFacts) {
        let stays = |node: &str| {
            let mut brokers = facts.brokers.iter().filter(|broker| !self.removed.contains(&broker.id));
            brokers.any(|broker| broker.state.node_id() == Some(node))
                || facts
                    .sources
                    .iter()
                    .any(|source| source.node_id == node && source.totals.message_count > 0)
        };
        let left = facts
            .sources
            .iter()
            .filter(|source| source.broker_id.is_some_and(|id| self.removed.contains(&id)));
        self.dismissed = left.map(|source| source.node_id.clone()).filter(|node| !stays(node)).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{at, facts, source, standalone};

    fn listing(brokers: &[&BrokerRecord]) -> Discovered {
        let urls = Some(brokers.iter().map(|broker| broker.url.clone()).collect());
        Discovered { domain: "a.svc".into(), urls, expected: None, fault: None }
    }

    /// What becomes of a broker that holds `depth` and has been unlisted since cycle 1.
    fn fate(depth: i64, found: Discovered, cycle: u64) -> RosterChanges {
        let broker = BrokerRecord { absent_since: Some(at(1)), ..standalone("b.a.svc") };
        RosterChanges::work_out(
            Some(&facts(&[&broker], &[source(1, &broker, depth)])),
            &[],
            &[found],
            at(cycle),
        )
    }

    #[test]
    fn an_unlisted_broker_is_forgotten_only_when_empty_and_long_gone() {
        assert_eq!(fate(0, listing(&[]), 60), RosterChanges::default());
        let forgotten = fate(0, listing(&[]), 61);
        assert_eq!((forgotten.removed.len(), forgotten.dismissed.len()), (1, 1));
        assert_eq!(fate(100, listing(&[]), 1000), RosterChanges::default());
        assert_eq!(fate(0, Discovered::unknown("a.svc", Fault::invalid("")), 1000), RosterChanges::default());
    }

    #[test]
    fn a_resource_tells_a_restart_from_a_scale_down() {
        let sized = |expected| Discovered { expected: Some(expected), ..listing(&[]) };
        let restarting = fate(0, sized(vec![standalone("b.a.svc").url]), 1000);
        assert!(restarting.removed.is_empty() && restarting.absences[0].1.is_none());
        assert_eq!(fate(0, sized(vec![]), 1).removed.len(), 1);
        assert_eq!(fate(100, sized(vec![]), 1), RosterChanges::default());
    }

    #[test]
    fn a_broker_that_is_no_longer_confirmed_goes_at_once_but_its_messages_stay_listed() {
        let changes = fate(100, Discovered { domain: "other.svc".into(), ..listing(&[]) }, 1);
        assert_eq!((changes.removed.len(), changes.dismissed.len()), (1, 0));
    }

    #[test]
    fn a_broker_that_is_listed_twice_is_added_once() {
        let (old, new) = (standalone("b.a.svc"), standalone("c.a.svc"));
        let named = [new.url.clone()];
        let changes = RosterChanges::work_out(Some(&facts(&[&old], &[])), &named, &[listing(&[&new])], at(2));
        assert_eq!((changes.added, changes.absences), (named.into(), vec![(old.id, Some(at(2)))]));
    }
}
