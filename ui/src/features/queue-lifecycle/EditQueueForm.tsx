import { Button, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { BrokerChange } from "@/api/brokerChange";
import { updateQueue } from "@/api/queueChanges";
import { keyOf, liveQueueQuery } from "@/api/queues";
import type { LiveQueueNode, QueueRow } from "@/api/schema.gen";
import { DialogActions } from "@/components/DialogActions";
import { Form } from "@/components/Form";
import { Loaded } from "@/components/Loaded";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { NodeSelect } from "@/features/cluster/NodeSelect";
import { type NodeTarget, readingsAt } from "@/features/cluster/nodeTargets";
import { hasValue } from "@/features/connection/connectionDraft";
import { OptionFields } from "./OptionFields";
import { changedOptions, type OptionsDraft, sharedOptions } from "./optionsDraft";

interface EditQueueFormProps {
  queue: QueueRow;
  targets: NodeTarget[];
  onSubmit(change: BrokerChange): void;
  onCancel(): void;
}

function Caveats({ answers }: { answers: LiveQueueNode[] }): ReactNode {
  return (
    <>
      {answers.map(
        ({ fault, node, nodeName }) =>
          fault && (
            <Notice key={node} tone="warning" title={`The options on ${nodeName} could not be read`}>
              {fault.detail}
            </Notice>
          ),
      )}
      {answers.every(({ fault, queue }) => !fault && !queue) && (
        <Notice tone="info" title="The queue is no longer there." />
      )}
      {answers.some(({ queue }) => queue?.configurationManaged) && (
        <Notice tone="info" title="This queue is declared in broker.xml">
          Make the change there too, or the broker may undo it when it next loads that file.
        </Notice>
      )}
    </>
  );
}

/** Starts from the options that the brokers give now, and sends only those that are changed. */
export function EditQueueForm({ queue, targets, onSubmit, onCancel }: EditQueueFormProps): ReactNode {
  const clusterId = useCluster().id;
  const live = useQuery(liveQueueQuery(clusterId, keyOf(queue)));
  const [target, setTarget] = useState<NodeTarget>();
  const [edits, setEdits] = useState<OptionsDraft>({});
  const answers = readingsAt(target, live.data?.nodes ?? []);
  const held = answers.flatMap((answer) => answer.queue ?? []);
  const current = sharedOptions(held);
  const options = changedOptions(edits, current);
  return (
    <Loaded query={live} subject="the queue's options">
      {() => (
        <Form
          onSubmit={() => onSubmit(updateQueue(clusterId, { queue: queue.name, node: target?.id, options }))}
        >
          <Stack>
            <NodeSelect targets={targets} value={target} onChange={setTarget} />
            <Caveats answers={answers} />
            {held.length > 0 && (
              <OptionFields current={current} edits={edits} blankLimit="No limit" onChange={setEdits} />
            )}
            <DialogActions>
              <Button onClick={onCancel}>Cancel</Button>
              <Button type="submit" variant="filled" disabled={held.length === 0 || !hasValue(options)}>
                Preview
              </Button>
            </DialogActions>
          </Stack>
        </Form>
      )}
    </Loaded>
  );
}
