import { useEffect, useRef, useState } from "react";
import { streamSearch } from "@/api/search";
import { serverNow } from "@/api/serverClock";
import { periodOf } from "@/components/grid/timeRange";
import { readResults } from "./results";
import type { SearchCriteria } from "./searchView";
import { readTerms } from "./terms";
import type { SearchRun } from "./verdict";

export const MOST_HITS = 1000;

function queryOf({ q = "", queues, source, more, ...range }: SearchCriteria) {
  const { from, to, lastMs } = periodOf(range);
  return {
    ...readTerms(q).terms,
    queues,
    source,
    from: lastMs ? new Date(serverNow() - lastMs).toISOString() : from,
    to,
    limit: more && MOST_HITS,
  };
}

/** Runs one search for as long as it is mounted. Leaving closes the stream, which spares the brokers the rest. */
export function useSearchRun(clusterId: string, criteria: SearchCriteria): SearchRun & { stop(): void } {
  const [query] = useState(() => queryOf(criteria));
  const [run, setRun] = useState<SearchRun>({ phase: "running" });
  const running = useRef<AbortController>(undefined);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    running.current = controller;
    streamSearch(clusterId, query, signal)
      .then((stream) =>
        readResults(
          stream,
          (result) => signal.aborted || setRun({ phase: result.done ? "done" : "running", result }),
        ),
      )
      .catch((error: Error) => signal.aborted || setRun((last) => ({ ...last, phase: "failed", error })));
    return () => controller.abort();
  }, [clusterId, query]);
  return {
    ...run,
    stop() {
      running.current?.abort();
      setRun((last) => (last.phase === "running" ? { ...last, phase: "stopped" } : last));
    },
  };
}
