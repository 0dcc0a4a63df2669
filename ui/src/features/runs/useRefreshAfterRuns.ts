import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { refreshClusters } from "@/api/clusters";
import { refreshMessages } from "@/api/messages";
import { recentRunsQuery } from "@/api/recentRuns";

/** Lists that are read only after a change are read again when a run ends, whether or not its dialog is open. */
export function useRefreshAfterRuns(clusterId: string): void {
  const { data: lastEnd } = useQuery({
    ...recentRunsQuery(clusterId),
    select: (runs) => Math.max(0, ...runs.map(({ endedAt }) => (endedAt ? Date.parse(endedAt) : 0))),
  });
  const seen = useRef(lastEnd);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== lastEnd) {
      void refreshClusters();
      void refreshMessages();
    }
    seen.current = lastEnd;
  }, [lastEnd]);
}
