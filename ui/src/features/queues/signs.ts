/** What a row's own figures say of it. Nothing is claimed on figures that are stale or unknown. */
import type { QueueRow } from "@/api/schema.gen";

/** The counters are read a moment apart, so a queue that keeps up still shows a small difference. */
const STEADY_WITHIN = 0.05;

export function lacksConsumer(queue: QueueRow): boolean {
  return !queue.stale && queue.messageCount > 0 && queue.consumerCount === 0;
}

/**
 * Messages gained a second: 0 when steady, null when unknown. During an outage it is that of the nodes
 * that still answer, since that is when it matters most.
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
  return isNoise || (net > 0 && queue.messageCount <= Math.min(queue.deliveringCount, queue.consumerCount))
    ? 0
    : net;
}
