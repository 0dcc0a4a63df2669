import { type RawSearch, readChoice, readText } from "@/routes/searchParams";

export const PRESETS = {
  "15m": { label: "Last 15 minutes", hours: 0.25 },
  "1h": { label: "Last hour", hours: 1 },
  "24h": { label: "Last 24 hours", hours: 24 },
  "7d": { label: "Last 7 days", hours: 168 },
  "30d": { label: "Last 30 days", hours: 720 },
};
export type Preset = keyof typeof PRESETS;
export type TimeChoice = Preset | "custom";

/** A time filter as the URL holds it. */
export interface TimeRange {
  time?: TimeChoice;
  from?: string;
  to?: string;
}

export function readInstant(value: unknown): string | undefined {
  const time = new Date(readText(value) ?? "");
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

export function readTimeRange(search: RawSearch): TimeRange {
  const [from, to] = [readInstant(search.from), readInstant(search.to)];
  const choices = [...Object.keys(PRESETS), "custom"] as TimeChoice[];
  return { time: from || to ? "custom" : readChoice(search.time, choices), from, to };
}

/** A preset is a length of time, which each request counts back from its own moment. */
export function periodOf({ time, from, to }: TimeRange): { from?: string; to?: string; lastMs?: number } {
  return { from, to, lastMs: time && time !== "custom" ? PRESETS[time].hours * 3_600_000 : undefined };
}
