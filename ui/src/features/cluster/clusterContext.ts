import { createContext, use } from "react";
import type { ClusterSummary } from "@/api/schema.gen";

export const ClusterContext = createContext<ClusterSummary | undefined>(undefined);

/** The cluster that the URL names. */
export function useCluster(): ClusterSummary {
  const cluster = use(ClusterContext);
  if (!cluster) throw new Error("useCluster is only for screens inside a cluster.");
  return cluster;
}
