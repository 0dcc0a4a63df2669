import type { BrokerEvent } from "@/api/schema.gen";
import { toCsv } from "@/components/export/toCsv";

const FIELDS = [
  "id",
  "at",
  "type",
  "node",
  "brokerName",
  "address",
  "queue",
  "name",
  "clientId",
  "user",
  "remoteAddress",
  "connectionId",
  "sessionId",
  "consumer",
] as const satisfies (keyof BrokerEvent)[];

export function eventsToCsv(events: BrokerEvent[]): string {
  const rows = events.map((event) => [
    ...FIELDS.map((field) => event[field]),
    JSON.stringify(event.properties),
  ]);
  return toCsv([[...FIELDS, "properties"], ...rows]);
}
