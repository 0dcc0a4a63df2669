/**
 * The events that came after a page was read. It never has a hole: once it cannot keep an event, it keeps
 * no later one, and the page must be read again.
 */
import type { BrokerEvent } from "@/api/schema.gen";

export const MAX_TAILED = 2000;

/** The stream will not send `missed` events, up to and including `id`. */
export interface Skip {
  id: number;
  missed: number;
}

export type Arrival = BrokerEvent | Skip;

export interface Tail {
  /** Those that match, newest first. */
  events: BrokerEvent[];
  /** Where the stream goes on from. */
  lastId: number;
  /** Events that match, and were only counted. */
  unkept: number;
  /** Events that the stream skipped, which may or may not match. */
  missed: number;
}

export function tailAfter(lastId: number): Tail {
  return { events: [], lastId, unkept: 0, missed: 0 };
}

export function isBehind({ unkept, missed }: Tail): boolean {
  return unkept > 0 || missed > 0;
}

export function extend(tail: Tail, arrivals: Arrival[], matches: (event: BrokerEvent) => boolean): Tail {
  const next = { ...tail };
  const kept: BrokerEvent[] = [];
  for (const arrival of arrivals) {
    if (arrival.id <= next.lastId) continue;
    next.lastId = arrival.id;
    if ("missed" in arrival) next.missed += arrival.missed;
    else if (!matches(arrival)) continue;
    else if (isBehind(next) || tail.events.length + kept.length >= MAX_TAILED) next.unkept += 1;
    else kept.push(arrival);
  }
  return kept.length === 0 ? next : { ...next, events: [...kept.reverse(), ...tail.events] };
}
