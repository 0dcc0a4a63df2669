import { toCsv } from "@/components/export/toCsv";
import type { NamedEntry } from "./entries";

const FIELDS = [
  "id",
  "startedAt",
  "finishedAt",
  "actor",
  "tokenName",
  "sourceIp",
  "action",
  "clusterId",
  "clusterName",
  "target",
  "dryRun",
  "outcome",
  "affectedCount",
  "summary",
  "errorCode",
  "requestId",
] as const satisfies (keyof NamedEntry)[];

export function entriesToCsv(entries: NamedEntry[]): string {
  return toCsv([[...FIELDS], ...entries.map((entry) => FIELDS.map((field) => entry[field]))]);
}
