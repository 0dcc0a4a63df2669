//! What keeps each table from growing for ever. A test fails for a table that is not listed here.

use brokerdeck_model::settings::Settings;

use super::Keep::{Days, Setting};
use super::{Limit, Rule};

pub const RULES: &[Rule] = &[
    Rule::aged("audit", "started_at", Setting(Settings::audit_retention)),
    Rule::aged("api_token", "expires_at", Days(90)),
    Rule::aged("login_session", "expires_at", Days(0)),
    Rule::aged("login_throttle", "resets_at", Days(0)),
    Rule::aged("lost_message", "counted_at", Days(90)),
    Rule::bounded("finding", "each diagnosis removes those that have ended"),
    Rule::bounded("finding_acceptance", "a row for each finding that someone has accepted"),
    Rule::bounded("diagnosis_state", "a row for each cluster"),
    Rule { table: "metric_sample", limit: Limit::Packed },
    Rule { table: "metric_block", limit: Limit::DroppedByDay(Setting(Settings::history_retention)) },
    Rule::aged("metric_coverage", "last_at", Setting(Settings::history_retention)),
    Rule::aged("node_sample", "slot", Setting(Settings::history_retention)),
    Rule::bounded("broker_event", "the cluster's owner removes them by age and number, oldest id first"),
    Rule::bounded("app_user", "a row for each person, until an administrator removes it"),
    Rule::bounded("role", "configuration"),
    Rule::bounded("user_group", "configuration"),
    Rule::bounded("setting", "configuration"),
    Rule::bounded("cluster", "configuration"),
    Rule::bounded("broker", "configuration"),
    Rule::bounded("installation", "one row"),
    Rule::bounded("schema_floor", "one row"),
    Rule::bounded("clusters_file", "one row"),
    Rule::bounded("refinery_schema_history", "a row for each migration"),
    Rule::bounded("worker", "a worker that joins removes the dead ones"),
    Rule::bounded("cluster_claim", "a row for each cluster"),
    Rule::bounded("cluster_state", "a row for each cluster"),
    Rule::bounded("event_log", "a row for each cluster"),
    Rule::bounded("flow_demand", "a row for each cluster"),
    Rule::bounded("client_demand", "a row for each cluster"),
    Rule::bounded("broker_state", "a row for each broker"),
    Rule::bounded("queue_source", "a row for each node, until it is replaced or dismissed"),
    Rule::bounded("queue", "each sweep removes the queues that are gone"),
    Rule::bounded("queue_snapshot", "each sweep removes the queues that are gone"),
    Rule::bounded("flow_node_sample", "the latest sample only"),
    Rule::bounded("flow_client_edge", "the latest sample only"),
    Rule::bounded("client_node", "the latest sample only"),
    Rule::bounded("client_connection", "the latest sample only"),
    Rule::bounded("client_profile", "the latest sample only"),
    Rule::bounded("client_pod", "the pods that are running"),
];
