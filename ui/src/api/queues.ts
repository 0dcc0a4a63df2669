import { queryOptions } from "@tanstack/react-query";
import { defineChange } from "./change";
import { api, bodyOf } from "./client";
import { clusterKey } from "./clusters";
import type { paths, QueueDetail, QueueKey, QueuePage, Sparkline } from "./schema.gen";

type QueueParams = NonNullable<paths["/api/v1/clusters/{id}/queues"]["get"]["parameters"]["query"]>;
export type QueueCriteria = Omit<QueueParams, "limit" | "cursor">;

/** Only the three parts of the key: the server refuses a parameter that it does not know. */
export function keyOf({ name, address, routingType }: QueueKey): QueueKey {
  return { name, address, routingType };
}

export function fetchQueues(id: string, query: QueueParams, signal: AbortSignal): Promise<QueuePage> {
  return bodyOf(api.GET("/api/v1/clusters/{id}/queues", { params: { path: { id }, query }, signal }));
}

export function fetchQueue(id: string, query: QueueKey, signal: AbortSignal): Promise<QueueDetail> {
  return bodyOf(api.GET("/api/v1/clusters/{id}/queues/detail", { params: { path: { id }, query }, signal }));
}

export async function fetchSparklines(id: string, queue: string[]): Promise<Sparkline[]> {
  const params = { path: { id }, query: { queue } };
  return (await bodyOf(api.GET("/api/v1/clusters/{id}/history/sparklines", { params }))).items;
}

export const queueMatchesQuery = (id: string, q: string) =>
  queryOptions({
    queryKey: [...clusterKey(id, "queues"), "matches", q],
    queryFn: ({ signal }) => fetchQueues(id, { q }, signal),
  });

export const queueQuery = (id: string, queue: QueueKey) =>
  queryOptions({
    queryKey: [...clusterKey(id, "queues"), "detail", queue],
    queryFn: ({ signal }) => fetchQueue(id, queue, signal),
  });

/** This one reaches the brokers, so it is cached apart from what stream events refresh. */
export const liveQueueQuery = (id: string, query: QueueKey) =>
  queryOptions({
    queryKey: [...clusterKey(id, "liveQueue"), query],
    meta: { waitsForBrokers: true },
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/clusters/{id}/queues/live", { params: { path: { id }, query }, signal })),
  });

/** With no queues named, every queue is read. */
export const refreshQueues = (id: string, queues: QueueKey[]) =>
  defineChange((query) =>
    api.POST("/api/v1/clusters/{id}/queues/refresh", { params: { path: { id }, query }, body: { queues } }),
  );
