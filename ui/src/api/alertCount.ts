/** All that the first load needs of alerts. */
import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client";
import { EVERY_CLUSTER_KEY } from "./clusters";

/** Under the clusters' root, so that whatever refreshes those refreshes these. */
export const ALERTS_KEY = [...EVERY_CLUSTER_KEY, "alerts"];

/** A page's counts are over all pages, so one row is enough. */
export const alertCountQuery = queryOptions({
  queryKey: [...ALERTS_KEY, "count"],
  queryFn: ({ signal }) => bodyOf(api.GET("/api/v1/alerts", { params: { query: { limit: 1 } }, signal })),
});
