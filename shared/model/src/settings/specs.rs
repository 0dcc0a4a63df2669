//! Every run-time setting, in the order that they are shown.

use super::{SWITCH, SettingSpec, TEXT};

pub(super) const HA_INTERVAL: SettingSpec = SettingSpec {
    key: "scrape.ha-interval-seconds",
    title: "HA poll",
    description: "How often each broker is asked whether it is active.",
    unit: "seconds",
    default: 5,
    min: 1,
    max: 300,
};
pub(super) const BUSY_INTERVAL: SettingSpec = SettingSpec {
    key: "scrape.busy-interval-seconds",
    title: "Busy queues",
    description: "How often queues with messages, consumers or traffic are read.",
    unit: "seconds",
    default: 15,
    min: 1,
    max: 3600,
};
pub(super) const SWEEP_INTERVAL: SettingSpec = SettingSpec {
    key: "scrape.sweep-interval-seconds",
    title: "Full sweep",
    description: "How often every queue of a large node is read. Only a sweep removes a queue.",
    unit: "seconds",
    default: 300,
    min: 1,
    max: 86_400,
};
pub(super) const SMALL_NODE_QUEUES: SettingSpec = SettingSpec {
    key: "scrape.small-node-queues",
    title: "Small node",
    description: "A node with at most this many queues is swept in full on every busy tick.",
    unit: "queues",
    default: 500,
    min: 0,
    max: 100_000,
};
pub(super) const BUSY_QUEUE_LIMIT: SettingSpec = SettingSpec {
    key: "scrape.busy-queue-limit",
    title: "Busy queue limit",
    description: "How many of a large node's deepest queues, and of its most consumed, a busy tick lists.",
    unit: "queues",
    default: 200,
    min: 1,
    max: 5000,
};
pub(super) const SWEEP_PAGE_SIZE: SettingSpec = SettingSpec {
    key: "scrape.sweep-page-size",
    title: "Sweep page",
    description: "The most queues in one reply of a sweep. The broker holds about 1 kB for each.",
    unit: "queues",
    default: 20_000,
    min: 1,
    max: 100_000,
};
pub(super) const CALLS_PER_SECOND: SettingSpec = SettingSpec {
    key: "broker.calls-per-second",
    title: "Call ceiling",
    description: "The most HTTP calls that any one broker receives, whatever the number of viewers.",
    unit: "calls a second",
    default: 5,
    min: 1,
    max: 100,
};
pub(super) const TIMEOUT: SettingSpec = SettingSpec {
    key: "broker.timeout-seconds",
    title: "Reply timeout",
    description: "How long a queue listing may take. HA polls and live reads get at most 5 seconds.",
    unit: "seconds",
    default: 30,
    min: 1,
    max: 300,
};
pub(super) const MAX_REPLY: SettingSpec = SettingSpec {
    key: "broker.max-reply-megabytes",
    title: "Reply size",
    description: "A larger reply from a broker is dropped.",
    unit: "MiB",
    default: 64,
    min: 1,
    max: 1024,
};

pub(super) const BULK_CAP: SettingSpec = SettingSpec {
    key: "safety.bulk-cap",
    title: "Bulk cap",
    description: "A change that takes more messages than this off a queue needs an override.",
    unit: "messages",
    default: 1000,
    min: 0,
    max: 1_000_000_000,
};
pub(super) const SCAN_BUDGET: SettingSpec = SettingSpec {
    key: "safety.scan-budget",
    title: "Scan budget",
    description: "How many of a node's messages are counted, grouped or searched for one request.",
    unit: "messages",
    default: 20_000,
    min: 10,
    max: 1_000_000,
};
pub(super) const MAX_RUN: SettingSpec = SettingSpec {
    key: "safety.max-run-messages",
    title: "Largest run",
    description: "The most messages that one run selects on each node. Each is listed before the run starts.",
    unit: "messages",
    default: 100_000,
    min: 1,
    max: 1_000_000,
};
pub(super) const TRASH_KEEP: SettingSpec = SettingSpec {
    key: "trash.keep-hours",
    title: "Keep parked messages for",
    description: "How long parked messages can be restored, unless whoever parks them says otherwise.",
    unit: "hours",
    default: 24,
    min: 1,
    max: 720,
};
pub(super) const MAX_BODY: SettingSpec = SettingSpec {
    key: "messages.max-body-megabytes",
    title: "Body size",
    description: "A larger message is listed without its body. Text takes two bytes a character.",
    unit: "MiB",
    default: 16,
    min: 1,
    max: 64,
};

