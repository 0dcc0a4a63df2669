import type { ReactNode } from "react";
import type { ChangeOutcome, TrashEntry } from "@/api/schema.gen";
import { emptyTrash, restoreTrash } from "@/api/trash";
import { BrokerChangeDialog } from "@/features/changes/BrokerChangeDialog";
import { MoveTargetForm } from "@/features/changes/MoveTargetForm";
import { useCluster } from "@/features/cluster/clusterContext";
import { describeQueues } from "@/features/runs/wording";
import { countOf } from "@/format/numbers";

export interface TrashRequest {
  entry: TrashEntry;
  action: "restore" | "restoreElsewhere" | "empty";
  /** Left out, all of the entry. */
  picked?: { node: string; ids: string[] };
}

type TrashDialogProps = TrashRequest & { onClose(outcome?: ChangeOutcome): void };

export function TrashDialog({ entry, action, picked, onClose }: TrashDialogProps): ReactNode {
  const clusterId = useCluster().id;
  const subject = describeQueues(entry.queues);
  if (action === "empty") {
    return (
      <BrokerChangeDialog
        title={`Empty the trash of ${subject}`}
        subject={subject}
        confirmLabel="Delete permanently"
        destructive
        change={emptyTrash(clusterId, entry.id)}
        onClose={onClose}
      />
    );
  }
  const title = `Restore ${picked ? countOf(picked.ids.length, "message") : "the messages"} of ${subject}`;
  const dialog = { title, subject, confirmLabel: "Restore", onClose };
  const restoreTo = (target?: string) => restoreTrash(clusterId, entry.id, { ...picked, target });
  if (action === "restore") return <BrokerChangeDialog {...dialog} change={restoreTo()} />;
  return (
    <BrokerChangeDialog
      {...dialog}
      form={(review) => (
        <MoveTargetForm
          clusterId={clusterId}
          label="Restore to"
          onSubmit={(target) => review(restoreTo(target))}
          onCancel={() => onClose()}
        />
      )}
    />
  );
}
