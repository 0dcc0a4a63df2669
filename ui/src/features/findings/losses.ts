import type { LossEntry, LossKind } from "@/api/schema.gen";

export const LOSS_CAUSES: Record<LossKind, string> = {
  unrouted: "Unrouted",
  expired: "Expired",
  killed: "Given up on",
  restart: "Lost in a restart",
};

/** A restart that empties many queues has one entry for the remainder. */
export const lostFrom = ({ queue, address }: LossEntry): string => queue ?? address ?? "Other queues";

const HEADER = ["from", "to", "kind", "node", "address", "queue", "count", "estimated", "summary", "fix"];

export function lossRows(losses: LossEntry[]): unknown[][] {
  return [
    HEADER,
    ...losses.map(({ from, to, kind, nodeName, address, queue, count, estimated, summary, remedy }) => [
      from,
      to,
      kind,
      nodeName,
      address,
      queue,
      count,
      estimated,
      summary,
      remedy.text,
    ]),
  ];
}
