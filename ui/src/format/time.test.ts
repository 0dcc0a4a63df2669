import { expect, test } from "vitest";
import { formatAgo } from "./time";

test.each([
  [-3, "just now"],
  [59, "59 s ago"],
  [60, "1 min ago"],
  [7199, "119 min ago"],
  [7200, "2 h ago"],
  [3 * 86_400, "3 d ago"],
])("%d seconds back reads %s", (seconds, text) => {
  expect(formatAgo(0, seconds * 1000)).toBe(text);
});
