import type { LatencyPercentiles, TraceSummary } from "@/api/schema.gen";
import type { Chart, Line } from "@/features/history/chart";
import { startOf } from "@/features/history/steps";
import { COUNT, type Unit } from "@/features/history/units";
import { TRACE_STATES } from "./traceView";
import { formatLatency, OUTCOMES } from "./wording";

const LATENCY: Unit = { ...COUNT, format: formatLatency, tick: formatLatency, leastTop: 4 };
const PERCENTILES: (keyof LatencyPercentiles)[] = ["p50", "p95", "p99"];

/** A step from before tracing began, or before the oldest flow that is kept, is unknown and not zero. */
export function traceCharts({ axis, steps, total, keptSince }: TraceSummary, createdAt: string): Chart[] {
  const since = Date.parse(keptSince ?? createdAt);
  const outcomes = TRACE_STATES.filter((state) => state !== "AWAITING_REPLY").flatMap(
    (state, look): Line[] => {
      const { label, field } = OUTCOMES[state];
      const max = steps.map(({ counts }, step) => (startOf(axis, step + 1) <= since ? null : counts[field]));
      return state === "COMPLETED" || total.counts[field] > 0 ? [{ label, look, max }] : [];
    },
  );
  const latencies = PERCENTILES.map((label, look) => ({
    label,
    look,
    max: steps.map(({ latency }) => latency?.[label] ?? null),
  }));
  return [
    { title: "Latency", unit: LATENCY, lines: latencies },
    { title: "Outcomes", unit: COUNT, lines: outcomes },
  ];
}
