/** Converts between a series' steps, times in milliseconds, and shares of a chart's width. */
import type { HistoryAxis } from "@/api/schema.gen";

export type Stretch = [start: number, end: number];

export const stretchOf = ({ from, to }: Pick<HistoryAxis, "from" | "to">): Stretch => [
  Date.parse(from),
  Date.parse(to),
];

export function startOf(axis: HistoryAxis, step: number): number {
  return Date.parse(axis.from) + step * axis.stepSeconds * 1000;
}

/** The nearest step, for a time outside the axis. */
export function stepAt(axis: HistoryAxis, time: number): number {
  const step = Math.floor((time - Date.parse(axis.from)) / (axis.stepSeconds * 1000));
  return Math.min(Math.max(step, 0), axis.points - 1);
}

export function shareAt(axis: HistoryAxis, time: number): number {
  const [start, end] = stretchOf(axis);
  return Math.min(Math.max((time - start) / (end - start), 0), 1);
}

export function timeAt(axis: HistoryAxis, share: number): number {
  return startOf(axis, Math.min(Math.max(share, 0), 1) * axis.points);
}
