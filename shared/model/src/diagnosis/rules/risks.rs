//! Set-ups that will lose or strand messages one day. Each kind is one finding for the whole cluster.

use std::collections::BTreeSet;

use crate::broker::fixes;
use crate::diagnosis::case::Case;
use crate::diagnosis::evidence::{AddressPolicy, BrokerSetup};
use crate::diagnosis::finding::FindingKind::{self, *};
use crate::diagnosis::finding::{Finding, Severity};
use crate::fault::Fix;
use crate::text::{grouped, some_of};
use crate::topology::{NodeState, PRIMARIES_FOR_A_VOTE};

pub(super) fn judge(case: &Case) -> Vec<Finding> {
    let every_address = |elements| fixes::address_setting("#", elements);
    let is_clustered = case.topology.nodes_total() > 1
        && case.watched_nodes().any(|(_, watch)| {
            watch.evidence.setup.load_balancing.as_ref().is_some_and(|all| !all.is_empty())
        });
    let found = [
        addresses(case, NoDeadLetterAddress, |policy| policy.dead_letter_address.is_none() && policy.max_delivery_attempts.is_some(), |which| {
            format!("With no dead-letter address on {which}, a message that keeps failing is discarded.")
        })
        .map(|risk| advise(risk, "Set one that has a queue.", every_address(&[("dead-letter-address", "DLQ"), ("auto-create-dead-letter-resources", "true")]))),
        addresses(case, EndlessRedelivery, |policy| policy.max_delivery_attempts.is_none(), |which| {
            format!("With no limit on redelivery on {which}, one bad message can hold a queue up for ever.")
        })
        .map(|risk| advise(risk, "Limit the attempts, so that it becomes a dead letter.", every_address(&[("max-delivery-attempts", "10")]))),
        addresses(case, RedistributionOff, |policy| is_clustered && policy.redistribution_delay_ms.is_none(), |which| {
            format!("With redistribution off on {which}, messages are stranded when a node loses its consumers.")
        })
        .map(|risk| advise(risk, "Give redistribution a delay in milliseconds.", every_address(&[("redistribution-delay", "1000")]))),
        nodes(case, PersistenceOff, |setup| setup.is_persistent, |which| format!("Persistence is off on {which}, so a restart loses every message."))
            .map(|risk| advise(risk, "Turn it on, with a data directory that outlives the broker.", fixes::core_setting("persistence-enabled", "true"))),
        nodes(case, SecurityOff, |setup| setup.is_secured, |which| format!("Security is off on {which}, so anyone who can connect may read or delete messages."))
            .map(|risk| advise(risk, "Give clients users first, then turn it on.", fixes::core_setting("security-enabled", "true"))),
        lone_pair(case),
        versions_differ(case),
        settings_differ(case),
    ];
    found.into_iter().flatten().collect()
}

fn risk(case: &Case, kind: FindingKind, summary: String) -> Finding {
    case.finding(kind, &[], Severity::Warning, summary)
}

/// Another difference is another finding, so that accepting one does not hide the next.
fn difference(case: &Case, kind: FindingKind, what: &BTreeSet<&str>, summary: String) -> Finding {
    case.finding(kind, &Vec::from_iter(what.iter().copied()), Severity::Warning, summary)
}

fn advise(risk: Finding, text: &str, config: Fix) -> Finding {
    risk.fixed_by(text, None, config)
}

fn addresses(
    case: &Case,
    kind: FindingKind,
    is_risky: impl Fn(&AddressPolicy) -> bool,
    say: impl Fn(&str) -> String,
) -> Option<Finding> {
    let policies = case.watched_nodes().flat_map(|(_, watch)| watch.policies());
    let risky = policies.filter(|(address, policy)| is_risky(policy) && !case.graveyards.contains(address));
    let names = BTreeSet::from_iter(risky.map(|(address, _)| address));
    let which = match names.first()? {
        only if names.len() == 1 => (*only).to_owned(),
        _ => format!("{} addresses", grouped(names.len() as i64)),
    };
    Some(risk(case, kind, say(&which)).showing("Addresses", some_of(names)))
}

fn nodes(
    case: &Case,
    kind: FindingKind,
    is_on: fn(&BrokerSetup) -> Option<bool>,
    say: impl Fn(&str) -> String,
) -> Option<Finding> {
    let without = case.watched_nodes().filter(|(_, watch)| is_on(&watch.evidence.setup) == Some(false));
    let names = some_of(without.map(|(node, _)| node.name.as_str()));
    (!names.is_empty()).then(|| risk(case, kind, say(&names)))
}

fn lone_pair(case: &Case) -> Option<Finding> {
    let voting = case.topology.nodes.iter().filter(|node| node.fails_over_by_vote());
    let voting = Vec::from_iter(
        voting.filter(|node| node.state != NodeState::Unpaired).map(|node| node.name.as_str()),
    );
    let primaries = case.topology.nodes_total();
    if voting.is_empty() || primaries >= PRIMARIES_FOR_A_VOTE {
        return None;
    }
    let summary = format!(
        "{} fails over by a vote that too few others can take part in, so a network fault can cause a split brain.",
        some_of(voting)
    );
    let remedy = "Run three pairs, or use a lock manager such as ZooKeeper, or a shared store.";
    Some(
        risk(case, LonePair, summary)
            .showing("Primaries", format!("{primaries} of the {PRIMARIES_FOR_A_VOTE} needed"))
            .fixed_by(remedy, None, None),
    )
}

fn versions_differ(case: &Case) -> Option<Finding> {
    let versions =
        BTreeSet::from_iter(case.topology.brokers().filter_map(|broker| broker.version.as_deref()));
    let summary = format!("The brokers run different versions: {}.", some_of(versions.iter().copied()));
    let on = |version| {
        some_of(
            case.topology
                .brokers()
                .filter(|broker| broker.version.as_deref() == Some(version))
                .map(|broker| broker.name.as_str()),
        )
    };
    let finding =
        versions.iter().fold(difference(case, VersionsDiffer, &versions, summary), |finding, version| {
            finding.showing(version, on(*version))
        });
    (versions.len() > 1).then(|| {
        finding.fixed_by("Finish the upgrade. A backup must not be older than its primary.", None, None)
    })
}

fn settings_differ(case: &Case) -> Option<Finding> {
    let mut watched = case.watched_nodes();
    let (first, reference) = watched.next()?;
    let (mut settings, mut addresses, mut others) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for (node, watch) in watched {
        let limit =
            |node: &crate::topology::Node| node.serving_gauges().map(|gauges| gauges.disk_limit_percent);
        let mut differing = Vec::from_iter(
            limit(first).zip(limit(node)).filter(|(one, other)| one != other).map(|_| "max-disk-usage"),
        );
        for (address, policy) in watch.policies() {
            let before = differing.len();
            differing
                .extend(reference.policy(address).into_iter().flat_map(|theirs| theirs.differences(policy)));
            addresses.extend((differing.len() > before).then_some(address));
        }
        others.extend((!differing.is_empty()).then_some(node.name.as_str()));
        settings.extend(differing);
    }
    let summary = format!(
        "Settings differ between {} and {}: {}.",
        first.name,
        some_of(others),
        some_of(settings.iter().copied())
    );
    let finding = difference(case, SettingsDiffer, &settings, summary)
        .showing("Addresses", (!addresses.is_empty()).then(|| some_of(addresses)));
    let remedy = "Make broker.xml agree. Settings that were added at run time outlive a restart, and win over the file.";
    (!settings.is_empty()).then(|| finding.fixed_by(remedy, None, None))
}
