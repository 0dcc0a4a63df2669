import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client";
import type { HistoryAxis } from "./schema.gen";
import { serverNow } from "./serverClock";

/** The time up to now, or a fixed stretch. */
export type Period = { lastSeconds: number } | { from: string; to: string };

const [FASTEST_MS, SLOWEST_MS] = [5000, 60_000];

/** A chart is read again about once a step, unless it lies wholly in the past. */
function paceOf(period: Period, axis: HistoryAxis | undefined): number | false {
  if (!axis) return FASTEST_MS;
  if ("to" in period && Date.parse(period.to) < serverNow() - SLOWEST_MS) return false;
  return Math.min(Math.max(axis.stepSeconds * 1000, FASTEST_MS), SLOWEST_MS);
}

function chartQuery<Data extends HistoryAxis>(
  key: unknown[],
  period: Period,
  read: (signal: AbortSignal) => Promise<Data>,
) {
  return queryOptions({
    queryKey: ["history", ...key, period],
    queryFn: ({ signal }) => read(signal),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => paceOf(period, state.error ? undefined : state.data),
    refetchOnWindowFocus: true,
  });
}

export const queueHistoryQuery = (id: string, queue: string, byNode: boolean, period: Period) =>
  chartQuery([id, "queue", queue, byNode], period, (signal) =>
    bodyOf(
      api.GET("/api/v1/clusters/{id}/history/queue", {
        params: { path: { id }, query: { queue, byNode, ...period } },
        signal,
      }),
    ),
  );

export const nodeHistoryQuery = (id: string, period: Period) =>
  chartQuery([id, "nodes"], period, (signal) =>
    bodyOf(
      api.GET("/api/v1/clusters/{id}/history/nodes", { params: { path: { id }, query: period }, signal }),
    ),
  );
