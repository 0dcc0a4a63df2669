import type { Coverage, QueueRow } from "@/api/schema.gen";
import type { Tone } from "@/components/Status";
import { staleCause } from "@/features/queues/staleCause";

export interface Observation {
  tone: Tone;
  text: string;
}

const names = new Intl.ListFormat("en");

/** Why a queue's figures cannot be taken at face value. What is wrong with the queue is for its findings to say. */
export function observe(queue: QueueRow, coverage: Coverage): Observation | undefined {
  const warn = (text: string): Observation => ({ tone: "warning", text });
  const nodesWhere = (test: (cell: QueueRow["nodes"][number]) => boolean): string =>
    names.format(new Set(queue.nodes.filter(test).map((cell) => cell.nodeName)));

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
  return undefined;
}
