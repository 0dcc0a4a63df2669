import type { SearchCoverage, SearchResult } from "@/api/schema.gen";
import type { Look } from "@/components/Status";

export interface SearchRun {
  phase: "running" | "done" | "stopped" | "failed";
  result?: SearchResult;
  error?: Error;
}

/** Only a search that ran to its end, and missed nothing, may say that a message is not there. */
export const isComplete = ({ phase, result }: SearchRun): boolean =>
  phase === "done" && result?.coverage.complete === true;

export function verdictOf(run: SearchRun): Look {
  if (run.phase === "running") return { label: "Searching", tone: "unknown" };
  if (run.phase === "stopped") return { label: "Stopped, so not complete", tone: "warning" };
  if (run.phase === "failed") return { label: "Cut off, so not complete", tone: "critical" };
  return isComplete(run) ? { label: "Complete", tone: "ok" } : { label: "Not complete", tone: "warning" };
}

/** The share of the queues that has been reached, once it is known how many there are. */
export function progressOf(coverage: SearchCoverage | undefined): number | undefined {
  const reached = coverage?.queues?.length ?? 0;
  const total = reached + (coverage?.unsearchedQueueCount ?? 0);
  return total > 0 ? reached / total : undefined;
}
