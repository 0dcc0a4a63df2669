/** A chart as uPlot takes it. uPlot draws the axes and lines; what reacts to the user lies over it. */
import uPlot from "uplot";
import type { HistoryAxis } from "@/api/schema.gen";
import { type Chart, figuresOf, type Line, styleOf, ticksOf } from "./chart";
import { startOf, stretchOf } from "./steps";

/** The room around the plotted area, in pixels. */
export const INSET = { top: 16, right: 6, bottom: 24, left: 54 };

export interface Drawn {
  chart: Chart;
  axis: HistoryAxis;
}

const DAY_SECONDS = 86_400;
const clock = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
const day = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const minute = new Intl.DateTimeFormat(undefined, clock);
const second = new Intl.DateTimeFormat(undefined, { ...clock, second: "2-digit" });

function timeTick(seconds: number, interval: number): string {
  const date = new Date(seconds * 1000);
  if (interval < 60) return second.format(date);
  const isMidnight = date.getHours() === 0 && date.getMinutes() === 0;
  return (isMidnight || interval >= DAY_SECONDS ? day : minute).format(date);
}

/** A canvas knows neither variables nor `light-dark()`, so an element works the colour out. */
function resolve(host: HTMLElement, colour: string, opacity = 1): string {
  host.style.color = colour;
  return getComputedStyle(host).color.replace(/\)$/, `, ${opacity})`).replace("rgb(", "rgba(");
}

/** A value between two gaps has no line to lie on. */
function lonePoints({ data }: uPlot, series: number): number[] {
  const values = Array.from<number | null | undefined>(data[series] ?? []);
  const isLone = (step: number): boolean =>
    values[step] != null && values[step - 1] == null && values[step + 1] == null;
  return [...values.keys()].filter(isLone);
}

function seriesOf(line: Line, chart: Chart, host: HTMLElement): uPlot.Series[] {
  const { colour, dash } = styleOf(line);
  const stroke = resolve(host, colour);
  const isLimit = line.look === "limit";
  const paths = chart.stepped || isLimit ? uPlot.paths.stepped?.({ align: 1 }) : uPlot.paths.linear?.();
  const highest: uPlot.Series = {
    stroke,
    paths,
    width: isLimit ? 1 : 1.5,
    dash: dash.map((length) => length * devicePixelRatio),
    fill: !isLimit && figuresOf(chart).length === 1 ? resolve(host, colour, 0.08) : undefined,
    points: { show: false, filter: lonePoints, size: 4, width: 0, fill: stroke },
  };
  return [highest, { paths, stroke: "transparent", points: { show: false } }];
}

/** Each line is two series, its highs and its lows, with a band between them. */
export function dataOf({ chart, axis }: Drawn): uPlot.AlignedData {
  const middles = Array.from({ length: axis.points }, (_, step) => startOf(axis, step + 0.5) / 1000);
  return [middles, ...chart.lines.flatMap(({ min, max }) => [max, min ?? max])];
}

/** `latest` is asked at each draw, so that new data needs no new plot. */
export function optionsOf(host: HTMLElement, latest: () => Drawn): uPlot.Options {
  const { chart } = latest();
  const ticks = (): number[] => ticksOf(latest().chart);
  const common: uPlot.Axis = {
    font: `11px ${getComputedStyle(host).fontFamily}`,
    stroke: resolve(host, "var(--ink-faint)"),
    ticks: { show: false },
    gap: 6,
  };
  return {
    width: host.clientWidth,
    height: host.clientHeight,
    padding: [INSET.top, INSET.right, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: {
        range() {
          const [start, end] = stretchOf(latest().axis);
          return [start / 1000, end / 1000];
        },
      },
      y: { range: () => [0, ticks().at(-1) ?? 1] },
    },
    axes: [
      {
        ...common,
        size: INSET.bottom,
        space: 72,
        grid: { show: false },
        // A label at the very end would be cut in half.
        values: (plot, times, _axis, _space, interval) =>
          times.map((time) =>
            plot.valToPos(time, "x") > plot.width - INSET.left - 26 ? "" : timeTick(time, interval),
          ),
      },
      {
        ...common,
        size: INSET.left,
        grid: { stroke: resolve(host, "var(--line)"), width: 1 },
        splits: ticks,
        values: (_plot, values) => values.map((value) => chart.unit.tick(value)),
      },
    ],
    series: [{}, ...chart.lines.flatMap((line) => seriesOf(line, chart, host))],
    bands: chart.lines.map((line, index) => ({
      // Upwards from the lows, since a band takes the place of its first series' own fill.
      series: [2 * index + 2, 2 * index + 1],
      dir: 1,
      fill: resolve(host, styleOf(line).colour, 0.2),
    })),
  };
}
