import { expect, test } from "vitest";
import type { NodeCoverage } from "@/api/schema.gen";
import { sampleCoverage } from "./sampleQueue";
import { staleCause } from "./staleCause";

const DOWN = { stale: true, fault: { code: "broker-unreachable", detail: "No route." } } as const;
const REFUSED = { stale: true, fault: { code: "broker-credentials-refused", detail: "Wrong." } } as const;

const causeOf = (...nodes: Partial<NodeCoverage>[]) => staleCause(sampleCoverage(nodes));

test("there is no cause while nodes answer, or await their first read", () => {
  expect(causeOf({}, { stale: true, readAt: null })).toBeUndefined();
});

test("a reason that nodes share is given once", () => {
  expect(causeOf(DOWN, {}, DOWN)).toEqual({
    nodeId: "n0",
    title: "No current figures from n0 and n2",
    reason: "No route.",
    refused: false,
  });
});

test("a refusal comes first, since it never heals by itself", () => {
  expect(causeOf(DOWN, REFUSED)).toMatchObject({ nodeId: "n1", reason: "n1: Wrong.", refused: true });
});

test("a node with no fault still has a reason", () => {
  expect(causeOf({ stale: true })?.reason).toContain("overdue");
  expect(causeOf({ stale: true, state: "gone" })?.reason).toBe("It is gone.");
});
