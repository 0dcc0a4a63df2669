import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { API_ROOT, api, bodyOf } from "./client";
import { clusterKey } from "./clusters";
import { pageRows } from "./pages";
import { queryClient, RECOVERY_MS } from "./queryClient";
import type { EventPage, paths } from "./schema.gen";
import { serverNow } from "./serverClock";

type EventParams = NonNullable<paths["/api/v1/clusters/{id}/events"]["get"]["parameters"]["query"]>;

export interface EventCriteria extends Omit<EventParams, "limit" | "cursor"> {
  /** Stands for `from`, counted back from each request, so that the cache key holds still. */
  lastMs?: number;
}

export function fetchEvents(
  id: string,
  { lastMs, ...query }: EventCriteria & EventParams,
  signal: AbortSignal,
): Promise<EventPage> {
  if (lastMs) query.from = new Date(serverNow() - lastMs).toISOString();
  return bodyOf(api.GET("/api/v1/clusters/{id}/events", { params: { path: { id }, query }, signal }));
}

/** Stored events never change and the tail brings the newer ones, so these are cached where nothing refreshes them. */
export const eventPagesQuery = (id: string, criteria: EventCriteria) =>
  infiniteQueryOptions({
    queryKey: ["events", id, criteria],
    queryFn: ({ pageParam: cursor, signal }) =>
      fetchEvents(id, { ...criteria, cursor, limit: pageRows(cursor) }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
    refetchInterval: ({ state }) => Boolean(state.error) && RECOVERY_MS,
  });

/** Starts again from the newest page, and lets go of the older ones. */
export function rereadEvents(id: string, criteria: EventCriteria): void {
  const { queryKey } = eventPagesQuery(id, criteria);
  queryClient.setQueryData(
    queryKey,
    (data) => data && { pages: data.pages.slice(0, 1), pageParams: data.pageParams.slice(0, 1) },
  );
  void queryClient.refetchQueries({ queryKey, exact: true });
}

/** The subscriptions and counts. They change with the Notifications capability, and are refreshed with it. */
export const eventStatusQuery = (id: string) =>
  queryOptions({
    queryKey: [...clusterKey(id, "capabilities"), "events"],
    queryFn: ({ signal }) => fetchEvents(id, { limit: 1 }, signal),
  });

export function eventStreamUrl(clusterId: string, lastId: number): string {
  const query = new URLSearchParams({ clusterId, topics: "events", lastEventId: String(lastId) });
  return `${API_ROOT}/stream?${query}`;
}
