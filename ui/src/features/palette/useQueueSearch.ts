import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { Layers } from "lucide-react";
import { fetchQueues } from "@/api/queues";
import type { ClusterSummary, QueueRow } from "@/api/schema.gen";
import { clusterLabel } from "@/features/cluster/clusterLabel";
import { queueLocation } from "@/features/queues/QueueLink";
import { rowId } from "@/features/queues/queueView";
import { countOf } from "@/format/numbers";
import type { Command } from "./commands";

const SHOWN = 8;
const PARALLEL_REQUESTS = 4;
const TYPING_PAUSE_MS = 120;

interface Matches {
  hits: { cluster: ClusterSummary; queue: QueueRow }[];
  /** How many clusters could not be searched. */
  failed: number;
}

/** The API searches one cluster at a time, so we ask a few at once until all have answered. */
async function searchClusters(clusters: ClusterSummary[], q: string, signal: AbortSignal): Promise<Matches> {
  const matches: Matches = { hits: [], failed: 0 };
  const waiting = clusters.values();
  async function work(): Promise<void> {
    for (const cluster of waiting) {
      signal.throwIfAborted();
      const page = await fetchQueues(cluster.id, { q, limit: SHOWN }, signal).catch(() => undefined);
      if (page) matches.hits.push(...page.items.map((queue) => ({ cluster, queue })));
      else matches.failed += 1;
    }
  }
  await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work));
  return matches;
}

export interface QueueSearch {
  commands: Command[];
  searching: boolean;
  failed: number;
}

/** The deepest queues whose name or address holds `text`, in every cluster. An exact name comes first. */
export function useQueueSearch(clusters: ClusterSummary[], text: string): QueueSearch {
  const navigate = useNavigate();
  const [q] = useDebouncedValue(text, TYPING_PAUSE_MS);
  const { data, isFetching } = useQuery({
    queryKey: ["queueSearch", q, clusters.length],
    queryFn: ({ signal }) => searchClusters(clusters, q, signal),
    enabled: q !== "",
    placeholderData: (previous) => previous,
    gcTime: 0,
  });
  const deepest = clusters.flatMap((cluster) => cluster.deepestQueues.map((queue) => ({ cluster, queue })));
  const isExact = (queue: QueueRow): number => Number(queue.name === text);
  const commands = (text && data ? data.hits : deepest)
    // Hits for the previous text stay while they still match, so that Enter never opens one that does not.
    .filter(({ queue }) => `${queue.name}\n${queue.address}`.toLowerCase().includes(text.toLowerCase()))
    .sort((a, b) => isExact(b.queue) - isExact(a.queue) || b.queue.messageCount - a.queue.messageCount)
    .slice(0, text ? SHOWN : 3)
    .map(
      ({ cluster, queue }): Command => ({
        id: `${cluster.id} ${rowId(queue)}`,
        group: "Queues",
        icon: Layers,
        label: queue.name,
        context: clusterLabel(cluster),
        note: `${countOf(queue.messageCount, "message")}${queue.stale ? ", stale" : cluster.coverage.complete ? "" : ", partial"}`,
        run: () => navigate(queueLocation(cluster.id, queue)),
      }),
    );
  return {
    commands,
    searching: text !== "" && (q !== text || isFetching),
    failed: text ? (data?.failed ?? 0) : 0,
  };
}
