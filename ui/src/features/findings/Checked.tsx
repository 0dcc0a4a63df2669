import type { ReactNode } from "react";
import type { Findings } from "@/api/findings";
import { Ago } from "@/components/Ago";
import grid from "@/components/grid/GridScreen.module.css";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { CoverageLine } from "@/features/queues/CoverageLine";
import classes from "./Findings.module.css";

export function Unchecked({ gaps }: { gaps: string[] }): ReactNode {
  if (gaps.length === 0) return null;
  return (
    <Notice tone="unknown" title="Not everything was checked">
      {gaps.map((gap) => (
        <p key={gap}>{gap}</p>
      ))}
    </Notice>
  );
}

/** The age of what the findings rest on. */
export function Checked({ coverage, diagnosis }: Findings): ReactNode {
  const times = diagnosis?.nodes.flatMap((node) => node.takenAt ?? []) ?? [];
  const [oldest] = times.sort((a, b) => Date.parse(a) - Date.parse(b));
  return (
    <div className={grid.footer}>
      <CoverageLine clusterId={useCluster().id} coverage={coverage} />
      {oldest && (
        <span className={classes.wideOnly}>
          Evidence read <Ago time={oldest} />
        </span>
      )}
    </div>
  );
}
