import type { ReactNode } from "react";
import { type FlowParams, flowQuery } from "@/api/flow";
import { queryClient } from "@/api/queryClient";
import type { Flow } from "@/api/schema.gen";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { csvRows } from "./csv";
import { LIMITS } from "./flowView";
import { routesOf } from "./routes";
import { SampleGaps } from "./Samples";

interface FlowExportProps {
  params: FlowParams;
  /** As last read. */
  flow: Flow;
  onClose(): void;
}

/** Saves a line for each path through the focus, including those that are not on screen yet. */
export function FlowExport({ params, flow, onClose }: FlowExportProps): ReactNode {
  const cluster = useCluster();

  async function produce({ onProgress }: ExportJob): Promise<string> {
    const all =
      flow.paths.length < flow.pathCount
        ? await queryClient.fetchQuery(flowQuery(cluster.id, { ...params, limit: LIMITS.at(-1) }))
        : flow;
    const { toCsv } = await import("@/components/export/toCsv");
    onProgress(all.paths.length);
    return toCsv(csvRows(routesOf(all)));
  }

  return (
    <ExportDialog
      fileName={`${cluster.name}-flow.csv`}
      noun="path"
      expected={flow.pathCount}
      produce={produce}
      shortfall={() => "Those are the busiest. Focus on an address, queue or client to reach the rest."}
      onClose={onClose}
    >
      <SampleGaps flow={flow} />
    </ExportDialog>
  );
}
