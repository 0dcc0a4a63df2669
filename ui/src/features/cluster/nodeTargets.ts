import type { BrokerStatus, Node } from "@/api/schema.gen";

/** One place that a change can be aimed at. */
export interface NodeTarget {
  /** What a request's `node` takes. */
  id: string;
  label: string;
  nodeId: string;
  /** Set for one side of a split brain. */
  brokerName?: string;
}

type NodeFacts = Pick<Node, "id" | "name"> & {
  brokers: Pick<BrokerStatus, "id" | "name" | "state" | "duplicateOf">[];
};

/** Each node, or in a split brain each of its sides, since a change must then name one. */
export function nodeTargets(nodes: NodeFacts[]): NodeTarget[] {
  return nodes.flatMap(({ id: nodeId, name, brokers }) => {
    const sides = brokers.filter(({ state, duplicateOf }) => state === "active" && !duplicateOf);
    if (sides.length < 2) return { id: nodeId, label: name, nodeId };
    return sides.map(({ id, name: brokerName }) => ({
      id,
      label: `${name}, on broker ${brokerName}`,
      nodeId,
      brokerName,
    }));
  });
}

/** The readings that a change would reach. With no target, that is all of them. */
export function readingsAt<Reading extends { node: string; brokerName?: string | null }>(
  target: NodeTarget | undefined,
  readings: Reading[],
): Reading[] {
  if (!target) return readings;
  return readings.filter(
    ({ node, brokerName }) =>
      node === target.id || (node === target.nodeId && brokerName === target.brokerName),
  );
}
