import { eventStreamUrl } from "@/api/events";
import type { BrokerEvent } from "@/api/schema.gen";
import { StreamTimer } from "@/features/live/streamTimer";
import type { Arrival } from "./tail";

/** However fast events come, the list is drawn no more often than this. */
export const BATCH_MS = 250;
const MAX_RETRY_MS = 5000;

export interface TailListener {
  /** Oldest first. */
  onArrivals(arrivals: Arrival[]): void;
  /** Attempts that failed in a row, so 0 while the stream works. */
  onFailures(count: number): void;
}

/** Streams the events after `afterId`, resuming from the last one after any failure. Returns what stops it. */
export function followEvents(clusterId: string, afterId: number, listener: TailListener): () => void {
  let source: EventSource;
  let lastId = afterId;
  let failures = 0;
  let batch: Arrival[] = [];
  const timer = new StreamTimer(fail);

  function connect(): void {
    source = new EventSource(eventStreamUrl(clusterId, lastId));
    timer.opened();
    source.addEventListener("error", fail);
    source.addEventListener("ping", () => {
      failures = 0;
      listener.onFailures(failures);
      timer.heard();
    });
    source.addEventListener("events", ({ data }: MessageEvent<string>) =>
      take(JSON.parse(data) as BrokerEvent),
    );
    source.addEventListener("missed", ({ data, lastEventId }: MessageEvent<string>) =>
      take({ id: Number(lastEventId), missed: (JSON.parse(data) as { count: number }).count }),
    );
  }

  function take(arrival: Arrival): void {
    lastId = arrival.id;
    batch.push(arrival);
  }

  function fail(): void {
    source.close();
    failures += 1;
    listener.onFailures(failures);
    timer.after(Math.min(250 * 2 ** failures, MAX_RETRY_MS) * (1 + Math.random()), connect);
  }

  const batcher = setInterval(() => {
    if (batch.length > 0) listener.onArrivals(batch);
    batch = [];
  }, BATCH_MS);
  connect();

  return () => {
    source.close();
    timer.stop();
    clearInterval(batcher);
  };
}
