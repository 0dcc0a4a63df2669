import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client";
import { pageRows } from "./pages";
import type { PageAuditEntry, paths } from "./schema.gen";
import { serverNow } from "./serverClock";

type AuditParams = NonNullable<paths["/api/v1/audit"]["get"]["parameters"]["query"]>;

export interface AuditCriteria extends Omit<AuditParams, "limit" | "cursor"> {
  /** Stands for `from`, counted back from each request, so that the cache key holds still. */
  lastMs?: number;
}

/** The event stream says nothing of the audit trail. */
const REFRESH_MS = 10_000;

export function fetchAudit(
  { lastMs, ...query }: AuditCriteria & AuditParams,
  signal: AbortSignal,
): Promise<PageAuditEntry> {
  if (lastMs) query.from = new Date(serverNow() - lastMs).toISOString();
  return bodyOf(api.GET("/api/v1/audit", { params: { query }, signal }));
}

export const auditPagesQuery = (criteria: AuditCriteria) =>
  infiniteQueryOptions({
    queryKey: ["audit", "pages", criteria],
    queryFn: ({ pageParam: cursor, signal }) =>
      fetchAudit({ ...criteria, cursor, limit: pageRows(cursor) }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    refetchInterval: REFRESH_MS,
  });

export const auditFacetsQuery = queryOptions({
  queryKey: ["audit", "facets"],
  queryFn: ({ signal }) => bodyOf(api.GET("/api/v1/audit/facets", { signal })),
  refetchInterval: 3 * REFRESH_MS,
});
