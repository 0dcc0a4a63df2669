import type { Message } from "@/api/schema.gen";
import { toCsv } from "@/components/export/toCsv";

const FIELDS = [
  "nodeName",
  "address",
  "id",
  "sentAt",
  "type",
  "bodyEncoding",
  "bodyTruncated",
  "body",
] as const;

/** A line for each message, after the cells that say where it was seen. */
export function messagesToCsv(headings: string[], rows: [cells: unknown[], message: Message][]): string {
  return toCsv([
    [...headings, ...FIELDS, "properties"],
    ...rows.map(([cells, message]) => [
      ...cells,
      ...FIELDS.map((field) => message[field]),
      JSON.stringify(message.properties),
    ]),
  ]);
}
