/** The words and tones for the server's states, so that every screen says the same. */

import type {
  BrokerCondition,
  ClusterSummary,
  ErrorCode,
  Fault,
  Health,
  Node,
  NodeState,
  Replication,
  Role,
} from "@/api/schema.gen";
import type { Look } from "@/components/Status";
import { retirementOf } from "@/features/declared/standing";
import { UNKNOWN } from "@/format/numbers";

/** A cluster that has left the clusters file has no health. */
export type Standing = Health | "retired";

export const HEALTH: Record<Standing, Look> = {
  retired: { label: "Removed", tone: "idle" },
  ok: { label: "Healthy", tone: "ok" },
  unknown: { label: "Waiting", tone: "unknown" },
  warning: { label: "Warning", tone: "warning" },
  critical: { label: "Critical", tone: "critical" },
};

/** The worse of its nodes' health and its worst incident, so that no cluster is "Healthy" beside an incident. */
export function healthOf(
  cluster: Pick<ClusterSummary, "health" | "incidents" | "diagnosed" | "problems">,
): Standing {
  if (retirementOf(cluster)) return "retired";
  const { health, incidents, diagnosed } = cluster;
  const [worst] = incidents;
  if (!worst && !diagnosed && health === "ok") return "unknown";
  if (!worst || health === "critical") return health;
  return worst.severity === "critical" ? "critical" : "warning";
}

export const BROKER_STATES: Record<BrokerCondition, Look> = {
  active: { label: "Active", tone: "ok" },
  standby: { label: "Standby", tone: "idle" },
  starting: { label: "Starting", tone: "warning" },
  unreachable: { label: "Unreachable", tone: "critical" },
  refused: { label: "Refused", tone: "critical" },
  unknown: { label: "Unknown", tone: "unknown" },
};

export const REPLICATION: Record<Replication, Look> = {
  none: { label: "No backup", tone: "idle" },
  inSync: { label: "In sync", tone: "ok" },
  notInSync: { label: "Not in sync", tone: "warning" },
  sharedStore: { label: "Shared store", tone: "idle" },
  unknown: { label: "Unknown", tone: "unknown" },
};

export const ROLES: Record<Role, string> = {
  standalone: "No HA",
  primary: "Primary",
  backup: "Backup",
  unknown: "Role unknown",
};

const NODE_STATES: Record<NodeState, Look> = {
  live: { label: "Live", tone: "ok" },
  starting: { label: "Starting", tone: "warning" },
  down: { label: "Down", tone: "critical" },
  gone: { label: "Gone", tone: "warning" },
  unpaired: { label: "Unpaired", tone: "warning" },
  unknown: { label: "Unknown", tone: "unknown" },
};

const REFUSALS: ErrorCode[] = ["broker-credentials-refused", "broker-throttled", "broker-origin-refused"];

/** Whether polling stops at this fault, until someone retries. */
export function isRefusal(fault: Fault | null | undefined): boolean {
  return fault != null && REFUSALS.includes(fault.code);
}

/** "1 of 2", and how many of the rest may be live although Brokerdeck cannot see them. */
export function liveNodeCount(
  cluster: Pick<ClusterSummary, "nodesLive" | "nodesTotal" | "coverage">,
): string {
  const { nodes, unregisteredNodes } = cluster.coverage;
  const unseen = nodes.filter((node) => node.state === "unknown").length;
  if (unseen === nodes.length) return UNKNOWN;
  return [
    `${cluster.nodesLive} of ${cluster.nodesTotal}`,
    unseen > 0 && `${unseen} unknown`,
    unregisteredNodes > 0 && `${unregisteredNodes} unregistered`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function nodeLook(node: Pick<Node, "state" | "splitBrain">): Look {
  if (node.splitBrain === "critical") return { label: "Split brain", tone: "critical" };
  if (node.splitBrain === "suspected") return { label: "Suspected split brain", tone: "warning" };
  return NODE_STATES[node.state];
}

/** A node bears its primary's name, so after a failover a bare "Live" would seem to be said of that broker. */
export function servingLook(node: Pick<Node, "state" | "splitBrain" | "brokers">): Look {
  const look = nodeLook(node);
  const serving = node.brokers.find(({ state }) => state === "active");
  if (look.tone !== "ok" || serving?.role !== "backup") return look;
  return { label: "Live on its backup", tone: node.brokers.some(({ fault }) => fault) ? "warning" : "ok" };
}
