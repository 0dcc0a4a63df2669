import { hasStatus } from "@/api/client";
import { MAX_PAGE_ROWS, readAllPages } from "@/api/pages";
import { fetchQueue, fetchQueues, type QueueCriteria } from "@/api/queues";
import type { QueueKey, QueueRow } from "@/api/schema.gen";

export interface Collection {
  clusterId: string;
  signal: AbortSignal;
  onProgress?(done: number): void;
}

/** Pages by name whatever the grid's order: paging by a figure that moves would skip or repeat rows. */
export function collectMatches(criteria: QueueCriteria, job: Collection): Promise<QueueRow[]> {
  const query = { ...criteria, sort: "name", limit: MAX_PAGE_ROWS };
  return readAllPages(
    (cursor) => fetchQueues(job.clusterId, { ...query, cursor }, job.signal),
    job.onProgress,
  );
}

/** Ticked rows may be filtered out or not loaded, so each is asked for. One that is gone is left out. */
export async function collectTicked(keys: QueueKey[], job: Collection): Promise<QueueRow[]> {
  const queues: QueueRow[] = [];
  for (const key of keys) {
    try {
      queues.push((await fetchQueue(job.clusterId, key, job.signal)).queue);
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
    }
    job.onProgress?.(queues.length);
  }
  return queues;
}
