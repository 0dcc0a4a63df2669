/** Users, roles and groups. */
import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { principalQuery } from "./access";
import { defineChange } from "./change";
import { api, bodyOf } from "./client";
import { refreshClusters } from "./clusters";
import { MAX_PAGE_ROWS, pageRows, readAllPages } from "./pages";
import { queryClient } from "./queryClient";
import type { GroupMapping, NewRole, NewUser, RolePatch, UserPatch } from "./schema.gen";

const ROOT = "directory";

/** The event stream says nothing of these. */
const REFRESH_MS = 30_000;

/** A change may also be to the rights of whoever made it. */
export async function refreshDirectory(): Promise<void> {
  await Promise.all([
    queryClient.invalidateQueries({ queryKey: [ROOT] }),
    queryClient.invalidateQueries(principalQuery),
    refreshClusters(),
  ]);
}

function fetchUsers(query: { q?: string; cursor?: string; limit: number }, signal: AbortSignal) {
  return bodyOf(api.GET("/api/v1/users", { params: { query }, signal }));
}

export const userPagesQuery = (q: string | undefined) =>
  infiniteQueryOptions({
    queryKey: [ROOT, "users", q],
    queryFn: ({ pageParam: cursor, signal }) => fetchUsers({ q, cursor, limit: pageRows(cursor) }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    refetchInterval: REFRESH_MS,
  });

/** Null if nobody has this name. */
export const userQuery = (name: string) =>
  queryOptions({
    queryKey: [ROOT, "user", name],
    async queryFn({ signal }) {
      const alike = await readAllPages((cursor) =>
        fetchUsers({ q: name, cursor, limit: MAX_PAGE_ROWS }, signal),
      );
      return alike.find(({ username }) => username === name) ?? null;
    },
    refetchInterval: REFRESH_MS,
  });

export const createUser = (body: NewUser) =>
  defineChange((query) => api.POST("/api/v1/users", { params: { query }, body }));

export const editUser = (id: string, body: UserPatch) =>
  defineChange((query) => api.PATCH("/api/v1/users/{id}", { params: { path: { id }, query }, body }));

export const deleteUser = (id: string) =>
  defineChange((query) => api.DELETE("/api/v1/users/{id}", { params: { path: { id }, query } }));

export const userTokensQuery = (id: string) =>
  queryOptions({
    queryKey: [ROOT, "tokens", id],
    queryFn: async ({ signal }) =>
      (await bodyOf(api.GET("/api/v1/users/{id}/tokens", { params: { path: { id } }, signal }))).items,
  });

export const revokeUserToken = (id: string, tokenId: string) =>
  defineChange((query) =>
    api.DELETE("/api/v1/users/{id}/tokens/{tokenId}", { params: { path: { id, tokenId }, query } }),
  );

export const permissionsQuery = queryOptions({
  queryKey: ["permissions"],
  queryFn: async ({ signal }) => (await bodyOf(api.GET("/api/v1/permissions", { signal }))).items,
  staleTime: Number.POSITIVE_INFINITY,
});

export const rolesQuery = queryOptions({
  queryKey: [ROOT, "roles"],
  queryFn: async ({ signal }) => (await bodyOf(api.GET("/api/v1/roles", { signal }))).items,
  refetchInterval: REFRESH_MS,
});

export const createRole = (body: NewRole) =>
  defineChange((query) => api.POST("/api/v1/roles", { params: { query }, body }));

export const editRole = (name: string, body: RolePatch) =>
  defineChange((query) => api.PATCH("/api/v1/roles/{name}", { params: { path: { name }, query }, body }));

export const deleteRole = (name: string) =>
  defineChange((query) => api.DELETE("/api/v1/roles/{name}", { params: { path: { name }, query } }));

export const groupsQuery = queryOptions({
  queryKey: [ROOT, "groups"],
  queryFn: async ({ signal }) => (await bodyOf(api.GET("/api/v1/groups", { signal }))).items,
  refetchInterval: REFRESH_MS,
});

export const mapGroup = (body: GroupMapping) =>
  defineChange((query) => api.POST("/api/v1/groups", { params: { query }, body }));

export const deleteGroup = (id: string) =>
  defineChange((query) => api.DELETE("/api/v1/groups/{id}", { params: { path: { id }, query } }));
