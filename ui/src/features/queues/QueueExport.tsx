import { type ReactNode, useState } from "react";
import type { Coverage } from "@/api/schema.gen";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import { Notice } from "@/components/Notice";
import { formatCount } from "@/format/numbers";
import { collectMatches, collectTicked } from "./collectQueues";
import { criteriaOf, parseRowId, type QueueView } from "./queueView";

interface QueueExportProps {
  cluster: { id: string; name: string };
  view: QueueView;
  matches: number;
  coverage: Coverage;
  onClose(): void;
}

/** Exports the ticked rows, or with none ticked every match. */
export function QueueExport({ cluster, view, matches, coverage, onClose }: QueueExportProps): ReactNode {
  const [expected] = useState(view.tick?.length ?? matches);

  async function produce(progress: ExportJob): Promise<string> {
    const job = { clusterId: cluster.id, ...progress };
    const ticked = view.tick?.flatMap((id) => parseRowId(id) ?? []);
    const queues = await (ticked ? collectTicked(ticked, job) : collectMatches(criteriaOf(view), job));
    const { queuesToCsv } = await import("./csv");
    return queuesToCsv(queues, coverage);
  }

  return (
    <ExportDialog
      fileName={`${cluster.name}-queues.csv`}
      noun="queue"
      expected={expected}
      produce={produce}
      shortfall={view.tick && ((missing) => `${formatCount(missing)} of those ticked no longer exist.`)}
      onClose={onClose}
    >
      {!coverage.complete && (
        <Notice tone="warning" title="Not every node answered, so the figures are partial." />
      )}
    </ExportDialog>
  );
}
