import { useQuery } from "@tanstack/react-query";
import { keyOf, liveQueueQuery } from "@/api/queues";
import type { QueueRow } from "@/api/schema.gen";
import { useCluster } from "@/features/cluster/clusterContext";
import { type NodeTarget, readingsAt } from "@/features/cluster/nodeTargets";

/** As the brokers say now, or until they have, as last polled. */
export function useConsumerCount(queue: QueueRow, target: NodeTarget | undefined): number {
  const live = useQuery(liveQueueQuery(useCluster().id, keyOf(queue))).data;
  const readings = live
    ? readingsAt(target, live.nodes).flatMap((node) => node.queue ?? [])
    : readingsAt(target, queue.nodes);
  return readings.reduce((sum, { consumerCount }) => sum + consumerCount, 0);
}
