import { queryClient } from "./queryClient";

/** Browsing costs the brokers, so it is cached apart from what stream events and the timer refresh. */
const ROOT = "messages";

export function refreshMessages(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [ROOT] });
}
