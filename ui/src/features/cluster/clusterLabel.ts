import type { ClusterSummary } from "@/api/schema.gen";

/** A cluster's name with its environment, where only text will do. */
export function clusterLabel({ name, environment }: ClusterSummary): string {
  return environment ? `${name} · ${environment}` : name;
}
