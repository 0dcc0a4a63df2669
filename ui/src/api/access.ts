import { queryOptions } from "@tanstack/react-query";
import { defineChange } from "./change";
import { api, bodyOf, hasStatus } from "./client";
import { PRINCIPAL_KEY, queryClient, RECOVERY_MS, switchUser } from "./queryClient";
import type { Login, NewToken, Principal } from "./schema.gen";

/** Null when nobody is signed in. */
export async function fetchPrincipal(signal: AbortSignal): Promise<Principal | null> {
  try {
    return await bodyOf(api.GET("/api/v1/auth/me", { signal }));
  } catch (error) {
    if (hasStatus(error, 401)) return null;
    throw error;
  }
}

export const principalQuery = queryOptions({
  queryKey: PRINCIPAL_KEY,
  queryFn: ({ signal }) => fetchPrincipal(signal),
  staleTime: Number.POSITIVE_INFINITY,
  // Nothing else runs until this answers, so it alone can notice that the server is back.
  retry: true,
  retryDelay: RECOVERY_MS,
});

export async function signIn(body: Login): Promise<void> {
  switchUser(await bodyOf(api.POST("/api/v1/auth/login", { body })));
}

export async function signOut(): Promise<void> {
  await api.POST("/api/v1/auth/logout");
  switchUser(null);
}

export const tokensQuery = queryOptions({
  queryKey: ["tokens"],
  queryFn: async ({ signal }) => (await bodyOf(api.GET("/api/v1/tokens", { signal }))).items,
});

export function refreshTokens(): Promise<void> {
  return queryClient.invalidateQueries(tokensQuery);
}

export const createToken = (body: NewToken) =>
  defineChange((query) => api.POST("/api/v1/tokens", { params: { query }, body }));

export const revokeToken = (id: string) =>
  defineChange((query) => api.DELETE("/api/v1/tokens/{id}", { params: { path: { id }, query } }));
