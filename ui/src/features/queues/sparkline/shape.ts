import type { Sparkline } from "@/api/schema.gen";
import { runsOf } from "@/format/runs";

export const HEIGHT = 18;
/** A message or two passing through should not look like a spike. */
const LEAST_TOP = 10;

/** SVG paths, one unit wide for each step, from 0 up to the highest value. A gap breaks them. */
export function shapeOf({ messageCount, partial }: Sparkline): Record<"line" | "area" | "partial", string> {
  const top = Math.max(LEAST_TOP, ...messageCount.map((value) => value ?? 0));
  const y = (step: number): string => (HEIGHT * (1 - (messageCount[step] ?? 0) / top)).toFixed(1);
  const runs = runsOf(messageCount.map((value) => value !== null)).map(([first, end]) => {
    const middles = Array.from(
      { length: end - first },
      (_, index) => `${first + index + 0.5},${y(first + index)}`,
    );
    // Drawn to the edges of its steps, so that a lone value shows.
    const line = `M${first},${y(first)} ${middles.join(" ")} ${end},${y(end - 1)}`;
    return { line, area: `${line}V${HEIGHT}H${first}Z` };
  });
  return {
    line: runs.map(({ line }) => line).join(""),
    area: runs.map(({ area }) => area).join(""),
    partial: runsOf(partial)
      .map(([first, end]) => `M${first},${HEIGHT + 3}H${end}`)
      .join(""),
  };
}
