import type { ReactNode } from "react";
import type { ClusterSummary } from "@/api/schema.gen";
import { Depth, Figure } from "@/components/Figures";
import { Panel, PanelRow, Section } from "@/components/Page";
import { RowTitle, SimpleTable } from "@/components/SimpleTable";
import { Status } from "@/components/Status";
import { QueueLink } from "@/features/queues/QueueLink";
import { QueueTags, Trend } from "@/features/queues/QueueMarks";
import { rowId } from "@/features/queues/queueView";
import { countOf } from "@/format/numbers";
import { rankQueues } from "./ranking";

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
        <SimpleTable label="Deepest queues">
          <thead>
            <tr>
              <th scope="col">Queue</th>
              <th scope="col" data-wide data-text>
                Cluster
              </th>
              <th scope="col" data-wide>
                Consumers
              </th>
              <th scope="col">Trend</th>
              <th scope="col" data-bar>
                Messages
              </th>
            </tr>
          </thead>
          <tbody>
            {queues.map(({ cluster, item: queue }) => (
              <tr key={`${cluster.id} ${rowId(queue)}`}>
                <th scope="row">
                  <RowTitle>
                    <QueueLink clusterId={cluster.id} queue={queue} />
                    <QueueTags queue={queue} />
                  </RowTitle>
                </th>
                <td data-wide data-text>
                  {cluster.name}
                </td>
                <td data-wide>
                  <Figure value={queue.consumerCount} stale={queue.stale} />
                </td>
                <td>
                  <Trend queue={queue} />
                </td>
                <td>
                  <Depth total={queue.messageCount} stale={queue.staleMessageCount} scale={scale} />
                </td>
              </tr>
            ))}
          </tbody>
        </SimpleTable>
      )}
    </Section>
  );
}
