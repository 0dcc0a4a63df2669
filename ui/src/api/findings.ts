import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { defineChange } from "./change";
import { api, bodyOf } from "./client";
import { clusterKey } from "./clusters";
import { MAX_PAGE_ROWS, pageRows, readAllPages } from "./pages";
import type { FindingPage, LossKind, PageLossEntry } from "./schema.gen";

export type Findings = Pick<FindingPage, "items" | "diagnosis" | "coverage">;

/** Every page, since the parts of an incident are ranked far below it. The server judges 1,000 queues at most. */
export const findingsQuery = (id: string, queue?: string) =>
  queryOptions({
    queryKey: [...clusterKey(id, "findings"), "list", queue],
    async queryFn({ signal }): Promise<Findings> {
      const read = (cursor?: string) =>
        bodyOf(
          api.GET("/api/v1/clusters/{id}/findings", {
            params: { path: { id }, query: { queue, cursor, limit: MAX_PAGE_ROWS } },
            signal,
          }),
        );
      const first = await read();
      return { ...first, items: await readAllPages(async (cursor) => (cursor ? read(cursor) : first)) };
    },
  });

export function fetchLosses(
  id: string,
  query: { kind?: LossKind; cursor?: string; limit: number },
  signal: AbortSignal,
): Promise<PageLossEntry> {
  return bodyOf(api.GET("/api/v1/clusters/{id}/losses", { params: { path: { id }, query }, signal }));
}

export const lossPagesQuery = (id: string, kind?: LossKind) =>
  infiniteQueryOptions({
    queryKey: [...clusterKey(id, "findings"), "losses", kind],
    queryFn: ({ pageParam: cursor, signal }) =>
      fetchLosses(id, { kind, cursor, limit: pageRows(cursor) }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
  });

const ACCEPTANCE = "/api/v1/clusters/{id}/findings/{findingId}/acceptance";

export const acceptFinding = (id: string, findingId: string, reason: string) =>
  defineChange((query) =>
    api.PUT(ACCEPTANCE, { params: { path: { id, findingId }, query }, body: { reason } }),
  );

export const withdrawAcceptance = (id: string, findingId: string) =>
  defineChange((query) => api.DELETE(ACCEPTANCE, { params: { path: { id, findingId }, query } }));
