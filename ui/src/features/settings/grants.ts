import type { ClusterSummary, Grant } from "@/api/schema.gen";

export const ROLES: Record<Grant["role"], { label: string; description: string }> = {
  "client-reader": {
    label: "Read clients",
    description: "It can list and describe clients, and nothing else.",
  },
  "client-lister": {
    label: "List clients",
    description: "It can only list clients, so it sees no selectors, counters or events.",
  },
};

/** While the clusters are not known, or if it was removed, a cluster goes by its id. */
export function describeGrant({ role, clusterId }: Grant, clusters: ClusterSummary[] = []): string {
  const place = clusterId
    ? (clusters.find(({ id }) => id === clusterId)?.name ?? clusterId)
    : "every cluster";
  return `${ROLES[role]?.label ?? role} on ${place}`;
}
