import { infiniteQueryOptions, keepPreviousData, queryOptions } from "@tanstack/react-query";
import { defineChange } from "./change";
import { api, bodyOf } from "./client";
import type { Period } from "./history";
import { pageRows } from "./pages";
import { POLLED, polledKey } from "./polled";
import type { NewExpectation, TraceState } from "./schema.gen";
import { serverNow } from "./serverClock";

const EXPECTATIONS = "/api/v1/clusters/{id}/expectations";
const EXPECTATION = "/api/v1/clusters/{id}/expectations/{expectationId}";

export interface ExpectationPath {
  id: string;
  expectationId: string;
}

export interface FlowCriteria {
  period: Period;
  state?: TraceState;
  q?: string;
  minLatencyMillis?: number;
  missedDeadline?: boolean;
}

export const expectationsQuery = (id: string) =>
  queryOptions({
    ...POLLED,
    queryKey: polledKey(id, "expectations"),
    queryFn: async ({ signal }) =>
      (await bodyOf(api.GET(EXPECTATIONS, { params: { path: { id } }, signal }))).items,
  });

export const expectationQuery = (path: ExpectationPath) =>
  queryOptions({
    ...POLLED,
    queryKey: polledKey("expectation", path),
    queryFn: ({ signal }) => bodyOf(api.GET(EXPECTATION, { params: { path }, signal })),
  });

export const traceSummaryQuery = (path: ExpectationPath, period: Period) =>
  queryOptions({
    ...POLLED,
    // A long range sums many flows, and a few seconds hardly change it.
    ...("lastSeconds" in period && period.lastSeconds > 3600 && { refetchInterval: 30_000 }),
    queryKey: polledKey("traceSummary", path, period),
    queryFn: ({ signal }) =>
      bodyOf(api.GET(`${EXPECTATION}/summary`, { params: { path, query: period }, signal })),
    placeholderData: keepPreviousData,
  });

export function fetchFlows(
  path: ExpectationPath,
  { period, ...filters }: FlowCriteria,
  page: { cursor?: string; limit: number },
  signal: AbortSignal,
) {
  const times =
    "from" in period ? period : { from: new Date(serverNow() - period.lastSeconds * 1000).toISOString() };
  return bodyOf(
    api.GET(`${EXPECTATION}/flows`, { params: { path, query: { ...filters, ...times, ...page } }, signal }),
  );
}

export const flowPagesQuery = (path: ExpectationPath, criteria: FlowCriteria) =>
  infiniteQueryOptions({
    queryKey: ["tracedFlows", path, criteria],
    queryFn: ({ pageParam: cursor, signal }) =>
      fetchFlows(path, criteria, { cursor, limit: pageRows(cursor) }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

/** Polled even once it has a verdict, since a late reply can revise that. */
export const tracedFlowQuery = (path: ExpectationPath, flowId: number) =>
  queryOptions({
    ...POLLED,
    queryKey: polledKey("tracedFlow", path, flowId),
    queryFn: ({ signal }) =>
      bodyOf(api.GET(`${EXPECTATION}/flows/{flowId}`, { params: { path: { ...path, flowId } }, signal })),
  });

/** It browses the brokers, so it is read only on request. */
export const fetchSample = (path: ExpectationPath) =>
  bodyOf(api.GET(`${EXPECTATION}/sample`, { params: { path } }));

export const createExpectation = (id: string, body: NewExpectation) =>
  defineChange((query) => api.POST(EXPECTATIONS, { params: { path: { id }, query }, body }));

export const deleteExpectation = (path: ExpectationPath) =>
  defineChange((query) => api.DELETE(EXPECTATION, { params: { path, query } }));
