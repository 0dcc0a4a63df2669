import { Checkbox, Stack } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";
import type { BrokerChange } from "@/api/brokerChange";
import { changeMessages } from "@/api/messageChanges";
import { deleteQueue, switchDelivery } from "@/api/queueChanges";
import { startRun } from "@/api/runs";
import type { ChangeOutcome } from "@/api/schema.gen";
import { Form, FormActions } from "@/components/Form";
import { BrokerChangeDialog } from "@/features/changes/BrokerChangeDialog";
import { useDisposal } from "@/features/changes/manners";
import { useCluster } from "@/features/cluster/clusterContext";
import { type NodeTarget, readingsAt } from "@/features/cluster/nodeTargets";
import { useNodeTargets } from "@/features/cluster/useNodeTargets";
import { countOf } from "@/format/numbers";
import { isDestructive, QUEUE_ACTIONS } from "./actions";
import { EditQueueForm } from "./EditQueueForm";
import { NodeChoice } from "./NodeChoice";
import type { PendingAction } from "./pendingAction";
import { useConsumerCount } from "./useConsumerCount";

export function QueueActionDialog({
  action,
  queue,
  onClose,
}: PendingAction & { onClose(): void }): ReactNode {
  const clusterId = useCluster().id;
  const navigate = useNavigate();
  const targets = useNodeTargets().filter((each) => readingsAt(each, queue.nodes).length > 0);
  const [target, setTarget] = useState<NodeTarget>();
  const [disconnect, setDisconnect] = useState(false);
  const consumers = useConsumerCount(queue, target);
  const { verb } = QUEUE_ACTIONS[action];
  const request = { queue: queue.name, node: target?.id };
  const disposal = useDisposal(verb, startRun(clusterId, { ...request, kind: "park" }));

  async function close(outcome?: ChangeOutcome): Promise<void> {
    const isGone = action === "delete" && outcome === "succeeded" && !target;
    if (isGone) await navigate({ to: "/clusters/$clusterId/queues", params: { clusterId }, replace: true });
    onClose();
  }

  const dialog = {
    title: `${verb} ${queue.name}`,
    subject: queue.name,
    confirmLabel: action === "edit" ? "Save" : verb,
    destructive: isDestructive(action),
    discards: action === "edit",
    onClose: close,
    ...(action === "purge" && disposal),
  };
  if (action === "edit") {
    return (
      <BrokerChangeDialog
        {...dialog}
        form={(review) => (
          <EditQueueForm queue={queue} targets={targets} onSubmit={review} onCancel={onClose} />
        )}
      />
    );
  }

  const change: BrokerChange =
    action === "purge"
      ? changeMessages(clusterId, action, request)
      : action === "delete"
        ? deleteQueue(clusterId, { ...request, disconnectConsumers: disconnect && consumers > 0 })
        : switchDelivery(clusterId, action, request);
  // A delete always has its form, since consumers may turn up that it has to ask about.
  if (queue.nodes.length < 2 && action !== "delete")
    return <BrokerChangeDialog {...dialog} change={change} />;
  return (
    <BrokerChangeDialog
      {...dialog}
      form={(review) => (
        <Form onSubmit={() => review(change)}>
          <Stack>
            <NodeChoice queue={queue} targets={targets} value={target} onChange={setTarget} />
            {action === "delete" && consumers > 0 && (
              <Checkbox
                label={`Disconnect its ${countOf(consumers, "consumer")}`}
                description="Otherwise it is not deleted from a node where it has any. A client may create it again when it reconnects."
                checked={disconnect}
                onChange={({ target }) => setDisconnect(target.checked)}
              />
            )}
            <FormActions submitLabel="Preview" onCancel={onClose} />
          </Stack>
        </Form>
      )}
    />
  );
}
