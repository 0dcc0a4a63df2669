import type { ClusterSummary, Health, Problem, QueueRow } from "@/api/schema.gen";

export interface InCluster<Item> {
  cluster: ClusterSummary;
  item: Item;
}

const SEVERITY: Health[] = ["critical", "warning", "unknown", "ok"];
/** Each cluster sends its five deepest, so only the first five of the merged list are certain. */
const DEEPEST_QUEUES = 5;

export function rankProblems(clusters: ClusterSummary[]): InCluster<Problem>[] {
  return clusters
    .flatMap((cluster) => cluster.problems.map((item) => ({ cluster, item })))
    .sort((a, b) => SEVERITY.indexOf(a.item.severity) - SEVERITY.indexOf(b.item.severity));
}

export function rankQueues(clusters: ClusterSummary[]): InCluster<QueueRow>[] {
  return clusters
    .flatMap((cluster) => cluster.deepestQueues.map((item) => ({ cluster, item })))
    .sort((a, b) => b.item.messageCount - a.item.messageCount)
    .slice(0, DEEPEST_QUEUES);
}
