import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { clustersQuery } from "@/api/clusters";
import type { ClusterSummary } from "@/api/schema.gen";
import { Loaded } from "@/components/Loaded";
import { Status, Tag } from "@/components/Status";
import { DeclaredGate } from "@/features/declared/DeclaredGate";
import { causeLocation, nodeLocation } from "@/features/findings/causeLocation";
import { QueueActionHost } from "@/features/queue-lifecycle/QueueActionHost";
import { RunCount } from "@/features/runs/RunCount";
import { NotFound } from "@/features/shell/NotFound";
import { ScreenHeader } from "@/features/shell/ScreenHeader";
import { formatCount } from "@/format/numbers";
import { ClusterContext } from "./clusterContext";
import { EnvironmentTag } from "./EnvironmentTag";
import { SectionMenu } from "./SectionMenu";
import { CLUSTER_SECTIONS } from "./sections";
import { healthOf } from "./states";
import { useHealthLooks } from "./useHealthLooks";

/** Leads to the cause of the cluster's worst incident, or to the node that has not been read yet. */
function HealthLink({ cluster }: { cluster: ClusterSummary }): ReactNode {
  const { tone, label } = useHealthLooks()[healthOf(cluster)];
  const [incident] = cluster.incidents;
  const worst = incident ?? cluster.problems[0];
  const status = <Status tone={tone}>{label}</Status>;
  if (!worst) return status;
  const cause = incident ? causeLocation(cluster.id, incident) : nodeLocation(cluster.id, worst.nodeId);
  return (
    <Link {...cause} title={worst.summary}>
      {status}
    </Link>
  );
}

function IncidentCount({ cluster }: { cluster: ClusterSummary }): ReactNode {
  const [worst] = cluster.incidents;
  return (
    worst && (
      <>
        {" "}
        <Tag tone={worst.severity}>{formatCount(cluster.incidentCount)}</Tag>
      </>
    )
  );
}

/** On a narrow screen the tabs scroll. `scrollIntoView` would also move the keyboard's starting point. */
function centreTab(label: HTMLElement | null): (() => void) | undefined {
  const tabs = label?.closest("nav");
  if (!label || !tabs) return undefined;
  // It is called at once, and again when a phone is turned.
  const observer = new ResizeObserver(() => {
    const { left, width } = label.getBoundingClientRect();
    tabs.scrollBy(left + width / 2 - tabs.getBoundingClientRect().left - tabs.clientWidth / 2, 0);
  });
  observer.observe(tabs);
  return () => observer.disconnect();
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
        tabs={
          <>
            {CLUSTER_SECTIONS.map(({ label, to, ...section }) => (
              <Link
                key={to}
                to={to}
                params={{ clusterId }}
                data-starts-group={"startsGroup" in section || undefined}
              >
                {({ isActive }) => (
                  <span ref={isActive ? centreTab : undefined}>
                    {label}
                    {label === "Findings" && <IncidentCount cluster={cluster} />}
                    {label === "Runs" && <RunCount />}
                  </span>
                )}
              </Link>
            ))}
            <SectionMenu />
          </>
        }
      />
      <DeclaredGate>{children}</DeclaredGate>
      <QueueActionHost />
    </ClusterContext>
  );
}
