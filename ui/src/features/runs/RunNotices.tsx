import type { ReactNode } from "react";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { LinkButton } from "@/features/shell/LinkButton";
import { runLocation } from "./runView";
import { useNoticeableRuns } from "./useNoticeableRuns";
import { lookOf, runTitle } from "./wording";

/** The open and halted runs on these queues. */
export function RunNotices({ queues }: { queues: string[] }): ReactNode {
  const clusterId = useCluster().id;
  const runs = useNoticeableRuns().filter((run) => run.queues.some((name) => queues.includes(name)));
  return runs.map((run) => (
    <Notice
      key={run.id}
      tone={lookOf(run).tone}
      title={`${runTitle(run)}: ${lookOf(run).label.toLowerCase()}`}
      action={<LinkButton {...runLocation(clusterId, run.id)}>Open the run</LinkButton>}
    >
      <p>
        {run.summary} {run.halts[0]?.detail}
      </p>
    </Notice>
  ));
}
