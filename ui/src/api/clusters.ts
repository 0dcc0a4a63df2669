import { queryOptions } from "@tanstack/react-query";
import { EVERY_BROKER_READ_KEY } from "./brokerReads";
import { defineChange } from "./change";
import { api, bodyOf } from "./client";
import { queryClient } from "./queryClient";
import type { BrokerPatch, ClusterPatch, NewBroker, NewCluster } from "./schema.gen";

/** Everything known of clusters is cached under one root, so that one call refreshes it all. */
const ROOT = "clusters";
export const EVERY_CLUSTER_KEY = [ROOT];

export type ClusterPart =
  "registration" | "topology" | "capabilities" | "queues" | "liveQueue" | "ticks" | "findings" | "runs";

export const clusterKey = (id: string, part: ClusterPart) => [ROOT, id, part] as const;

export function refreshClusters(): Promise<void> {
  // Not waited for, since one slow broker would hold up whatever follows a change.
  void queryClient.invalidateQueries({ queryKey: EVERY_BROKER_READ_KEY });
  return queryClient.invalidateQueries({ queryKey: EVERY_CLUSTER_KEY });
}

export const clustersQuery = queryOptions({
  queryKey: [ROOT, "summaries"],
  queryFn: async ({ signal }) => (await bodyOf(api.GET("/api/v1/clusters", { signal }))).items,
});

export const registrationQuery = (id: string) =>
  queryOptions({
    queryKey: clusterKey(id, "registration"),
    queryFn: ({ signal }) => bodyOf(api.GET("/api/v1/clusters/{id}", { params: { path: { id } }, signal })),
  });

export const topologyQuery = (id: string) =>
  queryOptions({
    queryKey: clusterKey(id, "topology"),
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/clusters/{id}/topology", { params: { path: { id } }, signal })),
  });

export const capabilitiesQuery = (id: string) =>
  queryOptions({
    queryKey: clusterKey(id, "capabilities"),
    queryFn: async ({ signal }) =>
      (await bodyOf(api.GET("/api/v1/clusters/{id}/capabilities", { params: { path: { id } }, signal })))
        .items,
  });

export const registerCluster = (cluster: NewCluster) =>
  defineChange((query, allowUnreachable) =>
    api.POST("/api/v1/clusters", { params: { query }, body: { ...cluster, allowUnreachable } }),
  );

export const editCluster = (id: string, patch: ClusterPatch) =>
  defineChange((query, allowUnreachable) =>
    api.PATCH("/api/v1/clusters/{id}", {
      params: { path: { id }, query },
      body: { ...patch, allowUnreachable },
    }),
  );

export const removeCluster = (id: string) =>
  defineChange((query) => api.DELETE("/api/v1/clusters/{id}", { params: { path: { id }, query } }));

export const retryCluster = (id: string) =>
  defineChange((query) => api.POST("/api/v1/clusters/{id}/retry", { params: { path: { id }, query } }));

export const addBroker = (id: string, broker: NewBroker) =>
  defineChange((query, allowUnreachable) =>
    api.POST("/api/v1/clusters/{id}/brokers", {
      params: { path: { id }, query },
      body: { ...broker, allowUnreachable },
    }),
  );

export const editBroker = (id: string, brokerId: string, patch: BrokerPatch) =>
  defineChange((query, allowUnreachable) =>
    api.PATCH("/api/v1/clusters/{id}/brokers/{brokerId}", {
      params: { path: { id, brokerId }, query },
      body: { ...patch, allowUnreachable },
    }),
  );

export const removeBroker = (id: string, brokerId: string) =>
  defineChange((query) =>
    api.DELETE("/api/v1/clusters/{id}/brokers/{brokerId}", { params: { path: { id, brokerId }, query } }),
  );

export const dismissNode = (id: string, nodeId: string) =>
  defineChange((query) =>
    api.DELETE("/api/v1/clusters/{id}/nodes/{nodeId}", { params: { path: { id, nodeId }, query } }),
  );
