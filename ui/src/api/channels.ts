/** Where alerts are sent, and the log of what was. */
import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { ALERTS_KEY } from "./alertCount";
import { defineChange } from "./change";
import { api, bodyOf } from "./client";
import type { ChannelRequest, DeliveryState } from "./schema.gen";

/** The event stream says nothing of a delivery's attempts. */
const LOG_REFRESH_MS = 5000;

export const channelsQuery = queryOptions({
  queryKey: [...ALERTS_KEY, "channels"],
  queryFn: ({ signal }) => bodyOf(api.GET("/api/v1/channels", { signal })),
});

export const channelNamesQuery = queryOptions({
  queryKey: [...ALERTS_KEY, "channel-names"],
  queryFn: async ({ signal }) => (await bodyOf(api.GET("/api/v1/channels/names", { signal }))).items,
});

export const createChannel = (body: ChannelRequest) =>
  defineChange((query) => api.POST("/api/v1/channels", { params: { query }, body }));

export const editChannel = (id: string, body: ChannelRequest) =>
  defineChange((query) => api.PATCH("/api/v1/channels/{id}", { params: { path: { id }, query }, body }));

export const deleteChannel = (id: string) =>
  defineChange((query) => api.DELETE("/api/v1/channels/{id}", { params: { path: { id }, query } }));

export const testChannel = (id: string) =>
  defineChange((query) => api.POST("/api/v1/channels/{id}/test", { params: { path: { id }, query } }));

export const deliveriesQuery = (criteria: {
  channelId?: string;
  clusterId?: string;
  state?: DeliveryState;
}) =>
  infiniteQueryOptions({
    queryKey: [...ALERTS_KEY, "deliveries", criteria],
    queryFn({ pageParam: cursor, signal }) {
      const query = { ...criteria, cursor, limit: cursor ? 100 : 20 };
      return bodyOf(api.GET("/api/v1/deliveries", { params: { query }, signal }));
    },
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    refetchInterval: LOG_REFRESH_MS,
  });
