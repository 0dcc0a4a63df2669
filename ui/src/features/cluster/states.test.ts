import { expect, test } from "vitest";
import { sampleCoverage } from "@/features/queues/sampleQueue";
import { liveNodeCount } from "./states";

test.each([
  ["1 of 2", 1, sampleCoverage([{}, { state: "down" }])],
  ["1 of 2, 1 unknown", 1, sampleCoverage([{}, { state: "unknown" }])],
  ["1 of 2, 1 unregistered", 1, sampleCoverage([{}], 1)],
  ["unknown", 0, sampleCoverage([{ state: "unknown" }], 1)],
])("nodes live: %s", (text, nodesLive, coverage) => {
  expect(liveNodeCount({ nodesLive, nodesTotal: 2, coverage })).toBe(text);
});
