import { type ReactNode, useState } from "react";
import { startRun } from "@/api/runs";
import { BrokerChangeDialog } from "@/features/changes/BrokerChangeDialog";
import { useDisposal } from "@/features/changes/manners";
import { useCluster } from "@/features/cluster/clusterContext";
import { describeQueues } from "@/features/runs/wording";
import { type ManyQueuesAction, QUEUE_ACTIONS } from "./actions";

interface ManyQueuesDialogProps {
  action: ManyQueuesAction;
  /** Read once, so that the selection cannot change under its preview. */
  queues: string[];
  onClose(): void;
}

/** Pauses, resumes or purges the ticked queues as one run. */
export function ManyQueuesDialog({ action, onClose, ...props }: ManyQueuesDialogProps): ReactNode {
  const clusterId = useCluster().id;
  const [queues] = useState(props.queues);
  const { verb } = QUEUE_ACTIONS[action];
  const disposal = useDisposal(verb, startRun(clusterId, { kind: "park", queues }));
  const subject = describeQueues(queues);
  return (
    <BrokerChangeDialog
      title={`${verb} ${subject}`}
      subject={subject}
      confirmLabel={verb}
      destructive={action === "purge"}
      // The server's summary names only a few, and a ticked row may be out of sight.
      filter={queues.length > 1 ? queues.join(", ") : undefined}
      change={startRun(clusterId, { kind: action, queues })}
      onClose={onClose}
      {...(action === "purge" && disposal)}
    />
  );
}
