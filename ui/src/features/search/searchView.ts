import { readTimeRange, type TimeRange } from "@/components/grid/timeRange";
import { type RawSearch, readChoice, readFlag, readText } from "@/routes/searchParams";

/** What is searched for, and where. */
export interface SearchCriteria extends TimeRange {
  /** As it was typed: see `terms.ts`. */
  q?: string;
  queues?: string;
  source?: "captures" | "queues";
  /** Goes on to the most hits that the server gives. */
  more?: true;
}

export interface SearchView extends SearchCriteria {
  /** The sighting that is open: see `sightingKey`. */
  open?: string;
}

export function readSearchView(search: RawSearch): SearchView {
  return {
    q: readText(search.q),
    queues: readText(search.queues),
    source: readChoice(search.source, ["captures", "queues"] as const),
    ...readTimeRange(search),
    more: readFlag(search.more),
    open: readText(search.open),
  };
}
