import type { Run } from "@/api/schema.gen";

/** A halted run stays halted for good, so it has to stop asking for attention by itself. */
const HALT_NOTICED_MS = 3_600_000;

const isRepeatOf = (later: Run, run: Run): boolean =>
  later.createdAt > run.createdAt &&
  later.queues.join() === run.queues.join() &&
  (!later.filter || later.filter === run.filter);

/** Those that are open, and those that halted lately and whose messages nobody has taken up since. */
export function noticeable(runs: Run[], now: number): Run[] {
  return runs.filter((run) => {
    if (!run.endedAt) return true;
    const isRecent = now - Date.parse(run.endedAt) < HALT_NOTICED_MS;
    return run.state === "halted" && isRecent && !runs.some((later) => isRepeatOf(later, run));
  });
}
