import { expect, test } from "vitest";
import { sampleCoverage, sampleQueue } from "@/features/queues/sampleQueue";
import { forQueuePage, whyUnjudged } from "./ofQueue";
import { sampleFinding } from "./sampleFinding";

test("the oldest age on any node takes the place of that in the evidence", () => {
  const answers = [{ queue: { oldestMessageAgeMs: 5000 } }, { queue: { oldestMessageAgeMs: 180_000 } }, {}];
  const shown = (label: string) =>
    forQueuePage(sampleFinding("one", { evidence: [{ label, value: "1 min" }] }), answers).evidence;
  expect(shown("Consumers")).toEqual([{ label: "Oldest waiting message", value: "3 min" }]);
  expect(shown("Oldest waiting message")).toEqual([{ label: "Oldest waiting message", value: "3 min" }]);
});

test("a queue with no finding is well only if it was judged", () => {
  const queue = sampleQueue({ messageCount: 3 });
  const seen = { coverage: sampleCoverage([{}]), diagnosis: { nodes: [], unjudgedQueueCount: 0 } };
  expect(whyUnjudged(queue, seen)).toBeUndefined();
  expect(whyUnjudged(queue, { ...seen, diagnosis: null })).toMatch(/not been diagnosed/);
  expect(whyUnjudged(queue, { ...seen, coverage: sampleCoverage([{ stale: true }]) })).toMatch(/every node/);
  expect(whyUnjudged(queue, { ...seen, diagnosis: { nodes: [], unjudgedQueueCount: 1 } })).toMatch(/deepest/);
});
