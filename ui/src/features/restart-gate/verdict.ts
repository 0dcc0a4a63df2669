import type { CheckKind, ConditionName, ConditionState, Readiness } from "@/api/schema.gen";
import type { Look } from "@/components/Status";

export const CONDITION_NAMES: Record<ConditionName, string> = {
  broker: "Broker",
  replica: "Replica",
  peers: "Other nodes",
  quorum: "Quorum",
  forwarding: "Store and forward",
  mirrors: "Mirrors",
  nonDurable: "Non-durable messages",
  transactions: "Prepared transactions",
  persistence: "Persistence",
  messages: "Messages on the node",
};

/** Worst first. */
export const CONDITION_STATES: Record<ConditionState, Look & { rank: number }> = {
  failed: { label: "Failed", tone: "critical", rank: 0 },
  unknown: { label: "Unknown", tone: "warning", rank: 1 },
  accepted: { label: "Accepted", tone: "idle", rank: 2 },
  passed: { label: "Passed", tone: "ok", rank: 3 },
};

export function verdictOf({ safe, conditions }: Pick<Readiness, "safe" | "conditions">): Look {
  if (safe) return { label: "Safe", tone: "ok" };
  return conditions.some(({ state }) => state === "failed")
    ? { label: "Not safe", tone: "critical" }
    : { label: "Not known to be safe", tone: "warning" };
}

/** Names the conditions that stand in the way. Their reasons are in the list below, and are not repeated. */
export function obstaclesOf(conditions: Readiness["conditions"]): string {
  const sentence = (lead: string, wanted: ConditionState): string => {
    const names = conditions.filter(({ state }) => state === wanted).map(({ name }) => CONDITION_NAMES[name]);
    return names.length > 0 ? `${lead}: ${names.join(", ")}.` : "";
  };
  return `${sentence("Failed", "failed")} ${sentence("Could not be confirmed", "unknown")}`.trim();
}

/** Names come from brokers, and this is pasted into a shell. */
function option(flag: string, value: string): string {
  const word = /^[\w.:@/-]+$/.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`;
  return `--${flag}${value.startsWith("-") ? "=" : " "}${word}`;
}

export function checkCommand(kind: CheckKind, cluster: string, node: string): string {
  return `brokerdeck check ${kind} ${option("cluster", cluster)} ${option("node", node)}`;
}
