import { expect, test } from "vitest";
import type { ClusterSummary } from "@/api/schema.gen";
import { healthOf } from "@/features/cluster/states";
import { sampleFinding } from "@/features/findings/sampleFinding";
import { rankIncidents, undiagnosed } from "./ranking";

const cluster = (fields: Partial<ClusterSummary>) =>
  ({ health: "ok", diagnosed: true, incidents: [], problems: [], ...fields }) as ClusterSummary;
const critical = sampleFinding("b0", { severity: "critical" });

test("the critical come first, and a noisy cluster does not bury another's worst", () => {
  const ranked = rankIncidents([
    cluster({ incidents: ["a1", "a2", "a3"].map((id) => sampleFinding(id)) }),
    cluster({ incidents: [critical, sampleFinding("b1")] }),
  ]);
  expect(ranked.map(({ item }) => item.id)).toEqual(["b0", "a1", "b1", "a2", "a3"]);
});

test("a cluster that waits for its first poll does not pass for well", () => {
  const problem = { kind: "firstPollPending", severity: "unknown", summary: "Waiting." } as const;
  const waiting = cluster({ problems: [problem] });
  const others = [cluster({}), cluster({ problems: [problem], incidents: [critical] })];
  expect(undiagnosed([waiting, ...others])).toEqual([{ cluster: waiting, item: problem }]);
  expect(undiagnosed([cluster({ diagnosed: false })])).toHaveLength(1);
});

test("a cluster is as unwell as its worst incident, or its worst node", () => {
  const incidents = [sampleFinding("one")];
  expect(healthOf(cluster({}))).toBe("ok");
  expect(healthOf(cluster({ diagnosed: false }))).toBe("unknown");
  expect(healthOf(cluster({ incidents }))).toBe("warning");
  expect(healthOf(cluster({ incidents: [critical] }))).toBe("critical");
  expect(healthOf(cluster({ incidents, health: "critical" }))).toBe("critical");
});
