import { expect, test } from "vitest";
import type { AuditEntry } from "@/api/schema.gen";
import { readInstant } from "@/components/grid/timeRange";
import { toLocalField } from "@/format/time";
import { actionLabel } from "./actions";
import { criteriaOf, isFiltered, readAuditView } from "./auditView";
import { entriesToCsv } from "./csv";
import { headlineOf, withClusterNames } from "./entries";

const ENTRY: AuditEntry = {
  id: 7,
  startedAt: "2026-03-01T10:00:00.000Z",
  actor: "admin",
  action: "cluster.update",
  clusterId: "c1",
  target: "c1",
  dryRun: false,
  requestId: "r1",
  outcome: "unknown",
};

test("what a URL gets wrong is dropped, and an open entry is no filter", () => {
  expect(isFiltered(readAuditView({ outcome: "fine", time: "2h", from: "never", entry: "7" }))).toBe(false);
});

test("a preset is a length of time, and a range overrides it", () => {
  expect(criteriaOf(readAuditView({ time: "24h" }))).toEqual({ lastMs: 86_400_000 });
  expect(criteriaOf(readAuditView({ time: "24h", from: "2026-03-01T11:00+01:00" }))).toEqual({
    from: ENTRY.startedAt,
  });
});

test("a time survives its field", () => {
  expect(readInstant(toLocalField(ENTRY.startedAt))).toBe(ENTRY.startedAt);
});

test("an entry is told by its summary, or else by its cluster's name, or else by its target", () => {
  const entries = [{ ...ENTRY, summary: "Renamed" }, ENTRY, { ...ENTRY, clusterId: "c2", target: "c2" }];
  expect(withClusterNames(entries, [{ id: "c1", name: "shop" }]).map(headlineOf)).toEqual([
    "Renamed",
    "shop",
    "c2",
  ]);
});

test("an action is put in words, unless it is new to the console", () => {
  expect(["messages.purge", "constructor"].map(actionLabel)).toEqual(["Purge queue", "constructor"]);
});

test("the export neutralises a formula, and leaves what is absent empty", () => {
  expect(entriesToCsv([{ ...ENTRY, target: "=1+1", affectedCount: 0 }]).split("\r\n")[1]).toBe(
    `7,${ENTRY.startedAt},,admin,,,cluster.update,c1,,"'=1+1",false,unknown,0,,,r1`,
  );
});
