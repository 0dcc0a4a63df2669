import { expect, test } from "vitest";
import type { QueueKey } from "@/api/schema.gen";
import { nextSort, parseRowId, readQueueView, rowId } from "./queueView";

test("queues that differ in any part of their key have different ids, which read back", () => {
  const keys: QueueKey[] = [
    { name: "a", address: "a", routingType: "ANYCAST" },
    { name: "a", address: "a", routingType: "MULTICAST" },
    { name: 'a","b', address: "c", routingType: "ANYCAST" },
    { name: "a", address: 'b","c', routingType: "ANYCAST" },
  ];
  expect(new Set(keys.map(rowId)).size).toBe(keys.length);
  expect(keys.map(rowId).map(parseRowId)).toEqual(keys);
});

test("a mangled URL falls back to the defaults", () => {
  const search = {
    sort: "colour",
    only: "red",
    hideInternal: "maybe",
    tick: ["{", "7", '"a"', "[1]", "null"],
  };
  expect(readQueueView(search)).toEqual({});
});

test("a view that has been read reads the same again", () => {
  const view = readQueueView({ q: "123", sort: "name", hideTemporary: "true", tick: '["a"]' });
  expect(view).toEqual({ q: "123", sort: "name", hideTemporary: true, tick: ['["a"]'] });
  expect(readQueueView({ ...view })).toEqual(view);
});

test.each([
  ["messageCount", undefined, "messageCount"],
  ["messageCount", "messageCount", undefined],
  ["name", undefined, "name"],
  ["name", "name", "-name"],
  ["inRate", "name", "-inRate"],
] as const)("choosing %s while sorted by %s gives %s", (field, sort, next) => {
  expect(nextSort(field, sort)).toBe(next);
});
