import { expect, test } from "vitest";
import type { StepFigures } from "@/api/schema.gen";
import { traceCharts } from "./charts";
import { proposeRule } from "./proposals";
import { countFlows, formatLatency, formatShare } from "./wording";

const NONE = {
  awaitingReply: 0,
  completed: 0,
  late: 0,
  timedOut: 0,
  orphaned: 0,
  responderDropped: 0,
  orphanedReply: 0,
  unknown: 0,
};
const busy: StepFigures = {
  counts: { ...NONE, completed: 5, late: 1, timedOut: 2 },
  latency: { p50: 4, p95: 9, p99: 20, max: 30 },
};

test("steps before tracing began are unknown, and quiet ones after it are zero", () => {
  const axis = { from: "2026-01-01T00:00:00Z", to: "2026-01-01T00:03:00Z", points: 3, stepSeconds: 60 };
  const steps = [{ counts: NONE }, busy, { counts: NONE }];
  const [latency, outcomes] = traceCharts({ axis, steps, total: busy }, "2026-01-01T00:01:30Z");
  expect(latency?.lines[1]).toMatchObject({ label: "p95", max: [null, 9, null] });
  expect(outcomes?.lines).toMatchObject([
    { label: "Completed", max: [null, 5, 0] },
    { label: "Timed out", max: [null, 2, 0] },
  ]);
});

test("a late call is counted once", () => {
  expect(countFlows(busy.counts)).toBe(7);
});

test("figures are short, and a rare timeout is not none", () => {
  expect([0, 999, 1000, 2345, 180_000].map(formatLatency)).toEqual([
    "0 ms",
    "999 ms",
    "1 s",
    "2.35 s",
    "3 min",
  ]);
  expect([0, 0.01, 12.34].map(formatShare)).toEqual(["0%", "<0.1%", "12.3%"]);
});

test("a proposed rule covers a request address that has commas", () => {
  const rule = proposeRule(
    "c",
    { name: "Quotes", requestAddress: "a, b", deadlineMillis: 2000 },
    "replyLatency",
  );
  expect(rule).toMatchObject({ queues: "a*b", scope: { clusterId: "c" }, condition: { value: 1000 } });
});