pub(super) const LIVE_ROWS: SettingSpec = SettingSpec {
    key: "live.max-rows",
    title: "Client lists",
    description: "How many connections, sessions, consumers or producers are read from each node.",
    unit: "rows",
    default: 5000,
    min: 1,
    max: 50_000,
};
pub(super) const EVENT_RETENTION: SettingSpec = SettingSpec {
    key: "events.retention-hours",
    title: "Event retention",
    description: "How long broker events are kept.",
    unit: "hours",
    default: 72,
    min: 1,
    max: 8760,
};
pub(super) const MAX_EVENTS: SettingSpec = SettingSpec {
    key: "events.max-rows",
    title: "Events kept",
    description: "Past this many for a cluster, the oldest are removed sooner.",
    unit: "events",
    default: 2_000_000,
    min: 100,
    max: 1_000_000_000,
};
pub(super) const HISTORY_RETENTION: SettingSpec = SettingSpec {
    key: "history.retention-days",
    title: "History",
    description: "How long the figures behind charts are kept.",
    unit: "days",
    default: 7,
    min: 1,
    max: 90,
};
pub(super) const AUDIT_RETENTION: SettingSpec = SettingSpec {
    key: "audit.retention-days",
    title: "Audit trail",
    description: "How long audit entries are kept.",
    unit: "days",
    default: 3650,
    min: 30,
    max: 36_500,
};

pub(super) const FLOW_INTERVAL: SettingSpec = SettingSpec {
    key: "flow.interval-seconds",
    title: "Flow sample",
    description: "How often each node is sampled while someone watches the flow.",
    unit: "seconds",
    default: 15,
    min: 10,
    max: 3600,
};
pub(super) const FLOW_ROWS: SettingSpec = SettingSpec {
    key: "flow.max-rows",
    title: "Flow rows",
    description: "How many rows of each listing a flow sample reads from a node.",
    unit: "rows",
    default: 2000,
    min: 1,
    max: 20_000,
};
pub(super) const FLOW_LEASE: SettingSpec = SettingSpec {
    key: "flow.lease-seconds",
    title: "Flow lease",
    description: "How long sampling goes on after the flow was last read.",
    unit: "seconds",
    default: 60,
    min: 5,
    max: 3600,
};
pub(super) const CLIENT_API: SettingSpec = SettingSpec {
    key: "clients.enabled",
    title: "Client API",
    description: "Off, it answers nothing over gRPC or REST, and nothing is collected for it.",
    unit: SWITCH,
    default: 1,
    min: 0,
    max: 1,
};
pub(super) const CLIENT_INTERVAL: SettingSpec = SettingSpec {
    key: "clients.interval-seconds",
    title: "Client sample",
    description: "How often each node's clients are collected while the client API is in use.",
    unit: "seconds",
    default: 15,
    min: 5,
    max: 3600,
};
pub(super) const CLIENT_ROWS: SettingSpec = SettingSpec {
    key: "clients.max-rows",
    title: "Client rows",
    description: "How many of a node's connections are collected. The broker's work grows with the square of this.",
    unit: "rows",
    default: 5000,
    min: 1,
    max: 50_000,
};
pub(super) const CLIENT_LEASE: SettingSpec = SettingSpec {
    key: "clients.lease-seconds",
    title: "Client lease",
    description: "How long collecting goes on after the client API was last called.",
    unit: "seconds",
    default: 60,
    min: 5,
    max: 3600,
};

