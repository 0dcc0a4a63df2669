import { queryOptions } from "@tanstack/react-query";
import { BROKER_READ, brokerReadKey } from "./brokerReads";
import { api, bodyOf } from "./client";
import type { paths } from "./schema.gen";

export type FlowParams = NonNullable<paths["/api/v1/clusters/{id}/flow"]["get"]["parameters"]["query"]>;

export const FLOW_REFRESH_SECONDS = 15;

/** Each read keeps the brokers being sampled, so a hidden tab makes none, and one that returns catches up. */
export const flowQuery = (id: string, query: FlowParams) =>
  queryOptions({
    ...BROKER_READ,
    queryKey: [...brokerReadKey(id, "flow"), query],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/clusters/{id}/flow", { params: { path: { id }, query }, signal })),
    staleTime: 2000,
    refetchInterval: FLOW_REFRESH_SECONDS * 1000,
    refetchOnWindowFocus: true,
  });
