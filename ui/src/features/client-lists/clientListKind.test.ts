import { expect, test } from "vitest";
import { criteriaOf, directionOf, nextSort } from "./clientListKind";

test("a filter or an order that the list lacks is not sent", () => {
  const kind = { filters: ["address" as const], fields: [{ sort: "-sentCount" }, {}] };
  const view = { address: "a", queue: "q", sort: "inFlightCount", open: "1" };
  expect(criteriaOf(kind, view)).toEqual({ address: "a", sort: "clientId" });
  expect(criteriaOf(kind, { sort: "sentCount" }).sort).toBe("sentCount");
});

test.each([
  ["-sentCount", "user", "-sentCount", "descending"],
  ["-sentCount", "-sentCount", "sentCount", "ascending"],
  ["-sentCount", "sentCount", "-sentCount", "descending"],
  ["user", "user", "-user", "descending"],
])("a click on %s turns %s into %s", (column, before, after, direction) => {
  expect(nextSort(column, before)).toBe(after);
  expect(directionOf(column, after)).toBe(direction);
  expect(directionOf("queue", after)).toBeUndefined();
});
