import type { ClusterSummary, Grant, Group, User } from "@/api/schema.gen";

type NamedCluster = Pick<ClusterSummary, "id" | "name">;

/** A cluster that is not among `clusters`, since the reader may not see it, goes by the start of its id. */
export function clusterName(id: string, clusters: NamedCluster[] = []): string {
  return clusters.find((cluster) => cluster.id === id)?.name ?? `cluster ${id.slice(0, 8)}`;
}

function describeGrant({ role, environment, clusterId }: Grant, clusters?: NamedCluster[]): string {
  if (clusterId) return `${role} on ${clusterName(clusterId, clusters)}`;
  return environment ? `${role} in ${environment}` : `${role} everywhere`;
}

export function describeGrants(grants: Grant[], clusters?: NamedCluster[]): string {
  return grants.map((grant) => describeGrant(grant, clusters)).join(", ") || "No access";
}

/** Their own grants, and then those of their groups. Without `groups`, those are unknown. */
export function describeAccess(
  user: Pick<User, "grants" | "groups">,
  groups: Omit<Group, "id">[] | undefined,
  clusters?: NamedCluster[],
): string {
  const own = user.grants.map((grant) => describeGrant(grant, clusters));
  if (!groups && user.groups.length > 0) return [...own, "what their groups give"].join(", ");
  const inherited = (groups ?? [])
    .filter(({ name }) => user.groups.includes(name))
    .flatMap(({ name, grants }) => grants.map((grant) => `${describeGrant(grant, clusters)} (from ${name})`));
  return [...own, ...inherited].join(", ") || "No access";
}
