/** Keeps the console within the user's rights as they change. */
import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { fetchPrincipal, principalQuery } from "@/api/access";
import { clustersQuery, refreshClusters } from "@/api/clusters";
import { queryClient, switchUser } from "@/api/queryClient";

const PROBE_TIMEOUT_MS = 4000;

/** Resolves to whether the server answered. */
export async function rereadPrincipal(): Promise<boolean> {
  const principal = await fetchPrincipal(AbortSignal.timeout(PROBE_TIMEOUT_MS)).catch(() => undefined);
  if (principal === undefined) return false;
  const known = queryClient.getQueryData(principalQuery.queryKey);
  // A late answer must not undo a sign-out.
  if (!known) return true;
  if (principal?.userId === known.userId) queryClient.setQueryData(principalQuery.queryKey, principal);
  else switchUser(principal);
  return true;
}

/** What is on screen is read again, and the rest is dropped, since it may no longer be ours to see. */
export async function rereadAccess(): Promise<void> {
  queryClient.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
  void refreshClusters();
  void queryClient.invalidateQueries({ queryKey: ["audit"] });
  await rereadPrincipal();
}

/** Drops all that is cached of a cluster once the list no longer has it. Every such key has its id second. */
export function useForgetAbsentClusters(): void {
  const ids = useQuery({ ...clustersQuery, select: (clusters) => clusters.map(({ id }) => id).sort() }).data;
  const known = useRef(ids);
  useEffect(() => {
    if (!ids) return;
    const absent = new Set<unknown>(known.current?.filter((id) => !ids.includes(id)));
    known.current = ids;
    queryClient.removeQueries({ predicate: ({ queryKey }) => absent.has(queryKey[1]) });
  }, [ids]);
}
