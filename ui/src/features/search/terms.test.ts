import { expect, test } from "vitest";
import { idTerm, isSearchable, readTerms, type Terms } from "./terms";

test.each<[string, Terms]>([
  ["order  4471", { text: "order 4471" }],
  ["id:abc corr:q-1", { messageId: "abc", correlationId: "q-1" }],
  ["ID:host-1:2", { messageId: "ID:host-1:2" }],
  ["corr:ID:host-1", { correlationId: "ID:host-1" }],
  ['late city="New York"', { text: "late", property: 'city="New York"' }],
  ["$.items[0].sku=A1", { jsonField: "items[0].sku=A1" }],
  ["$[0].sku", { jsonField: "[0].sku" }],
  ['"a=b"', { text: "a=b" }],
  ['"sku":"A1"', { text: '"sku":"A1"' }],
  ["aGk= aA== $5", { text: "aGk= aA== $5" }],
  ['5" nail', { text: '5" nail' }],
  [' "" ', {}],
  [idTerm("with a space"), { messageId: "with a space" }],
])("%s is read as its terms", (typed, terms) => {
  expect(readTerms(typed)).toEqual({ terms });
});

test("a second term of one kind is a mistake, and starts no search", () => {
  expect(readTerms("a=1 b=2").mistake).toMatch(/^Property is given twice/);
  expect(isSearchable({ q: "a=1 b=2" })).toBe(false);
});

test("a time alone can be searched for, but a place alone cannot", () => {
  expect(isSearchable({ time: "1h" })).toBe(true);
  expect(isSearchable({ time: "custom" })).toBe(false);
  expect(isSearchable({ queues: "orders.*" })).toBe(false);
});
