import { expect, test } from "vitest";
import type { Finding } from "@/api/schema.gen";
import { sampleFinding } from "./sampleFinding";
import { isAcceptable, mentions, shelfOf, toStories } from "./stories";

function outline(wholes: Record<string, string | null>): string[][] {
  const findings = Object.entries(wholes).map(([id, partOf]) => sampleFinding(id, { partOf }));
  return toStories(findings).map(({ finding, parts }) => [finding, ...parts].map(({ id }) => id));
}

test("parts go under the outermost finding, which keeps its own place", () => {
  expect(outline({ queue: "limit", other: null, disk: null, limit: "disk" })).toEqual([
    ["other"],
    ["disk", "queue", "limit"],
  ]);
});

test("no finding is lost to a missing whole or a circle", () => {
  expect(outline({ orphan: "ended", a: "b", b: "a" })).toEqual([["orphan"], ["a"], ["b"]]);
});

test("an accepted risk leaves the risks", () => {
  const accepted = { by: "admin", at: "", reason: "A test rig" };
  const findings = [{}, { category: "risk" }, { category: "risk", accepted }] satisfies Partial<Finding>[];
  const stories = toStories(findings.map((fields, index) => sampleFinding(String(index), fields)));
  expect(stories.map(shelfOf)).toEqual(["incidents", "risks", "accepted"]);
});

test("a search finds an incident by the evidence of its part", () => {
  const part = sampleFinding("part", { evidence: [{ label: "User", value: "Warehouse" }] });
  const story = { finding: sampleFinding("whole"), parts: [part] };
  expect([" wareHOUSE ", "depot", undefined].map((text) => mentions(story, text))).toEqual([
    true,
    false,
    true,
  ]);
});

test.each<[Partial<Finding>, boolean]>([
  [{ category: "risk" }, true],
  [{ category: "loss" }, true],
  [{ category: "cluster" }, false],
  [{ severity: "critical" }, false],
  [{ severity: "info" }, false],
])("accepting %o is offered: %s", (fields, offered) => {
  expect(isAcceptable(sampleFinding("one", fields))).toBe(offered);
});
