/** Places a topology: the cluster on the left, and beside it a row for each node, primary first. */

import type { Edge, Node as FlowNode } from "@xyflow/react";
import type { BrokerStatus, Node, Topology, UnregisteredBroker } from "@/api/schema.gen";
import type { Look } from "@/components/Status";
import { nodeLook, REPLICATION } from "@/features/cluster/states";

export type ClusterBox = FlowNode<Record<string, never>, "cluster">;
export type NodeBox = FlowNode<{ node: Node }, "node">;
export type BrokerBox = FlowNode<{ node: Node; broker: BrokerStatus }, "broker">;
export type UnregisteredBox = FlowNode<{ member: UnregisteredBroker }, "unregistered">;
export type Box = ClusterBox | NodeBox | BrokerBox | UnregisteredBox;
export type Wire = Edge<{ look?: Look; broken: boolean }, "wire">;

const CLUSTER = { width: 150, height: 64 };
const CARD = { width: 196, height: 92 };
const CLUSTER_GAP = 56;
const CARD_GAP = 108;
const ROW_GAP = 28;
const PADDING = 12;
const TITLE_HEIGHT = 42;
const ROW_HEIGHT = TITLE_HEIGHT + CARD.height + PADDING;

/** Sizes are given, not measured, so that a refresh redraws nothing that did not change. */
function place(x: number, y: number, size: { width: number; height: number }) {
  return { position: { x, y }, ...size, measured: size };
}

function wire(source: string, target: string, broken: boolean, look?: Look): Wire {
  return { id: `${source} to ${target}`, type: "wire", source, target, data: { look, broken } };
}

export function layOut(topology: Topology): { boxes: Box[]; wires: Wire[] } {
  const boxes: Box[] = [];
  const wires: Wire[] = [];
  const left = CLUSTER.width + CLUSTER_GAP;
  const membersOf = (id: string) => topology.unregistered.filter((member) => member.nodeId === id);
  const widest = Math.max(
    2,
    ...topology.nodes.map((node) => node.brokers.length + membersOf(node.id).length),
  );
  const width = 2 * PADDING + widest * (CARD.width + CARD_GAP) - CARD_GAP;
  const memberId = (member: UnregisteredBroker) => `unregistered ${member.messagingAddress}`;
  let top = 0;

  for (const node of topology.nodes) {
    boxes.push({
      id: node.id,
      type: "node",
      data: { node },
      ...place(left, top, { width, height: ROW_HEIGHT }),
    });
    wires.push(wire("cluster", node.id, node.state !== "live"));
    const cards = [
      ...node.brokers.map((broker) => ({
        id: `broker ${broker.id}`,
        type: "broker" as const,
        data: { node, broker },
      })),
      ...membersOf(node.id).map((member) => ({
        id: memberId(member),
        type: "unregistered" as const,
        data: { member },
      })),
    ];
    const pairing =
      node.splitBrain === "none" ? REPLICATION[node.replication] : { ...nodeLook(node), label: "Split" };
    for (const [index, card] of cards.entries()) {
      const x = PADDING + index * (CARD.width + CARD_GAP);
      boxes.push({ ...card, parentId: node.id, ...place(x, TITLE_HEIGHT, CARD) });
      const previous = cards[index - 1];
      const isAlias = card.type === "broker" && card.data.broker.duplicateOf;
      const look: Look = isAlias ? { label: "Same broker", tone: "idle" } : pairing;
      if (previous) wires.push(wire(previous.id, card.id, !["ok", "idle"].includes(look.tone), look));
    }
    top += ROW_HEIGHT + ROW_GAP;
  }

  for (const member of topology.unregistered) {
    if (topology.nodes.some((node) => node.id === member.nodeId)) continue;
    boxes.push({ id: memberId(member), type: "unregistered", data: { member }, ...place(left, top, CARD) });
    wires.push(wire("cluster", memberId(member), true));
    top += CARD.height + ROW_GAP;
  }

  const middle = (top - ROW_GAP - CLUSTER.height) / 2;
  return {
    boxes: [{ id: "cluster", type: "cluster", data: {}, ...place(0, middle, CLUSTER) }, ...boxes],
    wires,
  };
}
