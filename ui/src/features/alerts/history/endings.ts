import type { Alert, AlertEnding } from "@/api/schema.gen";
import { formatDuration } from "@/format/time";

export const ENDINGS: Record<AlertEnding, string> = {
  recovered: "Recovered",
  queueDeleted: "Queue deleted",
  expectationDeleted: "Expectation deleted",
  nodeRemoved: "Node removed",
  findingAccepted: "Finding accepted",
  ruleEdited: "Rule edited",
  ruleDisabled: "Rule turned off",
  ruleDeleted: "Rule deleted",
  outOfScope: "Environment changed",
  clusterRemoved: "Cluster removed",
  clusterRetired: "Cluster retired",
};

export function firedFor({ firedAt, resolvedAt }: Alert): string | undefined {
  return firedAt && resolvedAt ? formatDuration(Date.parse(resolvedAt) - Date.parse(firedAt)) : undefined;
}
