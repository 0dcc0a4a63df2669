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

/** Clusters with no incident that are not known to be well either, as before their first poll, and why if that is known. */
export function undiagnosed(clusters: ClusterSummary[]): InCluster<Problem | undefined>[] {
  return clusters
    .filter(
      ({ incidents, diagnosed, problems }) => incidents.length === 0 && (!diagnosed || problems.length > 0),
    )
    .map((cluster) => ({ cluster, item: cluster.problems[0] }));
}

export function rankQueues(clusters: ClusterSummary[]): InCluster<QueueRow>[] {
  return clusters
    .flatMap((cluster) => cluster.deepestQueues.map((item) => ({ cluster, item })))
    .sort((a, b) => b.item.messageCount - a.item.messageCount)
    .slice(0, DEEPEST_QUEUES);
}
