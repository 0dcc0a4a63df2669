import { expect, test } from "vitest";
import { parseMessageKey } from "./messageView";
import { MAX_TICKED, readTicks, toggleRange, writeTicks } from "./ticks";

const east = { node: "a_b.c", id: "9007199254740993" };
const west = { node: "west", id: "9007199254740993" };

test("ticks survive the URL, and one id on two nodes is two messages", () => {
  const other = { ...east, id: "2" };
  expect(readTicks(writeTicks([east, other]), [east, west, other])).toEqual([east, other]);
  expect(parseMessageKey(writeTicks([east])?.[0] ?? "")).toEqual(east);
  expect(writeTicks([])).toBeUndefined();
});

test("a tick whose message is not listed, or that is malformed, selects nothing", () => {
  expect(readTicks([...(writeTicks([east]) ?? []), "west", "_"], [west])).toEqual([]);
});

test("no more are ticked than a URL holds", () => {
  const many = Array.from({ length: MAX_TICKED + 1 }, (_, id) => ({ node: "east", id: String(id) }));
  expect(readTicks(writeTicks(many), many)).toHaveLength(MAX_TICKED);
});

test("a range takes the new state of the row that ends it", () => {
  const rows = ["a", "b", "c", "d"];
  expect(toggleRange(rows, ["d"], "b", "d")).toEqual(["b", "c", "d"]);
  expect(toggleRange(rows, rows, "c", "b")).toEqual(["a", "d"]);
  expect(toggleRange(rows, [], "c", "gone")).toEqual(["c"]);
});
