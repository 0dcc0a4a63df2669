import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { clustersQuery } from "@/api/clusters";
import type { ClusterSummary } from "@/api/schema.gen";
import { Loaded } from "@/components/Loaded";
import { Status } from "@/components/Status";
import { QueueActionHost } from "@/features/queue-lifecycle/QueueActionHost";
import { NotFound } from "@/features/shell/NotFound";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { ClusterContext } from "./clusterContext";
import { EnvironmentTag } from "./EnvironmentTag";
import { CLUSTER_SECTIONS } from "./sections";
import { useHealthLooks } from "./useHealthLooks";

/** Leads to the cause of the cluster's worst problem. */
function HealthLink({ cluster }: { cluster: ClusterSummary }): ReactNode {
  const { tone, label } = useHealthLooks()[cluster.health];
  const [worst] = cluster.problems;
  const status = <Status tone={tone}>{label}</Status>;
  if (!worst) return status;
  return (
    <Link
      to="/clusters/$clusterId/topology"
      params={{ clusterId: cluster.id }}
      search={{ node: worst.nodeId ?? undefined }}
      title={worst.summary}
    >
      {status}
    </Link>
  );
}

/** On a narrow screen the tabs scroll. `scrollIntoView` would also move the keyboard's starting point. */
function centreTab(label: HTMLElement | null): void {
  const tabs = label?.closest("nav");
  if (!label || !tabs) return;
  const { left, width } = label.getBoundingClientRect();
  tabs.scrollBy(left + width / 2 - tabs.getBoundingClientRect().left - tabs.clientWidth / 2, 0);
}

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
  return (
    // Keyed, so that nothing of one cluster is left on screen under the name of another.
    <ClusterContext key={clusterId} value={cluster}>
      <ScreenHeader
        title={cluster.name}
        status={
          <>
            <EnvironmentTag environment={cluster.environment} />
            <HealthLink cluster={cluster} />
          </>
        }
        tabs={CLUSTER_SECTIONS.map(({ label, to }) => (
          <Link key={to} to={to} params={{ clusterId }}>
            {({ isActive }) => <span ref={isActive ? centreTab : undefined}>{label}</span>}
          </Link>
        ))}
      />
      {children}
      <QueueActionHost />
    </ClusterContext>
  );
}
