import { expect, test } from "vitest";
import { groupRows, nodesWithout } from "./groups";

const row = (name: string, node: string) => ({ name, node, nodeName: node });
const shapeOf = (pages: Parameters<typeof groupRows<ReturnType<typeof row>>>[0]) =>
  groupRows(pages, ({ name }) => name).map(({ id, rows }) => [id, ...rows.map(({ node }) => node)]);

test("a name that a page cuts in two waits for the next page", () => {
  const first = { items: [row("a", "east"), row("a", "west"), row("b", "east")], nextCursor: "more" };
  expect(shapeOf([first])).toEqual([["a", "east", "west"]]);
  expect(shapeOf([first, { items: [row("b", "west")], nextCursor: null }])).toEqual([
    ["a", "east", "west"],
    ["b", "east", "west"],
  ]);
});

test("only a node that was read in full is said to lack something", () => {
  const read = (node: string) => ({ node, nodeName: node, capped: false });
  const reads = [
    read("east"),
    read("west"),
    { ...read("north"), capped: true },
    { ...read("south"), fault: { code: "broker-unreachable", detail: "Down." } as const },
  ];
  expect(nodesWithout([row("a", "east")], reads)).toEqual(["west"]);
});
