import { queryOptions } from "@tanstack/react-query";
import { defineChange } from "./change";
import { API_ROOT, api, bodyOf, hasStatus } from "./client";
import { PRINCIPAL_KEY, queryClient, RECOVERY_MS, switchUser } from "./queryClient";
import type { Login, NewToken, PasswordChange, Principal } from "./schema.gen";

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

export const signInMethodsQuery = queryOptions({
  queryKey: ["sign-in-methods"],
  queryFn: ({ signal }) => bodyOf(api.GET("/api/v1/auth/methods", { signal })),
  // The sign-in page has no live connection to say when to look again.
  refetchInterval: ({ state }) => state.status === "error" && RECOVERY_MS,
});

/** Leads to the provider, and from there back to the console's path `next`. */
export function singleSignOnUrl(next: string): string {
  return `${API_ROOT}/auth/oidc/start?${new URLSearchParams({ next })}`;
}

export const changePassword = (body: PasswordChange) => api.POST("/api/v1/auth/password", { body });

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
