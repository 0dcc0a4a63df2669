import type { Coverage, NodeCoverage } from "@/api/schema.gen";
import { isRefusal, nodeLook } from "@/features/cluster/states";

export interface StaleCause {
  /** The node to look at first. */
  nodeId: string;
  title: string;
  reason: string;
  /** Polling has stopped, and waits for a person. */
  refused: boolean;
}

const names = new Intl.ListFormat("en");

function reasonOf(node: NodeCoverage): string {
  if (node.fault) return node.fault.detail;
  if (node.state === "live") return "The last read of its queues is overdue.";
  return node.state === "unknown"
    ? "No recent poll has reached it."
    : `It is ${nodeLook(node).label.toLowerCase()}.`;
}

/** Why some figures are not current. A node that only awaits its first read is no cause for alarm. */
export function staleCause({ nodes }: Coverage): StaleCause | undefined {
  const failing = nodes.filter((node) => node.stale && (node.readAt || node.fault));
  const first = failing.find((node) => isRefusal(node.fault)) ?? failing[0];
  if (!first) return undefined;
  const reason = reasonOf(first);
  const isShared = failing.every((node) => reasonOf(node) === reason);
  return {
    nodeId: first.id,
    title: `No current figures from ${names.format(failing.map((node) => node.name))}`,
    reason: isShared ? reason : `${first.name}: ${reason}`,
    refused: isRefusal(first.fault),
  };
}
