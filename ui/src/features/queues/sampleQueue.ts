/** Rows for unit tests. */
import type { QueueCell, QueueRow } from "@/api/schema.gen";

const QUIET = {
  messageCount: 0,
  deliveringCount: 0,
  scheduledCount: 0,
  consumerCount: 1,
  inRate: 0,
  outRate: 0,
  durable: true,
  paused: false,
  temporary: false,
  internal: false,
  stale: false,
};

export function sampleCell(node: string, fields: Partial<QueueCell> = {}): QueueCell {
  const counters = { messagesAdded: 0, messagesAcknowledged: 0, messagesExpired: 0, messagesKilled: 0 };
  const source = { node, nodeName: node, brokerName: node, counted: true, asOf: new Date(0).toISOString() };
  return { ...QUIET, ...counters, ...source, ...fields };
}

export function sampleQueue(fields: Partial<QueueRow> = {}): QueueRow {
  const key = { name: "orders", address: "orders", routingType: "ANYCAST" } as const;
  return { ...QUIET, ...key, staleMessageCount: 0, nodesPresent: 1, nodesTotal: 1, nodes: [], ...fields };
}
