import { queryOptions } from "@tanstack/react-query";
import { api, bodyOf } from "./client";
import type { CheckKind } from "./schema.gen";

/** It asks the brokers, so it is read only on request, and a verdict is never kept for later. */
export const checkQuery = (id: string, kind: CheckKind, node: string) =>
  queryOptions({
    queryKey: ["check", id, kind, node],
    queryFn: ({ signal }) =>
      bodyOf(
        api.GET(`/api/v1/clusters/{id}/checks/${kind}`, {
          params: { path: { id }, query: { node } },
          signal,
        }),
      ),
    staleTime: Number.POSITIVE_INFINITY,
    refetchInterval: false,
    gcTime: 0,
    meta: { waitsForBrokers: true },
  });
