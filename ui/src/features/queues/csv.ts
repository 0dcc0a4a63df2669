import type { Coverage, QueueRow } from "@/api/schema.gen";
import { toCsv } from "@/components/export/toCsv";

const FIELDS = [
  "name",
  "address",
  "routingType",
  "messageCount",
  "staleMessageCount",
  "deliveringCount",
  "scheduledCount",
  "consumerCount",
  "inRate",
  "outRate",
  "nodesPresent",
  "nodesTotal",
  "stale",
  "paused",
  "durable",
  "temporary",
  "internal",
] as const satisfies (keyof QueueRow)[];

/** A row for each queue, with its depth on each node. What is unknown or absent is an empty cell. */
export function queuesToCsv(queues: QueueRow[], coverage: Coverage): string {
  const header = [...FIELDS, ...coverage.nodes.map((node) => `messageCount on ${node.name}`)];
  const rows = queues.map((queue) => [
    ...FIELDS.map((field) => queue[field]),
    ...coverage.nodes.map(
      ({ id }) => queue.nodes.find((cell) => cell.node === id && cell.counted)?.messageCount,
    ),
  ]);
  return toCsv([header, ...rows]);
}
