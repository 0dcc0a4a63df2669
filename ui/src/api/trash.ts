import { queryOptions } from "@tanstack/react-query";
import { defineBrokerChangeOf } from "./brokerChange";
import { api, bodyOf } from "./client";
import { clusterKey } from "./clusters";
import { started } from "./runs";
import type { RestoreTrash, Run, TrashEntry } from "./schema.gen";

/** Under the runs' key, since runs are what fill and drain it. */
export const trashQuery = (id: string) =>
  queryOptions({
    queryKey: [...clusterKey(id, "runs"), "trash"],
    queryFn: ({ signal }) =>
      bodyOf(api.GET("/api/v1/clusters/{id}/trash", { params: { path: { id } }, signal })),
  });

export const restoreTrash = (id: string, trashId: string, body: RestoreTrash) =>
  defineBrokerChangeOf<Run>(
    (query) =>
      api.POST("/api/v1/clusters/{id}/trash/{trashId}/restore", {
        params: { path: { id, trashId }, query },
        body,
      }),
    started,
  );

export const emptyTrash = (id: string, trashId: string) =>
  defineBrokerChangeOf<TrashEntry>(
    (query) =>
      api.DELETE("/api/v1/clusters/{id}/trash/{trashId}", { params: { path: { id, trashId }, query } }),
    ({ messageCount }) => ({
      outcome: "succeeded",
      summary: "Its messages are being deleted. It stays listed until they are gone from every node.",
      affectedCount: messageCount,
      left: [],
      nodes: [],
    }),
  );
