//! The tools, in the order that agents see them. Their names and arguments are a public contract.

use super::tool::Tool;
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
