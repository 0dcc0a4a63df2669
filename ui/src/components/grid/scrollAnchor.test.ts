import { expect, test } from "vitest";
import { commonShift } from "./scrollAnchor";

// Each letter is a row, and "defg" is in view.
test.each([
  ["nothing changes", "abcdefghij", 0],
  ["a queue appears above", "aXbcdefghij", 1],
  ["a queue goes from above", "acdefghij", -1],
  ["a queue appears below", "abcdefghXij", 0],
  ["the top visible queue jumps to first place", "dabcefghij", 0],
  ["a queue from below jumps to first place", "jabcdefghi", 1],
  ["everything is reordered", "jihgfedcba", 0],
  ["all but one visible queue go", "gabchij", 0],
])("%s", (_, after, shift) => {
  expect(commonShift([..."abcdefghij"], [...after], 3, 6)).toBe(shift);
});
