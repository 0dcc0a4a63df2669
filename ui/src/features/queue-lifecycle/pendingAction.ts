/**
 * The queue action whose dialog is open. It is kept outside the queue's page, because the palette also
 * starts one, and because a delete removes that page while its result must stay on screen.
 */
import { useSyncExternalStore } from "react";
import type { QueueRow } from "@/api/schema.gen";
import type { QueueAction } from "./actions";

export interface PendingAction {
  action: QueueAction;
  queue: QueueRow;
}

let pending: PendingAction | undefined;
const readers = new Set<() => void>();

export function setPendingAction(next: PendingAction | undefined): void {
  pending = next;
  for (const notify of readers) notify();
}

function subscribe(reader: () => void): () => void {
  readers.add(reader);
  return () => readers.delete(reader);
}

export function usePendingAction(): PendingAction | undefined {
  return useSyncExternalStore(subscribe, () => pending);
}
