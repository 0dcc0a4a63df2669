/** All that the first load needs of runs. */
import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client";
import { clusterKey } from "./clusters";
import type { operations, Run } from "./schema.gen";

const RECENT = 20;

export const fetchRuns = (
  id: string,
  query: operations["list_runs"]["parameters"]["query"],
  signal: AbortSignal,
) => bodyOf(api.GET("/api/v1/clusters/{id}/runs", { params: { path: { id }, query }, signal }));

/** The latest runs, and any older one that is still open. Newest first. */
export const recentRunsQuery = (id: string) =>
  queryOptions({
    queryKey: [...clusterKey(id, "runs"), "recent"],
    async queryFn({ signal }): Promise<Run[]> {
      const { items, nextCursor: cursor } = await fetchRuns(id, { limit: RECENT }, signal);
      return cursor ? [...items, ...(await fetchRuns(id, { open: true, cursor }, signal)).items] : items;
    },
  });
