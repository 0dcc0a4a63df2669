import { expect, test } from "vitest";
import type { NodeInquiry } from "@/api/schema.gen";
import { sampleCoverage } from "@/features/queues/sampleQueue";
import { gapsOf } from "./gaps";

function diagnosisOf(changes: Partial<NodeInquiry>[], unjudgedQueueCount = 0) {
  const sound = { takenAt: new Date(0).toISOString(), scanning: false };
  const nodes = changes.map((fields, n) => ({ ...sound, nodeId: `n${n}`, nodeName: `n${n}`, ...fields }));
  return { nodes, unjudgedQueueCount };
}

test("only a diagnosis that saw everything has no gap", () => {
  const coverage = sampleCoverage([{}]);
  expect(gapsOf({ coverage, diagnosis: diagnosisOf([{}]) })).toEqual([]);
  expect(gapsOf({ coverage, diagnosis: null })).toEqual(["This cluster has not been diagnosed yet."]);
});

test("each gap is told once, with its node", () => {
  const fault = { code: "broker-unreachable", detail: "It timed out." } as const;
  const gaps = gapsOf({
    coverage: sampleCoverage([{ stale: true }, {}, {}, {}], 2),
    diagnosis: diagnosisOf(
      [{ takenAt: null }, { takenAt: null }, { takenAt: null, fault }, { scanning: true }],
      1200,
    ),
  });
  expect(gaps).toEqual(
    [
      /on n0,/,
      /2 unregistered nodes/,
      /unchecked on n1,/,
      /n2: It timed out/,
      /read on n3,/,
      /1,200 queues/,
    ].map((words) => expect.stringMatching(words)),
  );
});
