import type { DeadLetterQueue } from "@/api/schema.gen";
import { countOf } from "@/format/numbers";
import { type RawSearch, readText } from "@/routes/searchParams";

/** What the dead-letter screen shows, all of which is in the URL. */
export interface DeadLetterView {
  q?: string;
  /** The one queue that is scanned deeper. */
  queue?: string;
}

export function readDeadLetterView(search: RawSearch): DeadLetterView {
  return { q: readText(search.q), queue: readText(search.queue) };
}

export function ungroupedCount({ messageCount, groupedCount }: DeadLetterQueue): number {
  // The depth and the scan are of different moments.
  return Math.max(0, messageCount - groupedCount);
}

/** The server cannot tell which of the causes holds, so the words name them all. */
export function describeUngrouped(queue: DeadLetterQueue): string {
  const causes = "in flight, scheduled, or beyond what was scanned";
  if (queue.groupedCount === 0) return `None of these messages is grouped: they are ${causes}.`;
  const rest = ungroupedCount(queue);
  return `The groups leave out ${countOf(rest, "message")}: ${causes}. A group may be larger than shown, and its preview counts it afresh.`;
}

export interface Match {
  queue: DeadLetterQueue;
  groups: DeadLetterQueue["groups"];
}

/** A queue that matches keeps all its groups. One that was not scanned in full may hide a match, so it stays. */
export function search(queues: DeadLetterQueue[], typed = ""): Match[] {
  const text = typed.trim().toLowerCase();
  const holds = (...names: string[]): boolean => names.some((name) => name.toLowerCase().includes(text));
  return queues.flatMap((queue) => {
    if (holds(queue.name, queue.address)) return { queue, groups: queue.groups };
    const groups = queue.groups.filter(
      ({ origin, returnsTo = [] }) => origin && holds(origin.queue, origin.address, ...returnsTo),
    );
    return groups.length > 0 || ungroupedCount(queue) > 0 ? { queue, groups } : [];
  });
}
