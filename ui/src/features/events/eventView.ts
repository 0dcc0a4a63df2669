/** What the events screen shows, all of which is in the URL. */
import type { EventCriteria } from "@/api/events";
import { periodOf, readTimeRange, type TimeRange } from "@/components/grid/timeRange";
import { type RawSearch, readFlag, readText } from "@/routes/searchParams";

export interface EventView extends Omit<EventCriteria, "lastMs">, TimeRange {
  paused?: true;
  /** The id of the event that is open. */
  event?: string;
}

export function readEventView(search: RawSearch): EventView {
  return {
    q: readText(search.q),
    type: readText(search.type),
    node: readText(search.node),
    queue: readText(search.queue),
    address: readText(search.address),
    ...readTimeRange(search),
    paused: readFlag(search.paused),
    event: readText(search.event),
  };
}

export function criteriaOf({ q, type, node, queue, address, ...range }: EventView): EventCriteria {
  return { q, type, node, queue, address, ...periodOf(range) };
}

export function isFiltered(view: EventView): boolean {
  return Boolean(view.time) || Object.values(criteriaOf(view)).some(Boolean);
}
