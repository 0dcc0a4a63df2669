import type { HistoryAxis, Marker } from "@/api/schema.gen";
import { type Chart, gapsOf } from "./chart";
import { startOf, stepAt } from "./steps";

const LEAST_STEPS = 8;

export interface Charted {
  axis: HistoryAxis;
  charts: Chart[];
}

/** Starts the charts at their first figure or marker, so that a short history is not a sliver beside a gap. */
export function fromFirstData({ axis, charts }: Charted, markers: Marker[]): Charted {
  const firsts = charts.map((chart) => gapsOf(chart, axis.points).indexOf(false)).filter((step) => step >= 0);
  const marked = markers.map(({ at }) => stepAt(axis, Date.parse(at)));
  const first = Math.min(...firsts, ...marked, axis.points - LEAST_STEPS);
  if (firsts.length === 0 || first <= 0) return { axis, charts };
  return {
    axis: { ...axis, from: new Date(startOf(axis, first)).toISOString(), points: axis.points - first },
    charts: charts.map((chart) => ({
      ...chart,
      partial: chart.partial?.slice(first),
      lines: chart.lines.map((line) => ({
        ...line,
        max: line.max.slice(first),
        min: line.min?.slice(first),
      })),
    })),
  };
}
