import { type ReactNode, useState } from "react";
import { type MessageScope, streamExport } from "@/api/messages";
import { ExportDialog, type ExportJob } from "@/components/export/ExportDialog";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { countOf } from "@/format/numbers";
import { collectExport } from "./collectExport";

export function MessageExport({ scope, onClose }: { scope: MessageScope; onClose(): void }): ReactNode {
  const clusterId = useCluster().id;
  const [previews, setPreviews] = useState(0);

  async function produce({ signal, onProgress }: ExportJob): Promise<Blob> {
    const stream = await streamExport(clusterId, scope, signal);
    return collectExport(stream ?? new Blob().stream(), (progress) => {
      onProgress(progress.messages);
      setPreviews(progress.previews);
    });
  }

  return (
    <ExportDialog
      title="Export to JSON Lines"
      fileName={`${scope.queue.slice(0, 100)}.jsonl`}
      noun="message"
      produce={produce}
      onClose={onClose}
    >
      <p>
        {scope.filter ? "The ready messages that match" : "Ready messages"} are copied, and stay on the queue.
        Those in flight or scheduled are left out.
      </p>
      {previews > 0 && (
        <Notice tone="warning" title={`${countOf(previews, "message")} could not be read whole`}>
          <p>The file marks each one, and an import refuses it. Do not rely on this file as a backup.</p>
        </Notice>
      )}
    </ExportDialog>
  );
}
