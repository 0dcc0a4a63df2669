import { queryClient } from "./queryClient";

const ROOT = "polled";
export const POLL_MS = 3000;

/** For what no stream topic announces. The timer rests while the tab is hidden. */
export const POLLED = { refetchInterval: POLL_MS, refetchOnWindowFocus: true };

export const polledKey = (...parts: unknown[]) => [ROOT, ...parts];

export function refreshPolled(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [ROOT] });
}
