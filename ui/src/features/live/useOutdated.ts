import { notifyManager, type Query } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { queryClient } from "@/api/queryClient";
import { isWithdrawn } from "@/components/Loaded";

/** A read that hangs takes long to fail, and the screen must not look current until then. */
export const OVERDUE_MS = 8000;

const cache = queryClient.getQueryCache();
const askedAt = new WeakMap<Query, number>();
cache.subscribe((event) => {
  if (event.type === "updated" && event.action.type === "fetch") askedAt.set(event.query, Date.now());
});

function subscribe(notify: () => void): () => void {
  const ticker = setInterval(notify, 1000);
  const unsubscribe = cache.subscribe(notifyManager.batchCalls(notify));
  return () => {
    clearInterval(ticker);
    unsubscribe();
  };
}

function isOutdated(query: Query): boolean {
  const { data, error, fetchStatus } = query.state;
  if (data === undefined) return false;
  if (error) return !isWithdrawn(error);
  const waited = Date.now() - (askedAt.get(query) ?? Date.now());
  return fetchStatus === "fetching" && waited >= OVERDUE_MS && !query.meta?.waitsForBrokers;
}

function oldestOutdated(): Query | undefined {
  return cache
    .findAll({ type: "active", predicate: isOutdated })
    .toSorted((a, b) => a.state.dataUpdatedAt - b.state.dataUpdatedAt)[0];
}

/** The oldest data on screen whose refresh failed or is overdue. While there is any, nothing may claim to be well. */
export function useOutdated(): Query | undefined {
  return useSyncExternalStore(subscribe, oldestOutdated);
}