pub(super) const DIAGNOSIS_WINDOW: SettingSpec = SettingSpec {
    key: "diagnosis.window-seconds",
    title: "Patience",
    description: "How long messages must wait, or a backlog grow, before that is a finding.",
    unit: "seconds",
    default: 60,
    min: 1,
    max: 3600,
};
pub(super) const EVIDENCE_INTERVAL: SettingSpec = SettingSpec {
    key: "diagnosis.interval-seconds",
    title: "Evidence",
    description: "How often each node is asked about its limits, consumers, bridges and settings. At 0, never.",
    unit: "seconds",
    default: 30,
    min: 0,
    max: 3600,
};

pub(super) const ALERT_GROUP_WAIT: SettingSpec = SettingSpec {
    key: "alerts.group-wait-seconds",
    title: "Group wait",
    description: "How long a notification waits for more of a rule's alerts, so that they go out as one.",
    unit: "seconds",
    default: 30,
    min: 0,
    max: 3600,
};
pub(super) const ALERT_GROUP_GAP: SettingSpec = SettingSpec {
    key: "alerts.group-gap-seconds",
    title: "Notification gap",
    description: "The least time between two notifications of one rule and cluster.",
    unit: "seconds",
    default: 120,
    min: 0,
    max: 86_400,
};
pub(super) const ALERT_REPEAT: SettingSpec = SettingSpec {
    key: "alerts.repeat-minutes",
    title: "Reminder",
    description: "How often alerts that nobody has acknowledged are notified again. At 0, never.",
    unit: "minutes",
    default: 240,
    min: 0,
    max: 10_080,
};
pub(super) const ALERT_RESOLVE: SettingSpec = SettingSpec {
    key: "alerts.resolve-seconds",
    title: "Resolve after",
    description: "How long a condition must be seen not to hold before its alert resolves.",
    unit: "seconds",
    default: 60,
    min: 0,
    max: 3600,
};
pub(super) const ALERT_SETTLE: SettingSpec = SettingSpec {
    key: "alerts.settle-seconds",
    title: "Settling time",
    description: "How long after a broker starts or takes over its figures are not judged, while its clients return.",
    unit: "seconds",
    default: 60,
    min: 0,
    max: 3600,
};
pub(super) const ALERT_MAX: SettingSpec = SettingSpec {
    key: "alerts.max-per-rule",
    title: "Alerts for each rule",
    description: "The most open alerts of one rule in one cluster. Further matches are only counted.",
    unit: "alerts",
    default: 200,
    min: 1,
    max: 1000,
};
pub(super) const ALERT_RETENTION: SettingSpec = SettingSpec {
    key: "alerts.retention-days",
    title: "Alert history",
    description: "How long alerts and silences are kept after they end.",
    unit: "days",
    default: 90,
    min: 1,
    max: 3650,
};

