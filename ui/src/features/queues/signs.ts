/** What a row's own figures say of it. Nothing is claimed on figures that are stale or unknown. */
import type { QueueCell, QueueRow } from "@/api/schema.gen";

/** The counters are read a moment apart, so a queue that keeps up still shows a small difference. */
const STEADY_WITHIN = 0.05;

export function lacksConsumer(queue: QueueRow): boolean {
  return !queue.stale && queue.messageCount > 0 && queue.consumerCount === 0;
}

/**
 * Messages gained a second: 0 when steady, null when unknown. During an outage it is that of the nodes
 * that still answer, since that is when it matters most; but their being steady says nothing of the queue.
 */
export function netRate(queue: QueueRow): number | null {
  const sources = queue.stale ? queue.nodes.filter((cell) => cell.counted && !cell.stale) : [queue];
  let [incoming, outgoing] = [0, 0];
  for (const { inRate, outRate } of sources) {
    if (inRate == null || outRate == null) return null;
    incoming += inRate;
    outgoing += outRate;
  }
  if (sources.length === 0) return null;
  const net = incoming - outgoing;
  const isNoise = Math.abs(net) <= STEADY_WITHIN * Math.max(incoming, outgoing);
  // One message in the hands of each consumer is work in progress, not a backlog.
  const isInHand = net > 0 && queue.messageCount <= Math.min(queue.deliveringCount, queue.consumerCount);
  if (!isNoise && !isInHand) return net;
  return queue.stale ? null : 0;
}

/** A node's counted cell, and then the other side of a split brain unless that says the same. */
export function differingSides(queue: QueueRow, nodeId: string): QueueCell[] {
  const sides = queue.nodes.filter((cell) => cell.node === nodeId);
  const counted = sides.find((cell) => cell.counted);
  const others = sides.filter((cell) => cell.messageCount !== counted?.messageCount);
  return counted ? [counted, ...others] : others;
}
