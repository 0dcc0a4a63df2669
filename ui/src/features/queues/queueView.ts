/** What the grid shows, all of which is in the URL. A field at its default is left out. */
import type { QueueCriteria } from "@/api/queues";
import type { QueueKey, RoutingType } from "@/api/schema.gen";
import { type RawSearch, readChoice, readFlag, readList, readText } from "@/routes/searchParams";

export const SORT_FIELDS = {
  messageCount: "Messages",
  name: "Queue",
  consumerCount: "Consumers",
  deliveringCount: "In flight",
  scheduledCount: "Scheduled",
  inRate: "In/s",
  outRate: "Out/s",
};
export type SortField = keyof typeof SORT_FIELDS;

export const FILTERS: Record<NonNullable<QueueCriteria["only"]>, string> = {
  withMessages: "With messages",
  noConsumer: "No consumer",
  paused: "Paused",
};

export const DEFAULT_SORT = "-messageCount";
export const ROUTING_TYPES: RoutingType[] = ["ANYCAST", "MULTICAST"];
/** Ticked rows live in the URL, which servers and proxies cut off at some kilobytes. A run takes no more either. */
export const MAX_TICKED = 100;

export interface QueueView extends QueueCriteria {
  /** Row ids. */
  tick?: string[];
  /** The form for a new queue is open. */
  create?: true;
}

export function readQueueView(search: RawSearch): QueueView {
  const sorts = Object.keys(SORT_FIELDS).flatMap((field) => [field, `-${field}`]);
  const tick = [...new Set(readList(search.tick))].filter(parseRowId).slice(0, MAX_TICKED);
  return {
    q: readText(search.q),
    sort: readChoice(
      search.sort,
      sorts.filter((sort) => sort !== DEFAULT_SORT),
    ),
    only: readChoice(search.only, Object.keys(FILTERS) as (keyof typeof FILTERS)[]),
    hideInternal: readFlag(search.hideInternal),
    hideTemporary: readFlag(search.hideTemporary),
    tick: tick.length > 0 ? tick : undefined,
    create: readFlag(search.create),
  };
}

export function criteriaOf({ q, sort, only, hideInternal, hideTemporary }: QueueView): QueueCriteria {
  return { q, sort, only, hideInternal, hideTemporary };
}

export function isFiltered(view: QueueView): boolean {
  return Boolean(view.q || view.only || view.hideInternal || view.hideTemporary);
}

export function directionOf(field: SortField, sort = DEFAULT_SORT): "ascending" | "descending" | undefined {
  return sort === field ? "ascending" : sort === `-${field}` ? "descending" : undefined;
}

/** Figures start from the largest and names from A. Choosing the same field again reverses it. */
export function nextSort(field: SortField, sort = DEFAULT_SORT): string | undefined {
  const [first, second] = field === "name" ? [field, `-${field}`] : [`-${field}`, field];
  const next = sort === first ? second : first;
  return next === DEFAULT_SORT ? undefined : next;
}

/** A JSON array, since a name may hold any separator. The usual address and routing type are left out. */
export function rowId({ name, address, routingType }: QueueKey): string {
  return JSON.stringify(
    address === name && routingType === "ANYCAST" ? [name] : [name, address, routingType],
  );
}

export function parseRowId(id: string): QueueKey | undefined {
  try {
    const [name, address = name, type = "ANYCAST"] = JSON.parse(id) as unknown[];
    const routingType = readChoice(type, ROUTING_TYPES);
    if (typeof name !== "string" || typeof address !== "string" || !routingType) return undefined;
    const key = { name, address, routingType };
    return rowId(key) === id ? key : undefined;
  } catch {
    return undefined;
  }
}
