import type { AuditEntry, AuditOutcome, ClusterSummary } from "@/api/schema.gen";
import type { Look } from "@/components/Status";
import { actionLabel } from "./actions";

export const OUTCOME_LOOKS: Record<AuditOutcome, Look> = {
  succeeded: { tone: "ok", label: "Succeeded" },
  partial: { tone: "warning", label: "Partial" },
  previewed: { tone: "idle", label: "Previewed" },
  refused: { tone: "warning", label: "Refused" },
  failed: { tone: "critical", label: "Failed" },
  unknown: { tone: "unknown", label: "Unknown" },
};

export interface NamedEntry extends AuditEntry {
  /** Absent once the cluster is removed. */
  clusterName?: string;
}

export function withClusterNames(
  entries: AuditEntry[],
  clusters: Pick<ClusterSummary, "id" | "name">[] = [],
): NamedEntry[] {
  const names = new Map(clusters.map(({ id, name }) => [id, name]));
  return entries.map((entry) => ({ ...entry, clusterName: names.get(entry.clusterId ?? "") }));
}

/** An entry with no summary is told by its target, which may be a bare id. */
export function headlineOf({ summary, target, clusterId, clusterName, action, dryRun }: NamedEntry): string {
  // The result of a change to messages gives only its counts.
  if (summary && action.startsWith("messages.") && !dryRun) return `${target}: ${summary}`;
  return summary || (target === clusterId && clusterName) || target || actionLabel(action);
}

/** For any other outcome, `affectedCount` is what the plan counted, and not what happened. */
export function tookEffect({ outcome }: AuditEntry): boolean {
  return outcome === "succeeded" || outcome === "partial";
}
