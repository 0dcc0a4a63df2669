/** What a chart shows, apart from how it is drawn. */
import type { Unit } from "./units";

export type Values = (number | null)[];

export interface Line {
  label: string;
  /** Which colour and dash it takes. A limit is drawn apart, and does not stretch the scale. */
  look: number | "limit";
  /** The highest value in each step, which the line follows. */
  max: Values;
  min?: Values;
  /** A sum over nodes, which a partial step leaves short. */
  isTotal?: boolean;
}

export interface Chart {
  title: string;
  unit: Unit;
  lines: Line[];
  /** Its values jump, and are not joined by slopes. */
  stepped?: boolean;
  /** The steps in which some node was not sampled. */
  partial?: boolean[];
}

const COLOUR_COUNT = 6;
/** Lines differ in dash as well, so that none is told by colour alone. Five dashes give thirty pairs. */
const DASHES = [[], [6, 3], [2, 3], [9, 3, 2, 3], [12, 4]];

export function styleOf({ look }: Line): { colour: string; dash: number[] } {
  if (look === "limit") return { colour: "var(--bar)", dash: [3, 3] };
  return { colour: `var(--series-${(look % COLOUR_COUNT) + 1})`, dash: DASHES[look % DASHES.length] ?? [] };
}

export const figuresOf = ({ lines }: Chart): Line[] => lines.filter(({ look }) => look !== "limit");

export const knownOf = (values: Values): number[] => values.filter((value) => value !== null);

/** For each step, whether nothing is known of it. */
export function gapsOf(chart: Chart, points: number): boolean[] {
  const figures = figuresOf(chart);
  return Array.from({ length: points }, (_, step) => figures.every(({ max }) => max[step] == null));
}

/** The values at which rules are drawn, from 0 to the top. A limit is in view once half of it is used. */
export function ticksOf(chart: Chart): number[] {
  const highest = (lines: Line[]): number =>
    Math.max(0, ...lines.map(({ max }) => Math.max(...knownOf(max))));
  const [used, withLimits] = [highest(figuresOf(chart)), highest(chart.lines)];
  const top = Math.max(used * 2 >= withLimits ? withLimits : used, chart.unit.leastTop);
  const interval = chart.unit.interval(top / 4);
  return Array.from({ length: Math.ceil(top / interval) + 1 }, (_, index) => index * interval);
}
