import { expect, test } from "vitest";
import type { QueueRow } from "@/api/schema.gen";
import { sampleCell, sampleCoverage, sampleQueue } from "@/features/queues/sampleQueue";
import { observe } from "./observe";

const SOUND = sampleCoverage([{}]);

const cases: [string, Partial<QueueRow>, RegExp][] = [
  ["split brain", { nodes: [sampleCell("a"), sampleCell("a", { counted: false })] }, /Two brokers serve a,/],
  [
    "stale",
    { stale: true, consumerCount: 0, nodes: [sampleCell("a", { stale: true })] },
    /from a are the last/,
  ],
];

test.each(cases)("%s", (_, fields, text) => {
  expect(observe(sampleQueue({ messageCount: 100, ...fields }), SOUND)?.text).toMatch(text);
});

test("what is wrong with the queue is left to its findings", () => {
  const queue = sampleQueue({ messageCount: 100, consumerCount: 0, paused: true, inRate: 2 });
  expect(observe(queue, SOUND)).toBeUndefined();
});

test("a stale node is left to its own notice", () => {
  expect(observe(sampleQueue({ stale: true }), sampleCoverage([{ stale: true }]))).toBeUndefined();
});
