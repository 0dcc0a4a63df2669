import { defineBrokerChange } from "./brokerChange";
import { api } from "./client";
import type { MessageSelection, SendMessage } from "./schema.gen";

export type MessageAction = "move" | "retry" | "delete" | "expire" | "purge";

export const changeMessages = (id: string, action: MessageAction, body: MessageSelection) =>
  defineBrokerChange((query) =>
    api.POST(`/api/v1/clusters/{id}/messages/${action}`, { params: { path: { id }, query }, body }),
  );

export const sendMessage = (id: string, body: SendMessage) =>
  defineBrokerChange((query) =>
    api.POST("/api/v1/clusters/{id}/messages/send", { params: { path: { id }, query }, body }),
  );

/** The file goes as its own bytes: the server tells UTF-8 from UTF-16, which reading it as text would spoil. */
export const importMessages = (id: string, target: { queue: string; node?: string }, file: Blob) =>
  defineBrokerChange(({ dryRun }) =>
    api.POST("/api/v1/clusters/{id}/messages/import", {
      params: { path: { id }, query: { ...target, dryRun } },
      headers: { "content-type": "application/x-ndjson" },
      body: "",
      bodySerializer: () => file,
    }),
  );
