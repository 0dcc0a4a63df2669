import { formatBytes, formatCount, formatRate } from "@/format/numbers";

export interface Unit {
  format(value: number): string;
  /** Short enough for an axis. */
  tick(value: number): string;
  /** The round interval between rules that is at least this. */
  interval(least: number): number;
  /** The scale reaches at least this far, so that a flat 0 has one. */
  leastTop: number;
}

function decimal(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const COUNT: Unit = {
  format: formatCount,
  tick: compact.format,
  interval: (least) => Math.max(decimal(least), 1),
  leastTop: 1,
};

export const RATE: Unit = { format: formatRate, tick: compact.format, interval: decimal, leastTop: 1 };

export const BYTES: Unit = {
  format: formatBytes,
  tick: (bytes) => formatBytes(bytes).replace(".0", ""),
  interval: (least) => 2 ** Math.ceil(Math.log2(least)),
  leastTop: 1024,
};

export const PERCENT: Unit = {
  format: (value) => `${Number(value.toFixed(1))}%`,
  tick: (value) => `${value}%`,
  interval: (least) => Math.ceil(least / 25) * 25,
  leastTop: 100,
};
