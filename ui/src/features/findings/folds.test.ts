import { expect, test } from "vitest";
import { foldStories } from "./folds";
import { sampleFinding } from "./sampleFinding";
import { toStories } from "./stories";

test("four of one kind and severity fold in the first one's place, and one with parts stays out", () => {
  const findings = [
    sampleFinding("critical", { severity: "critical" }),
    sampleFinding("a"),
    ...["x", "y", "z"].map((id) => sampleFinding(id, { kind: "paused" })),
    ...["b", "whole", "c", "d"].map((id) => sampleFinding(id)),
    sampleFinding("part", { partOf: "whole" }),
  ];
  const ids = foldStories(toStories(findings)).map(({ stories }) => stories.map(({ finding }) => finding.id));
  expect(ids.map(String)).toEqual(["critical", "a,b,c,d", "x", "y", "z", "whole"]);
});
