/** What to offer. The server decides what is allowed, whatever is offered here. */
import { useQuery } from "@tanstack/react-query";
import { principalQuery } from "@/api/access";
import type { Permission } from "@/api/schema.gen";
import { useCluster } from "@/features/cluster/clusterContext";

export type May = (permission: Permission) => boolean;

const among =
  (held: Permission[] = []): May =>
  (permission) =>
    held.includes(permission);

/** On the cluster that the URL names. */
export function useMay(): May {
  return among(useCluster().permissions);
}

/** Whether that cluster's connection and brokers may be edited. A declared cluster's never may. */
export function useMayEdit(): boolean {
  const { declared, permissions } = useCluster();
  return !declared && permissions.includes("clusters.manage");
}

/** In at least one environment or cluster. */
export function useMaySomewhere(): May {
  return among(useQuery(principalQuery).data?.permissionsSomewhere);
}

export function useMayEverywhere(): May {
  return among(useQuery(principalQuery).data?.permissions);
}
