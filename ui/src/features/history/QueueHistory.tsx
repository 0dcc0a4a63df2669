import { Checkbox } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import { queueHistoryQuery } from "@/api/history";
import { Loaded } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { ChartGroup } from "./ChartGroup";
import { HistorySection } from "./HistorySection";
import { periodOf } from "./historyView";
import { queueCharts } from "./queueCharts";
import { useHistoryView } from "./useHistoryView";

export function QueueHistory({ queue }: { queue: string }): ReactNode {
  const controls = useHistoryView();
  const { view, onChange } = controls;
  const split = view.split ?? false;
  const query = useQuery(queueHistoryQuery(useCluster().id, queue, split, periodOf(view)));
  const charts = useMemo(() => (query.data ? queueCharts(query.data) : []), [query.data]);
  return (
    <HistorySection
      controls={controls}
      options={
        <Checkbox
          mr={8}
          label="Split by node"
          checked={split}
          onChange={({ target }) => onChange({ split: target.checked || undefined })}
        />
      }
    >
      <Loaded query={query} subject="the history">
        {(history) => (
          <ChartGroup {...{ history, charts }} markers={history.markers} busy={query.isPlaceholderData} />
        )}
      </Loaded>
    </HistorySection>
  );
}
