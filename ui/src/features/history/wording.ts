/** A chart in words, for its legend and for screen readers. */
import type { HistoryAxis, Marker } from "@/api/schema.gen";
import { isUuid } from "@/format/names";
import { countOf, UNKNOWN } from "@/format/numbers";
import { runsOf } from "@/format/runs";
import { formatMoment } from "@/format/time";
import { type Chart, figuresOf, gapsOf, knownOf, type Line } from "./chart";
import { startOf } from "./steps";
import type { Unit } from "./units";

export const PARTIAL = "Partial: a node was not sampled";

/** One value, or the lowest and highest if it moved within the step. */
export function readingOf({ min, max }: Line, step: number, { format }: Unit): string {
  const high = max[step];
  if (high == null) return UNKNOWN;
  return [...new Set([format(min?.[step] ?? high), format(high)])].join("–");
}

export function momentOf(axis: HistoryAxis, step: number): string {
  return formatMoment(new Date(startOf(axis, step)).toISOString());
}

/** For a chart that is not of the action's own queue, where "12 purged" would not say of what. */
export function namingTarget(marker: Marker): Marker {
  const { target, summary } = marker;
  // An edit to a cluster has its id as the target, which tells a reader nothing.
  if (!target || isUuid(target) || summary.includes(target)) return marker;
  return { ...marker, summary: `${target}: ${summary}` };
}

export function describeMarker({ summary, actor }: Marker): string {
  return actor ? `${actor}: ${summary}` : summary;
}

export function describeStep(chart: Chart, axis: HistoryAxis, step: number, markers: Marker[]): string {
  const readings = chart.lines.map((line) => `${line.label} ${readingOf(line, step, chart.unit)}`);
  const notes = [...(chart.partial?.[step] ? [PARTIAL] : []), ...markers.map(describeMarker)];
  return [`${momentOf(axis, step)}: ${readings.join(", ")}`, ...notes].join(". ");
}

export function describeChart(chart: Chart, axis: HistoryAxis): string {
  const { format } = chart.unit;
  const lines = figuresOf(chart).map(({ label, min, max }) => {
    const [lows, highs] = [knownOf(min ?? max), knownOf(max)];
    const [first, last] = [highs[0], highs.at(-1)];
    if (first === undefined || last === undefined) return `${label}: no data.`;
    const extremes = `lowest ${format(Math.min(...lows))}, highest ${format(Math.max(...highs))}`;
    return `${label}: from ${format(first)} to ${format(last)}, ${extremes}.`;
  });
  const gaps = runsOf(gapsOf(chart, axis.points)).length;
  return [...lines, ...(gaps > 0 ? [`${countOf(gaps, "gap")}.`] : [])].join(" ");
}
