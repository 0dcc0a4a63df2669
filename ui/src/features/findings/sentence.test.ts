import { expect, test } from "vitest";
import { partsOf } from "./sentence";

test.each([
  ["Producers to r are blocked: it is full.", ["r"], "Producers to |r| are blocked:| it is full."],
  ["a: (b is paused.", ["a: (b"], "|a: (b| is paused.|"],
  ["Security is off on east.", [null, "eas", "east"], "Security is off on |east|.|"],
  ["Versions differ.", ["east"], "||Versions differ.|"],
])("%s is divided around its subject", (summary, names, parts) => {
  expect(Object.values(partsOf(summary, names)).join("|")).toBe(parts);
});