pub(super) const BROKER_ROLE: SettingSpec = SettingSpec {
    key: "capture.broker-role",
    title: "Role that reads taps",
    description: "A role of Brokerdeck's broker user. Whoever has it can read the copies. Without one, nothing is captured.",
    unit: TEXT,
    default: 0,
    min: 0,
    max: 1,
};
pub(super) const MAX_RING_BYTES: SettingSpec = SettingSpec {
    key: "capture.max-ring-bytes",
    title: "Largest ring",
    description: "The most broker memory that one new tap may take.",
    unit: "bytes",
    default: 64 << 20,
    min: 64 << 10,
    max: 1 << 30,
};
pub(super) const TAP_BUDGET: SettingSpec = SettingSpec {
    key: "capture.budget-percent",
    title: "Budget for taps",
    description: "The share of a node's global-max-size that all of its taps may take together.",
    unit: "percent",
    default: 5,
    min: 1,
    max: 25,
};
pub(super) const MAX_QUOTA: SettingSpec = SettingSpec {
    key: "capture.max-quota-megabytes",
    title: "Largest quota",
    description: "The most that one new capture may store.",
    unit: "MiB",
    default: 1024,
    min: 1,
    max: 102_400,
};
pub(super) const TAP_INTERVAL: SettingSpec = SettingSpec {
    key: "capture.interval-seconds",
    title: "Tap check",
    description: "How often a node with a capture is checked for new addresses, missing taps and lost copies.",
    unit: "seconds",
    default: 5,
    min: 1,
    max: 60,
};
pub(super) const TRACE_GRACE: SettingSpec = SettingSpec {
    key: "tracing.grace-seconds",
    title: "Wait for evidence",
    description: "How long past its deadline a call is left open, for a reply that is still on its way to us.",
    unit: "seconds",
    default: 3,
    min: 1,
    max: 300,
};
pub(super) const TRACE_RETENTION: SettingSpec = SettingSpec {
    key: "tracing.retention-hours",
    title: "Keep flows for",
    description: "How long a traced call is kept.",
    unit: "hours",
    default: 72,
    min: 1,
    max: 720,
};
pub(super) const MAX_FLOWS: SettingSpec = SettingSpec {
    key: "tracing.max-flows",
    title: "Most flows",
    description: "The most traced calls that are kept for one expectation. Past it, the oldest go.",
    unit: "flows",
    default: 200_000,
    min: 100,
    max: 5_000_000,
};

pub(super) const DECLARED_GRACE: SettingSpec = SettingSpec {
    key: "declared.grace-hours",
    title: "Grace period",
    description: "How long a cluster that left the clusters file keeps its history, in case it comes back.",
    unit: "hours",
    default: 168,
    min: 0,
    max: 8760,
};
pub(super) const DECLARED_FORGET: SettingSpec = SettingSpec {
    key: "declared.forget-seconds",
    title: "Forget an empty broker",
    description: "How long a broker that DNS no longer lists is shown as down. One that held messages stays.",
    unit: "seconds",
    default: 300,
    min: 1,
    max: 86_400,
};

pub(super) const MCP_READ_ONLY: SettingSpec = SettingSpec {
    key: "mcp.read-only",
    title: "Read-only MCP",
    description: "On, agents are offered no tool that changes anything, whatever their tokens may do.",
    unit: SWITCH,
    default: 0,
    min: 0,
    max: 1,
};

pub const SPECS: [SettingSpec; 46] = [
    HA_INTERVAL,
    BUSY_INTERVAL,
    SWEEP_INTERVAL,
    SMALL_NODE_QUEUES,
    BUSY_QUEUE_LIMIT,
    SWEEP_PAGE_SIZE,
    CALLS_PER_SECOND,
    TIMEOUT,
    MAX_REPLY,
    BULK_CAP,
    SCAN_BUDGET,
    MAX_RUN,
    TRASH_KEEP,
    MAX_BODY,
    LIVE_ROWS,
    EVENT_RETENTION,
    MAX_EVENTS,
    HISTORY_RETENTION,
    AUDIT_RETENTION,
    FLOW_INTERVAL,
    FLOW_ROWS,
    FLOW_LEASE,
    CLIENT_API,
    CLIENT_INTERVAL,
    CLIENT_ROWS,
    CLIENT_LEASE,
    DIAGNOSIS_WINDOW,
    EVIDENCE_INTERVAL,
    ALERT_GROUP_WAIT,
    ALERT_GROUP_GAP,
    ALERT_REPEAT,
    ALERT_RESOLVE,
    ALERT_SETTLE,
    ALERT_MAX,
    ALERT_RETENTION,
    BROKER_ROLE,
    MAX_RING_BYTES,
    TAP_BUDGET,
    MAX_QUOTA,
    TAP_INTERVAL,
    TRACE_GRACE,
    TRACE_RETENTION,
    MAX_FLOWS,
    DECLARED_GRACE,
    DECLARED_FORGET,
    MCP_READ_ONLY,
];
