import { defineBrokerChange } from "./brokerChange";
import { api } from "./client";
import type { NewQueue, QueueDeletion, QueuePatch, QueueTarget } from "./schema.gen";

export const createQueue = (id: string, body: NewQueue) =>
  defineBrokerChange((query) =>
    api.POST("/api/v1/clusters/{id}/queues", { params: { path: { id }, query }, body }),
  );

export const updateQueue = (id: string, body: QueuePatch) =>
  defineBrokerChange((query) =>
    api.PATCH("/api/v1/clusters/{id}/queues", { params: { path: { id }, query }, body }),
  );

export const switchDelivery = (id: string, action: "pause" | "resume", body: QueueTarget) =>
  defineBrokerChange((query) =>
    api.POST(`/api/v1/clusters/{id}/queues/${action}`, { params: { path: { id }, query }, body }),
  );

export const deleteQueue = (id: string, body: QueueDeletion) =>
  defineBrokerChange((query) =>
    api.POST("/api/v1/clusters/{id}/queues/delete", { params: { path: { id }, query }, body }),
  );
