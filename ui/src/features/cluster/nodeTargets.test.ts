import { expect, test } from "vitest";
import type { BrokerCondition } from "@/api/schema.gen";
import { nodeTargets, readingsAt } from "./nodeTargets";

const pair = (backup: BrokerCondition, duplicateOf?: string) => ({
  id: "n1",
  name: "east",
  brokers: [
    { id: "b1", name: "primary", state: "active" } as const,
    { id: "b2", name: "backup", state: backup, duplicateOf },
  ],
});
const CELLS = [
  { node: "n1", brokerName: "primary" },
  { node: "n1", brokerName: "backup" },
  { node: "n2", brokerName: "west" },
];

test("a pair is one target, and so is one broker behind two URLs", () => {
  expect(nodeTargets([pair("standby"), pair("active", "b1")]).map(({ id }) => id)).toEqual(["n1", "n1"]);
});

test("each side of a split brain is a target, with its own readings", () => {
  const sides = nodeTargets([pair("active")]);
  expect(sides.map(({ id }) => id)).toEqual(["b1", "b2"]);
  expect(readingsAt(sides[1], CELLS)).toEqual([CELLS[1]]);
  expect(readingsAt(undefined, CELLS)).toEqual(CELLS);
});
