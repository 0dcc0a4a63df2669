/** Rows and their coverage, for unit tests. */
import type { Coverage, NodeCoverage, QueueCell, QueueRow } from "@/api/schema.gen";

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

/** The nodes are named n0, n1 and so on. */
export function sampleCoverage(changes: Partial<NodeCoverage>[], unregisteredNodes = 0): Coverage {
  const sound = {
    state: "live",
    splitBrain: "none",
    stale: false,
    readAt: new Date(0).toISOString(),
  } as const;
  const nodes = changes.map((fields, index) => ({ ...sound, id: `n${index}`, name: `n${index}`, ...fields }));
  return { nodes, unregisteredNodes, complete: unregisteredNodes === 0 && !nodes.some((node) => node.stale) };
}
