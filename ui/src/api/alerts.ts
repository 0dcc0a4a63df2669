/** Alerts, their rules and silences. */
import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { ALERTS_KEY } from "./alertCount";
import { defineChange } from "./change";
import { api, bodyOf } from "./client";
import { MAX_PAGE_ROWS, pageRows } from "./pages";
import { queryClient } from "./queryClient";
import type { AlertSelection, NewSilence, RuleDefinition } from "./schema.gen";
import { serverNow } from "./serverClock";

export function refreshAlerts(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ALERTS_KEY });
}

interface AlertCriteria {
  clusterId?: string;
  ruleId?: string;
}

/** The worst that one page holds. */
export const openAlertsQuery = (criteria: AlertCriteria) =>
  queryOptions({
    queryKey: [...ALERTS_KEY, "open", criteria],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/alerts", { params: { query: { ...criteria, limit: MAX_PAGE_ROWS } }, signal })),
  });

interface HistoryCriteria extends AlertCriteria {
  q?: string;
  from?: string;
  to?: string;
  /** Stands for `from`, counted back from each request, so that the cache key holds still. */
  lastMs?: number;
}

export const alertHistoryQuery = ({ lastMs, ...criteria }: HistoryCriteria) =>
  infiniteQueryOptions({
    queryKey: [...ALERTS_KEY, "history", criteria, lastMs],
    queryFn({ pageParam: cursor, signal }) {
      const from = lastMs ? new Date(serverNow() - lastMs).toISOString() : criteria.from;
      const query = { ...criteria, from, cursor, limit: pageRows(cursor) };
      return bodyOf(api.GET("/api/v1/alerts/history", { params: { query }, signal }));
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
  });

export const acknowledgeAlerts = (id: string, body: AlertSelection) =>
  api.POST("/api/v1/clusters/{id}/alerts/acknowledge", { params: { path: { id } }, body });

export const unacknowledgeAlerts = (id: string, ids: string[]) =>
  api.POST("/api/v1/clusters/{id}/alerts/unacknowledge", { params: { path: { id } }, body: { ids } });

export const rulesQuery = queryOptions({
  queryKey: [...ALERTS_KEY, "rules"],
  queryFn: async ({ signal }) => (await bodyOf(api.GET("/api/v1/alerts/rules", { signal }))).items,
});

/** It may load every queue of every cluster, so no signal repeats it. */
export const rulePreviewQuery = (definition: string) =>
  queryOptions({
    queryKey: ["rule-preview", definition],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/alerts/preview", { params: { query: { definition } }, signal })),
    refetchInterval: 15_000,
    gcTime: 0,
  });

export const createRule = (body: RuleDefinition) =>
  defineChange((query) => api.POST("/api/v1/alerts/rules", { params: { query }, body }));

export const replaceRule = (id: string, body: RuleDefinition) =>
  defineChange((query) => api.PUT("/api/v1/alerts/rules/{id}", { params: { path: { id }, query }, body }));

export const deleteRule = (id: string) =>
  defineChange((query) => api.DELETE("/api/v1/alerts/rules/{id}", { params: { path: { id }, query } }));

export const silencesQuery = queryOptions({
  queryKey: [...ALERTS_KEY, "silences"],
  queryFn: async ({ signal }) => (await bodyOf(api.GET("/api/v1/alerts/silences", { signal }))).items,
});

export const createSilence = (body: NewSilence) =>
  defineChange((query) => api.POST("/api/v1/alerts/silences", { params: { query }, body }));

export const endSilence = (id: string) =>
  defineChange((query) => api.DELETE("/api/v1/alerts/silences/{id}", { params: { path: { id }, query } }));
