import { expect, test } from "vitest";
import type { AlertCondition } from "@/api/schema.gen";
import { definitionOf, draftOf, gapIn, newRule } from "./ruleDraft";
import { describeRule } from "./wording";

test.each<[AlertCondition, number, string]>([
  [
    { type: "threshold", metric: "inRate", comparison: "below", value: 0.25 },
    90,
    "In rate below 0.25/s for 90 seconds",
  ],
  [
    { type: "finding", kinds: ["paused", "noConsumer"] },
    3600,
    "A finding (paused or no consumer) for 1 hour",
  ],
  [{ type: "incident", atLeast: "critical", categories: [] }, 0, "Any critical incident, at once"],
])("%j survives the editor", (condition, durationSeconds, words) => {
  const rest = {
    name: "n",
    scope: { environment: "prod" },
    queues: "a.*",
    channelIds: ["c"],
    enabled: false,
  };
  const rule = { ...rest, condition, durationSeconds, severity: null };
  expect(definitionOf(draftOf(rule))).toEqual(rule);
  expect(describeRule(rule)).toBe(words);
});

test("a figure of nodes drops the queue patterns, and a blank value is not taken for 0", () => {
  const draft = { ...draftOf(newRule({})), queues: "a.*" };
  expect(definitionOf({ ...draft, metric: "diskPercent" }).queues).toBe("");
  expect(gapIn({ ...draft, value: "" })).toBe("Enter a value.");
});
