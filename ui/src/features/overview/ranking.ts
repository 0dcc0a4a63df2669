import type { ClusterSummary, Finding, Problem, QueueRow, Severity } from "@/api/schema.gen";

export interface InCluster<Item> {
  cluster: ClusterSummary;
  item: Item;
}

const SEVERITY: Severity[] = ["critical", "warning", "info"];
/** Each cluster sends its five deepest, so only the first five of the merged list are certain. */
const DEEPEST_QUEUES = 5;

/** By severity, and within one the clusters take turns, so that each keeps the order that the server gave it. */
export function rankIncidents(clusters: ClusterSummary[]): InCluster<Finding>[] {
  const rank = ({ item }: InCluster<Finding>): number => SEVERITY.indexOf(item.severity);
  const turn = ({ cluster, item }: InCluster<Finding>): number =>
    cluster.incidents.filter(({ severity }) => severity === item.severity).indexOf(item);
  return clusters
    .flatMap((cluster) => cluster.incidents.map((item) => ({ cluster, item })))
    .sort((a, b) => rank(a) - rank(b) || turn(a) - turn(b));
}

/** Clusters with no incident that are not known to be well either, as before their first poll, and why. */
export function undiagnosed(clusters: ClusterSummary[]): InCluster<Problem>[] {
  return clusters
    .filter(({ incidents }) => incidents.length === 0)
    .flatMap((cluster) => cluster.problems.slice(0, 1).map((item) => ({ cluster, item })));
}

export function rankQueues(clusters: ClusterSummary[]): InCluster<QueueRow>[] {
  return clusters
    .flatMap((cluster) => cluster.deepestQueues.map((item) => ({ cluster, item })))
    .sort((a, b) => b.item.messageCount - a.item.messageCount)
    .slice(0, DEEPEST_QUEUES);
}
