import { VisuallyHidden } from "@mantine/core";
import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Tag } from "@/components/Status";
import { useCluster } from "@/features/cluster/clusterContext";
import { useNoticeableRuns } from "./useNoticeableRuns";
import { useRefreshAfterRuns } from "./useRefreshAfterRuns";

const MARK = { display: "inline", marginRight: 3, verticalAlign: -1 };

/** On the Runs tab, and so on every screen of a cluster. The tabs have no room for words. */
export function RunCount(): ReactNode {
  useRefreshAfterRuns(useCluster().id);
  const runs = useNoticeableRuns();
  if (runs.length === 0) return null;
  const isStuck = runs.some(({ state }) => state === "halted" || state === "waiting");
  const states = [...new Set(runs.map(({ state }) => state))].join(" or ");
  return (
    <span title={`${runs.length} ${states}`} style={{ position: "relative" }}>
      {" "}
      <Tag tone={isStuck ? "warning" : "info"}>
        {isStuck && <TriangleAlert size={10} strokeWidth={2.5} style={MARK} />}
        {runs.length}
      </Tag>
      <VisuallyHidden> {states}</VisuallyHidden>
    </span>
  );
}
