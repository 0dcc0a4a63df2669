import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { ClusterSummary } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Depth, Figure } from "@/components/Figures";
import { Section } from "@/components/Page";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { StatusOf } from "@/components/Status";
import { EnvironmentTag } from "@/features/cluster/EnvironmentTag";
import { healthOf, liveNodeCount } from "@/features/cluster/states";
import { useHealthLooks } from "@/features/cluster/useHealthLooks";

const HEADINGS: Heading[] = [
  { label: "Cluster" },
  { label: "Read", wide: true },
  { label: "Incidents", wide: true },
  { label: "Nodes live" },
  { label: "Queues", wide: true },
  { label: "Consumers", wide: true },
  { label: "Messages" },
];

/** The figures of a cluster are as old as those of its least recently read node. */
function OldestRead({ cluster }: { cluster: ClusterSummary }): ReactNode {
  const times = cluster.coverage.nodes.flatMap((node) => node.readAt ?? []);
  const [oldest] = times.sort((a, b) => Date.parse(a) - Date.parse(b));
  return oldest ? <Ago time={oldest} /> : "not yet";
}

function ClusterRow({ cluster }: { cluster: ClusterSummary }): ReactNode {
  const health = useHealthLooks()[healthOf(cluster)];
  const { nodes, complete } = cluster.coverage;
  const doubts = { stale: nodes.some((node) => node.stale && node.readAt), partial: !complete };
  return (
    <tr>
      <th scope="row">
        <RowTitle>
          <Link to="/clusters/$clusterId/queues" params={{ clusterId: cluster.id }}>
            {cluster.name}
          </Link>
          <EnvironmentTag environment={cluster.environment} />
          <StatusOf look={health} />
        </RowTitle>
      </th>
      <td data-wide data-quiet>
        <OldestRead cluster={cluster} />
      </td>
      <td data-wide>
        <Figure value={cluster.diagnosed || cluster.incidentCount > 0 ? cluster.incidentCount : null} />
      </td>
      <td>
        <data value={cluster.nodesLive}>{liveNodeCount(cluster)}</data>
      </td>
      <td data-wide>
        <Figure value={cluster.queueCount} {...doubts} />
      </td>
      <td data-wide>
        <Figure value={cluster.consumerCount} {...doubts} />
      </td>
      <td>
        <Depth total={cluster.messageCount} staleCount={cluster.staleMessageCount} {...doubts} />
      </td>
    </tr>
  );
}

export function ClusterTable({ clusters }: { clusters: ClusterSummary[] }): ReactNode {
  return (
    <Section title="Clusters">
      <SimpleTable label="Clusters" headings={HEADINGS}>
        {clusters.map((cluster) => (
          <ClusterRow key={cluster.id} cluster={cluster} />
        ))}
      </SimpleTable>
    </Section>
  );
}
