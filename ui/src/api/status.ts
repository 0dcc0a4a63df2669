import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client";

/** No stream event announces a change to it. */
export const statusQuery = (everyMs: number) =>
  queryOptions({
    queryKey: ["status"],
    queryFn: ({ signal }) => bodyOf(api.GET("/api/v1/status", { signal })),
    refetchInterval: everyMs,
    refetchOnWindowFocus: true,
  });
