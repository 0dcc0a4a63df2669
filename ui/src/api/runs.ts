import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { type ChangeEnd, defineBrokerChangeOf } from "./brokerChange";
import { defineChange } from "./change";
import { api, bodyOf } from "./client";
import { clusterKey } from "./clusters";
import { fetchRuns } from "./recentRuns";
import type { NewRun, Run } from "./schema.gen";

export type Steering = "pause" | "resume" | "stop";

const PAGE_ROWS = 50;
const LOOK_MS = 400;
const MOST_LOOKS = 150;

export const runPagesQuery = (id: string) =>
  infiniteQueryOptions({
    queryKey: [...clusterKey(id, "runs"), "pages"],
    queryFn: ({ pageParam: cursor, signal }) => fetchRuns(id, { cursor, limit: PAGE_ROWS }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
  });

const fetchRun = (id: string, runId: string, signal?: AbortSignal) =>
  bodyOf(api.GET("/api/v1/clusters/{id}/runs/{runId}", { params: { path: { id, runId } }, signal }));

export const runQuery = (id: string, runId: string) =>
  queryOptions({
    queryKey: [...clusterKey(id, "runs"), "one", runId],
    queryFn: ({ signal }) => fetchRun(id, runId, signal),
  });

/** The request has succeeded once its run is stored. What the run does is read from the run. */
export function started(run: Run): ChangeEnd {
  return { outcome: "succeeded", summary: run.summary, affectedCount: 0, left: [], nodes: [], runs: [run] };
}

export const startRun = (id: string, body: NewRun) =>
  defineBrokerChangeOf<Run>(
    (query) => api.POST("/api/v1/clusters/{id}/runs", { params: { path: { id }, query }, body }),
    started,
  );

export const steerRun = (id: string, runId: string, steering: Steering) =>
  defineChange((query) =>
    api.POST(`/api/v1/clusters/{id}/runs/{runId}/${steering}`, { params: { path: { id, runId }, query } }),
  );

/** Waits a minute at most, and never fails: the server refuses a next run that comes too soon. */
export async function untilEnded(id: string, runId: string): Promise<void> {
  for (let look = 0; look < MOST_LOOKS; look++) {
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    const run = await fetchRun(id, runId).catch(() => undefined);
    if (!run || run.endedAt) return;
  }
}
