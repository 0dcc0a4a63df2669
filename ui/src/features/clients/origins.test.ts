import { expect, test } from "vitest";
import type { ClientOrigin } from "@/api/schema.gen";
import { canFold, describeOthers } from "./origins";

const clients = (...origins: ClientOrigin[]) => origins.map((origin) => ({ origin }));

test("other connections are counted by origin", () => {
  expect(describeOthers(clients("unidentified", "peer", "application", "peer"))).toBe(
    "2 from peers, 1 unidentified",
  );
});

test("folding never leaves a list that has rows looking empty", () => {
  expect(canFold(clients("peer", "application"), false)).toBe(true);
  expect(canFold(clients("peer"), true)).toBe(true);
  expect(canFold(clients("peer"), false)).toBe(false);
  expect(canFold(clients("application"), true)).toBe(false);
});
