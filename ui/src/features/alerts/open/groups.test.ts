import { expect, test } from "vitest";
import type { Alert } from "@/api/schema.gen";
import { groupAlerts, matching } from "./groups";

function alert(name: string, rest: Partial<Alert> = {}): Alert {
  const names = {
    clusterId: "c",
    clusterName: "shop",
    ruleId: "r",
    ruleName: "Deep",
    summary: "",
    since: "",
  };
  return { ...names, id: name, state: "firing", severity: "warning", subject: { key: name, name }, ...rest };
}

const ids = (alerts: Alert[]): string[] => alerts.map(({ id }) => id);

test("a group is one rule in one cluster, and stands where its worst alert does", () => {
  const alerts = [alert("a", { ruleId: "s" }), alert("b"), alert("c", { clusterId: "d" }), alert("d")];
  expect(groupAlerts(alerts).map(ids)).toEqual([["a"], ["b", "d"], ["c"]]);
});

test("what someone has taken on goes below what nobody has", () => {
  const taken = { severity: "critical", acknowledgement: { by: "admin", at: "" } } as const;
  const alerts = [alert("a", { ...taken, ruleId: "s" }), alert("b", taken), alert("c"), alert("d")];
  expect(groupAlerts(alerts).map(ids)).toEqual([["c", "d", "b"], ["a"]]);
});

test("only what fires with no acknowledgement or silence is unattended, missing data or not", () => {
  const alerts = [
    alert("Loud"),
    alert("blind", { missingData: "east is not answering." }),
    alert("early", { state: "pending" }),
    alert("taken", { acknowledgement: { by: "admin", at: "" } }),
    alert("quiet", { silence: { id: "s", by: "admin", endsAt: "", reason: "work" } }),
  ];
  expect(ids(matching(alerts, { mark: "unattended" }))).toEqual(["Loud", "blind"]);
  expect(ids(matching(alerts, { mark: "missing" }))).toEqual(["blind"]);
  expect(ids(matching(alerts, { q: " lOu" }))).toEqual(["Loud"]);
});
