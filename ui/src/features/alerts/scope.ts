import type { AlertScope, ClusterSummary } from "@/api/schema.gen";
import { clusterName } from "@/features/access/grants";

type Known = Pick<ClusterSummary, "id" | "name" | "environment" | "permissions">;

export function describeScope({ clusterId, environment }: AlertScope = {}, clusters?: Known[]): string {
  if (clusterId) return clusterName(clusterId, clusters);
  return environment ? `Every cluster in ${environment}` : "Every cluster";
}

/** Where the user may put a rule or silence, widest first. */
export function manageableScopes(clusters: Known[], mayEverywhere: boolean): AlertScope[] {
  const may = ({ permissions }: Known): boolean => permissions.includes("alerts.manage");
  const environments = [...new Set(clusters.flatMap(({ environment }) => environment ?? []))]
    .filter((name) => clusters.every((cluster) => cluster.environment !== name || may(cluster)))
    .sort()
    .map((environment) => ({ environment }));
  const named = clusters
    .filter(may)
    .sort((a, b) => a.name.localeCompare(b.name))
    .map(({ id }) => ({ clusterId: id }));
  // Without the right everywhere, an environment's grant looks the same as one on each of its clusters.
  return mayEverywhere ? [{}, ...environments, ...named] : [...named, ...environments];
}
