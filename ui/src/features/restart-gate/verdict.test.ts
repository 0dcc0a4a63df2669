import { expect, test } from "vitest";
import type { ConditionState } from "@/api/schema.gen";
import { checkCommand, obstaclesOf, verdictOf } from "./verdict";

const unsafe = (...states: ConditionState[]) =>
  verdictOf({ safe: false, conditions: states.map((state) => ({ name: "replica", state, summary: "" })) });

test("unknown is not safe, and a failure outranks it", () => {
  expect(unsafe("passed", "unknown")).toEqual({ label: "Not known to be safe", tone: "warning" });
  expect(unsafe("unknown", "failed")).toEqual({ label: "Not safe", tone: "critical" });
});

test("the verdict names what stands in the way, failures first", () => {
  expect(
    obstaclesOf([
      { name: "quorum", state: "unknown", summary: "" },
      { name: "broker", state: "passed", summary: "" },
      { name: "replica", state: "failed", summary: "" },
      { name: "peers", state: "failed", summary: "" },
    ]),
  ).toBe("Failed: Replica, Other nodes. Could not be confirmed: Quorum.");
  expect(obstaclesOf([{ name: "replica", state: "accepted", summary: "" }])).toBe("");
});

test("names in the command stay one word each", () => {
  expect(checkCommand("restart", "shop", "east-1")).toBe(
    "brokerdeck check restart --cluster shop --node east-1",
  );
  expect(checkCommand("scale-down", "it's $HOME", "-a")).toBe(
    "brokerdeck check scale-down --cluster 'it'\\''s $HOME' --node=-a",
  );
});
