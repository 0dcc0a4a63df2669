import Papa from "papaparse";
import type { Coverage, QueueRow } from "@/api/schema.gen";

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

/** Anyone who can create a queue chooses its name, and spreadsheets run a cell that starts like this. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

/** A row for each queue, with its depth on each node. What is unknown or absent is an empty cell. */
export function queuesToCsv(queues: QueueRow[], coverage: Coverage): string {
  const header = [...FIELDS, ...coverage.nodes.map((node) => `messageCount on ${node.name}`)];
  const rows = queues.map((queue) => [
    ...FIELDS.map((field) => queue[field]),
    ...coverage.nodes.map(
      ({ id }) => queue.nodes.find((cell) => cell.node === id && cell.counted)?.messageCount,
    ),
  ]);
  return BYTE_ORDER_MARK + Papa.unparse([header, ...rows], { escapeFormulae: FORMULA });
}
