import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { nodeHistoryQuery } from "@/api/history";
import type { NodeHistory as History } from "@/api/schema.gen";
import { Loaded } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { ChartGroup } from "./ChartGroup";
import type { Chart, Line, Values } from "./chart";
import { HistorySection } from "./HistorySection";
import { periodOf } from "./historyView";
import { BYTES, PERCENT } from "./units";
import { useHistoryView } from "./useHistoryView";
import { namingTarget } from "./wording";

function chartsOf({ nodes, points }: History, id: string, name: string): Chart[] {
  const series = nodes.find(({ node }) => node === id);
  const linesOf = (used: Values = Array(points).fill(null), limits: Values = []): Line[] => {
    // A broker gives "no limit" as a number that is not positive.
    const max = limits.map((limit) => (limit !== null && limit > 0 ? limit : null));
    const limit: Line[] = max.some(Boolean) ? [{ label: "Limit", look: "limit", max }] : [];
    return [{ label: "Used", look: 0, max: used }, ...limit];
  };
  return [
    {
      title: `Memory on ${name}`,
      unit: BYTES,
      lines: linesOf(series?.memoryUsedBytes, series?.memoryLimitBytes),
    },
    {
      title: `Disk on ${name}`,
      unit: PERCENT,
      lines: linesOf(series?.diskUsedPercent, series?.diskLimitPercent),
    },
  ];
}

/** One node's message memory and disk, against their limits. */
export function NodeHistory({ id, name }: { id: string; name: string }): ReactNode {
  const controls = useHistoryView();
  const query = useQuery(nodeHistoryQuery(useCluster().id, periodOf(controls.view)));
  const { data } = query;
  const shown = useMemo(
    () => ({
      charts: data ? chartsOf(data, id, name) : [],
      markers: data?.markers.filter(({ node }) => !node || node === id).map(namingTarget) ?? [],
    }),
    [data, id, name],
  );
  return (
    <HistorySection controls={controls} label={`History of ${name}`}>
      <Loaded query={query} subject="the history">
        {(history) => <ChartGroup history={history} {...shown} busy={query.isPlaceholderData} />}
      </Loaded>
    </HistorySection>
  );
}
