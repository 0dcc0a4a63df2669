import { queryOptions } from "@tanstack/react-query";
import { defineChange } from "./change";
import { api, bodyOf } from "./client";

export const settingsQuery = queryOptions({
  queryKey: ["settings"],
  queryFn: async ({ signal }) => (await bodyOf(api.GET("/api/v1/settings", { signal }))).items,
});

/** Null returns the setting to its default. */
export const putSetting = (key: string, value: number | string | null) =>
  defineChange((query) =>
    api.PUT("/api/v1/settings/{key}", { params: { path: { key }, query }, body: { value } }),
  );
