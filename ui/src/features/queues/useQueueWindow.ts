import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { clusterKey } from "@/api/clusters";
import { fetchQueues, type QueueCriteria } from "@/api/queues";
import { mustMove, OPENING, type QueueWindow, readWindow, type Span, spanAround } from "./queueWindow";

interface WindowQuery {
  query: UseQueryResult<QueueWindow>;
  /** To be told which rows are in view, whenever that or the query changes. */
  follow(first: number, last: number): void;
}

/** One cache entry for each listing, wherever it is scrolled to: rows that were left behind are not kept. */
export function useQueueWindow(clusterId: string, criteria: QueueCriteria): WindowQuery {
  const queryKey = [...clusterKey(clusterId, "queues"), "window", criteria];
  const listing = JSON.stringify(queryKey);
  const wanted = useRef<{ listing: string; span: Span }>(undefined);
  const query = useQuery({
    queryKey,
    queryFn({ client, signal }) {
      const before = client.getQueryData<QueueWindow>(queryKey);
      const span = wanted.current?.listing === listing ? wanted.current.span : before?.span;
      return readWindow(
        (cursor, limit) => fetchQueues(clusterId, { ...criteria, cursor, limit }, signal),
        span ?? OPENING,
        before,
      );
    },
    placeholderData: keepPreviousData,
    structuralSharing: false,
  });
  const { data, isFetching, isError, isPlaceholderData, refetch } = query;

  function follow(first: number, last: number): void {
    if (!data || isPlaceholderData) return;
    const span = spanAround(first, last);
    wanted.current = { listing, span };
    if (!isFetching && !isError && mustMove(data, span)) void refetch({ cancelRefetch: false });
  }
  return { query, follow };
}
