import { expect, test } from "vitest";
import type { QueueRow } from "@/api/schema.gen";
import { sampleCell, sampleCoverage, sampleQueue } from "@/features/queues/sampleQueue";
import { observe } from "./observe";

const SOUND = sampleCoverage([{}]);

const cases: [string, Partial<QueueRow>, RegExp][] = [
  ["no consumer", { consumerCount: 0, inRate: 2 }, /no consumer, and it grows by 2.0 a second/],
  ["falling behind", { inRate: 5, outRate: 2 }, /grows by 3.0 a second/],
  ["draining", { inRate: 1, outRate: 6 }, /empty in about 20 s/],
  ["paused", { paused: true, nodes: [sampleCell("a"), sampleCell("b", { paused: true })] }, /paused on b\./],
  [
    "consumers elsewhere",
    { nodes: [sampleCell("a", { messageCount: 100, consumerCount: 0 })] },
    /wait on a,/,
  ],
  ["split brain", { nodes: [sampleCell("a"), sampleCell("a", { counted: false })] }, /Two brokers serve a,/],
  [
    "stale, so nothing else is claimed",
    { stale: true, consumerCount: 0, nodes: [sampleCell("a", { stale: true })] },
    /from a are the last/,
  ],
];

test.each(cases)("%s", (_, fields, text) => {
  expect(observe(sampleQueue({ messageCount: 100, ...fields }), SOUND)?.text).toMatch(text);
});

test.each([
  ["keeps up", { inRate: 100, outRate: 98 }],
  ["has unknown rates", { inRate: 5, outRate: null }],
  ["is empty and unused", { messageCount: 0, consumerCount: 0 }],
])("nothing is said of a queue that %s", (_, fields) => {
  expect(observe(sampleQueue({ messageCount: 100, ...fields }), SOUND)).toBeUndefined();
});

test("a stale node is left to its own notice", () => {
  expect(observe(sampleQueue({ stale: true }), sampleCoverage([{ stale: true }]))).toBeUndefined();
});
