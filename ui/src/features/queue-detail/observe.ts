import type { Coverage, QueueRow } from "@/api/schema.gen";
import type { Tone } from "@/components/Status";
import { lacksConsumer, netRate } from "@/features/queues/signs";
import { staleCause } from "@/features/queues/staleCause";
import { countOf, formatRate } from "@/format/numbers";
import { formatDuration } from "@/format/time";

export interface Observation {
  tone: Tone;
  text: string;
}

const names = new Intl.ListFormat("en");

/** The one thing in a queue's figures that most needs saying, if there is one. */
export function observe(queue: QueueRow, coverage: Coverage): Observation | undefined {
  const warn = (text: string): Observation => ({ tone: "warning", text });
  const nodesWhere = (test: (cell: QueueRow["nodes"][number]) => boolean): string =>
    names.format(new Set(queue.nodes.filter(test).map((cell) => cell.nodeName)));
  const net = netRate(queue) ?? 0;
  const growth = net > 0 ? `, and it grows by ${formatRate(net)} a second` : "";

  const split = nodesWhere((cell) => !cell.counted);
  if (split) {
    return {
      tone: "critical",
      text: `Two brokers serve ${split}, each with its own copy. Totals count the deeper.`,
    };
  }
  // The notice of a stale node says the same, and why.
  if (queue.stale && staleCause(coverage)) return undefined;
  if (queue.stale)
    return warn(`The figures from ${nodesWhere((cell) => cell.stale)} are the last that were read.`);
  if (queue.paused) return warn(`The queue is paused on ${nodesWhere((cell) => cell.paused)}${growth}.`);
  if (lacksConsumer(queue)) return warn(`The queue has no consumer${growth}.`);
  const unattended = nodesWhere(
    (cell) => cell.messageCount > cell.scheduledCount && cell.consumerCount === 0,
  );
  if (unattended) return warn(`Messages wait on ${unattended}, where the queue has no consumer.`);
  if (net > 0) {
    return warn(
      `Messages arrive faster than ${countOf(queue.consumerCount, "consumer")} can take them: the queue grows by ${formatRate(net)} a second.`,
    );
  }
  if (net < 0 && queue.messageCount > 0) {
    const left = formatDuration((1000 * queue.messageCount) / -net);
    return {
      tone: "ok",
      text: `Draining by ${formatRate(-net)} a second: empty in about ${left} at this rate.`,
    };
  }
  return undefined;
}
