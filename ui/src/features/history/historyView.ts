import type { Period } from "@/api/history";
import { readInstant } from "@/components/grid/timeRange";
import { type RawSearch, readChoice, readFlag } from "@/routes/searchParams";
import type { Stretch } from "./steps";

export const RANGES = {
  "15m": { label: "Last 15 minutes", seconds: 900 },
  "1h": { label: "Last hour", seconds: 3600 },
  "6h": { label: "Last 6 hours", seconds: 21_600 },
  "24h": { label: "Last 24 hours", seconds: 86_400 },
  "7d": { label: "Last 7 days", seconds: 604_800 },
};
export type Range = keyof typeof RANGES;
export const RANGE_NAMES = Object.keys(RANGES) as Range[];
export const DEFAULT_RANGE: Range = "1h";

export interface HistoryView {
  /** Kept under a zoom, which returns to it. */
  range?: Range;
  /** A zoom has both, in order. */
  from?: string;
  to?: string;
  split?: true;
}

export const NO_ZOOM: HistoryView = { from: undefined, to: undefined };

/** Brokers are read seconds apart, so a closer look shows nothing more. */
const CLOSEST_MS = 30_000;

export function readHistoryView(search: RawSearch): HistoryView {
  const [from, to] = [readInstant(search.from), readInstant(search.to)];
  return {
    range: readChoice(search.range, RANGE_NAMES),
    ...(from && to && Date.parse(from) < Date.parse(to) && { from, to }),
    split: readFlag(search.split),
  };
}

export function periodOf({ range = DEFAULT_RANGE, from, to }: HistoryView): Period {
  return from && to ? { from, to } : { lastSeconds: RANGES[range].seconds };
}

/** The view of a stretch, in whole seconds. One that would reach past `now` is moved back. */
export function zoomTo([start, end]: Stretch, now: number): HistoryView {
  const length = Math.max(end - start, CLOSEST_MS);
  const to = Math.min((start + end + length) / 2, now);
  const text = (time: number): string => new Date(Math.round(time / 1000) * 1000).toISOString();
  return { from: text(to - length), to: text(to) };
}

/** A stretch made `factor` times as long, with `pivot` staying where it is on screen. */
export function scaled([start, end]: Stretch, factor: number, pivot = (start + end) / 2): Stretch {
  return [pivot - (pivot - start) * factor, pivot + (end - pivot) * factor];
}
