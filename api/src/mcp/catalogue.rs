//! The tools, in the order that agents see them. Their names and arguments are a public contract.

use brokerdeck_model::access::Permission;

use super::tool::{Effect, Tool};
use super::{activity, alerts, changes, follow, health, history, lists, recovery};

pub(super) static TOOLS: [Tool; 21] = [
    health::OVERVIEW,
    lists::LIST_RESOURCES,
    health::DIAGNOSE,
    health::FLOW,
    lists::CLIENTS,
    lists::BROWSE,
    follow::SEARCH,
    follow::CAPTURES,
    follow::TRACE,
    recovery::RUNS,
    recovery::CHECK_NODE,
    activity::ACTIVITY,
    history::METRIC_SERIES,
    alerts::ALERTS,
    alerts::ALERT_ACTION,
    follow::CAPTURE_ACTION,
    recovery::RUN_ACTION,
    changes::MESSAGE_ACTION,
    changes::SEND,
    changes::QUEUE_LIFECYCLE,
    changes::CONNECTION_ACTION,
];

/// For a caller who has these permissions somewhere.
pub(super) fn offered(held: &[Permission], is_read_only: bool) -> impl Iterator<Item = &'static Tool> {
    let usable = TOOLS.iter().filter(|tool| tool.needs.iter().any(|need| held.contains(need)));
    usable.filter(move |tool| !is_read_only || tool.effect == Effect::Reads)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tool_is_offered_for_any_permission_that_it_can_use() {
        let names = |held, is_read_only| Vec::from_iter(offered(&[held], is_read_only).map(|tool| tool.name));
        assert_eq!(names(Permission::GetClients, false), ["clients"]);
        assert_eq!(names(Permission::ManageQueues, false), ["run_action", "queue_lifecycle"]);
        assert!(names(Permission::ManageQueues, true).is_empty());
        assert!(offered(&[Permission::Read], false).all(|tool| tool.effect == Effect::Reads));
        assert_eq!(offered(&Permission::ALL, false).count(), TOOLS.len());
    }
}
