import type { Finding } from "@/api/schema.gen";
import { queueLocation } from "@/features/queues/QueueLink";
import { findingsLocation } from "./findingView";

export function nodeLocation(clusterId: string, nodeId?: string | null) {
  const search = { node: nodeId ?? undefined };
  return { to: "/clusters/$clusterId/topology", params: { clusterId }, search } as const;
}

/** The screen that says most of a finding: its queue's, its node's, or else its own. */
export function causeLocation(clusterId: string, { id, category, queue, nodeId, remedy }: Finding) {
  if (queue && category === "queue") return queueLocation(clusterId, queue);
  if (nodeId && !queue && remedy?.action?.kind === "openTopology") return nodeLocation(clusterId, nodeId);
  return findingsLocation(clusterId, { open: id });
}
