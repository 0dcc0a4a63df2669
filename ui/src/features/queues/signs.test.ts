import { expect, test } from "vitest";
import { sampleCell, sampleQueue } from "./sampleQueue";
import { differingSides, netRate } from "./signs";

const stopped = sampleCell("b", { stale: true, inRate: 50 });

test("the trend leaves out the last rates of a node that stopped", () => {
  const nodes = [sampleCell("a", { inRate: 5, outRate: 2 }), stopped];
  expect(netRate(sampleQueue({ messageCount: 9, stale: true, inRate: 55, outRate: 2, nodes }))).toBe(3);
});

test("the trend is unknown when no node answers, or before the second read", () => {
  expect(netRate(sampleQueue({ messageCount: 9, stale: true, inRate: 50, nodes: [stopped] }))).toBeNull();
  expect(netRate(sampleQueue({ messageCount: 9, inRate: null, outRate: null }))).toBeNull();
});

test("an idle copy on a live node does not make a stale queue steady", () => {
  expect(
    netRate(sampleQueue({ messageCount: 9, stale: true, nodes: [sampleCell("a"), stopped] })),
  ).toBeNull();
  expect(netRate(sampleQueue({ messageCount: 9, nodes: [sampleCell("a")] }))).toBe(0);
});

test.each([
  [25, [35, 25]],
  [35, [35]],
])("a split brain with 35 and %i shows %j", (messageCount, shown) => {
  const nodes = [
    sampleCell("a", { messageCount, counted: false }),
    sampleCell("a", { messageCount: 35 }),
    stopped,
  ];
  expect(differingSides(sampleQueue({ nodes }), "a").map((side) => side.messageCount)).toEqual(shown);
});
