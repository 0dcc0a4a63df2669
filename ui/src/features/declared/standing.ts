import type { ClusterSummary, Problem } from "@/api/schema.gen";

/** Set once a cluster has left the clusters file. It says until when the history is kept. */
export function retirementOf({ problems }: Pick<ClusterSummary, "problems">): Problem | undefined {
  return problems.find(({ kind }) => kind === "retired");
}

/** Declared, with no broker found so far and no node remembered. */
export function isUndiscovered(cluster: ClusterSummary): boolean {
  return cluster.declared && cluster.coverage.nodes.length === 0 && !retirementOf(cluster);
}
