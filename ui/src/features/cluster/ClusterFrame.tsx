import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { clustersQuery } from "@/api/clusters";
import { Loaded } from "@/components/Loaded";
import { Status } from "@/components/Status";
import { NotFound } from "@/features/shell/NotFound";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { ClusterContext } from "./clusterContext";
import { CLUSTER_SECTIONS } from "./sections";
import { HEALTH } from "./states";

/** The name, health and tabs above each of a cluster's screens. */
export function ClusterFrame({ clusterId, children }: { clusterId: string; children: ReactNode }): ReactNode {
  const clusters = useQuery(clustersQuery);
  const cluster = clusters.data?.find(({ id }) => id === clusterId);
  if (!cluster) {
    return (
      <>
        {!clusters.data && <ScreenHeader title="Cluster" />}
        <Loaded query={clusters} subject="this cluster">
          {() => <NotFound subject="cluster" />}
        </Loaded>
      </>
    );
  }
  const health = HEALTH[cluster.health];
  return (
    // Keyed, so that nothing of one cluster is left on screen under the name of another.
    <ClusterContext key={clusterId} value={cluster}>
      <ScreenHeader
        title={cluster.name}
        status={
          <span title={cluster.problems[0]?.summary} style={{ display: "flex" }}>
            <Status tone={health.tone}>{health.label}</Status>
          </span>
        }
        tabs={CLUSTER_SECTIONS.map(({ label, to }) => (
          <Link key={to} to={to} params={{ clusterId }}>
            {label}
          </Link>
        ))}
      />
      {children}
    </ClusterContext>
  );
}
