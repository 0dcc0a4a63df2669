import type { ReactNode } from "react";
import { Tag } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { useNoticeableRuns } from "./useNoticeableRuns";
import { useRefreshAfterRuns } from "./useRefreshAfterRuns";

/** On the Runs tab, and so on every screen of a cluster. */
export function RunCount(): ReactNode {
  useRefreshAfterRuns(useCluster().id);
  const runs = useNoticeableRuns();
  const halted = runs.filter(({ endedAt }) => endedAt).length;
  const open = runs.length - halted;
  const isStuck = runs.some(({ state }) => state === "waiting");
  return (
    <>
      {open > 0 && (
        <>
          {" "}
          <Tag tone={isStuck ? "warning" : "info"}>{open} open</Tag>
        </>
      )}
      {halted > 0 && (
        <>
          {" "}
          <Tag tone="warning">{halted} halted</Tag>
        </>
      )}
    </>
  );
}
