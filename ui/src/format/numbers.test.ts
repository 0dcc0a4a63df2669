import { expect, test } from "vitest";
import { formatBytes, formatCount, formatRate } from "./numbers";

test.each([formatCount, formatRate, formatBytes])("%o never writes unknown as zero", (format) => {
  expect([format(null), format(undefined)]).toEqual(["unknown", "unknown"]);
  expect(format(0)).toMatch(/^0\b/);
});

test.each([
  [0.01, "<0.1"],
  [2, "2.0"],
  [99.96, "100"],
  [12345.6, "12,346"],
])("a rate of %d reads %s", (rate, text) => {
  expect(formatRate(rate)).toBe(text);
});

test.each([
  [1023, "1,023 B"],
  [1536, "1.5 KiB"],
  [5 * 1024 ** 3, "5.0 GiB"],
])("%d bytes reads %s", (bytes, text) => {
  expect(formatBytes(bytes)).toBe(text);
});
