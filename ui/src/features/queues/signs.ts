/** What a row's own figures say of it. Nothing is claimed on figures that are stale or unknown. */
import type { QueueRow } from "@/api/schema.gen";

type Figures = Pick<QueueRow, "messageCount" | "consumerCount" | "inRate" | "outRate" | "stale">;

/** The counters are read a moment apart, so a queue that keeps up still shows a small difference. */
const STEADY_WITHIN = 0.05;

export function lacksConsumer(queue: Figures): boolean {
  return !queue.stale && queue.messageCount > 0 && queue.consumerCount === 0;
}

/** Messages gained a second: 0 when steady, null when unknown. */
export function netRate({ inRate, outRate, stale, messageCount }: Figures): number | null {
  if (stale || inRate == null || outRate == null) return null;
  const net = inRate - outRate;
  const isNoise = Math.abs(net) <= STEADY_WITHIN * Math.max(inRate, outRate);
  return isNoise || (net > 0 && messageCount === 0) ? 0 : net;
}
