import type { TracedFlow } from "@/api/schema.gen";
import { toCsv } from "@/components/export/toCsv";

const FIELDS = [
  "id",
  "startedAt",
  "state",
  "latencyMillis",
  "late",
  "inferred",
  "ambiguous",
  "revisedFrom",
  "reason",
  "replyTo",
] as const;

export function flowsToCsv(flows: TracedFlow[]): string {
  return toCsv([
    [...FIELDS, "messageId", "correlationId", "requestNode", "replyNode"],
    ...flows.map(({ request, reply, ...flow }) => [
      ...FIELDS.map((field) => flow[field]),
      request?.messageId,
      (request ?? reply)?.correlationId,
      request?.nodeName,
      reply?.nodeName,
    ]),
  ]);
}
