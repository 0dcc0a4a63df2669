import type { ReactNode } from "react";
import type { ClusterSummary } from "@/api/schema.gen";
import { Panel, PanelRow, Section } from "@/components/Page";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { Status } from "@/components/Status";
import { clusterLabel } from "@/features/cluster/clusterLabel";
import { EnvironmentTag } from "@/features/cluster/EnvironmentTag";
import { QueueLink } from "@/features/queues/QueueLink";
import { Consumers, ConsumersInWords, QueueDepth, QueueTags, Trend } from "@/features/queues/QueueMarks";
import { rowId } from "@/features/queues/queueView";
import { countOf } from "@/format/numbers";
import { rankQueues } from "./ranking";

const HEADINGS: Heading[] = [
  { label: "Queue" },
  { label: "Cluster", kind: "text", wide: true },
  { label: "Consumers", wide: true },
  { label: "Trend now" },
  { label: "Messages", kind: "bar" },
];

export function DeepestQueues({ clusters }: { clusters: ClusterSummary[] }): ReactNode {
  const queues = rankQueues(clusters);
  const partial = clusters.filter((cluster) => !cluster.coverage.complete).length;
  const scale = queues[0]?.item.messageCount ?? 0;
  return (
    <Section
      title="Deepest queues"
      action={
        partial > 0 && <Status tone="warning">Partial: {countOf(partial, "cluster")} not fully read</Status>
      }
    >
      {queues.length === 0 ? (
        <Panel>
          <PanelRow
            title={partial > 0 ? "No messages in the queues read so far." : "Every queue is empty."}
          />
        </Panel>
      ) : (
        <SimpleTable label="Deepest queues" headings={HEADINGS}>
          {queues.map(({ cluster, item: queue }) => (
            <tr key={`${cluster.id} ${rowId(queue)}`}>
              <th scope="row">
                <RowTitle>
                  <QueueLink clusterId={cluster.id} queue={queue} />
                  <QueueTags queue={queue} />
                  <span data-narrow>
                    <ConsumersInWords queue={queue} />
                    {clusters.length > 1 && <small>{clusterLabel(cluster)}</small>}
                  </span>
                </RowTitle>
              </th>
              <td data-wide data-kind="text">
                {cluster.name} <EnvironmentTag environment={cluster.environment} />
              </td>
              <td data-wide>
                <Consumers queue={queue} />
              </td>
              <td>
                <Trend queue={queue} />
              </td>
              <td>
                <QueueDepth queue={queue} partial={!cluster.coverage.complete} scale={scale} />
              </td>
            </tr>
          ))}
        </SimpleTable>
      )}
    </Section>
  );
}
