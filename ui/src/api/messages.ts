import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client";
import { pageRows } from "./pages";
import { queryClient } from "./queryClient";
import type { MessageState } from "./schema.gen";

/** Browsing costs the brokers, so it is cached apart from what stream events and the timer refresh. */
const ROOT = "messages";

const READ_ON_REQUEST = {
  staleTime: Number.POSITIVE_INFINITY,
  gcTime: 0,
  meta: { waitsForBrokers: true },
};

/** Enough for a row, and for most small messages to open with no second read. */
const LISTED_BODY_BYTES = 2048;

export interface MessageScope {
  queue: string;
  node?: string;
  filter?: string;
}

export interface MessageLookup {
  queue: string;
  node: string;
  id: string;
  sentAt?: string;
}

export function refreshMessages(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [ROOT] });
}

export const messagePagesQuery = (id: string, criteria: MessageScope & { state?: MessageState }) =>
  infiniteQueryOptions({
    ...READ_ON_REQUEST,
    queryKey: [ROOT, id, "pages", criteria],
    queryFn({ pageParam: cursor, signal }) {
      const query = { ...criteria, cursor, limit: pageRows(cursor), maxBodyBytes: LISTED_BODY_BYTES };
      return bodyOf(api.GET("/api/v1/clusters/{id}/messages", { params: { path: { id }, query }, signal }));
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
  });

export const messageQuery = (id: string, query: MessageLookup) =>
  queryOptions({
    ...READ_ON_REQUEST,
    queryKey: [ROOT, id, "detail", query],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/clusters/{id}/messages/detail", { params: { path: { id }, query }, signal })),
  });

/** JSON Lines, as they arrive. */
export function streamExport(id: string, query: MessageScope, signal: AbortSignal) {
  return bodyOf(
    api.GET("/api/v1/clusters/{id}/messages/export", {
      params: { path: { id }, query },
      parseAs: "stream",
      signal,
      // Without the time limit of other reads: an export takes as long as its queue is deep, and can be stopped.
      fetch: (request) => fetch(request),
    }),
  );
}
