import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError, hasStatus } from "./client";
import type { Principal } from "./schema.gen";

export const PRINCIPAL_KEY = ["principal"];

/** How soon to ask again of a server that said it is unavailable for now. */
export const RECOVERY_MS = 3000;

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // The live connection decides when to look again. A failure is shown at once, not retried in silence.
    queries: {
      retry: false,
      staleTime: 2000,
      refetchOnWindowFocus: false,
      networkMode: "always",
      refetchInterval: ({ state }) => hasStatus(state.error, 503) && RECOVERY_MS,
    },
    // Variables may hold passwords, so a finished mutation is not kept.
    mutations: { networkMode: "always", gcTime: 0 },
  },
});

/** Forgets everything that the previous user could see. */
export function switchUser(principal: Principal | null): void {
  queryClient.setQueryData(PRINCIPAL_KEY, principal);
  queryClient.removeQueries({ predicate: (query) => query.queryKey[0] !== PRINCIPAL_KEY[0] });
}

function noticeSignOut(error: Error): void {
  if (error instanceof ApiError && error.code === "unauthenticated") switchUser(null);
}
