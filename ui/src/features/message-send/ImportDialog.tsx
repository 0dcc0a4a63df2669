import { Input, Stack } from "@mantine/core";
import { type ReactNode, useRef, useState } from "react";
import type { BrokerChange } from "@/api/brokerChange";
import { ApiError } from "@/api/client";
import { importMessages } from "@/api/messageChanges";
import { Form, FormActions } from "@/components/Form";
import { BrokerChangeDialog } from "@/features/changes/BrokerChangeDialog";
import { useCluster } from "@/features/cluster/clusterContext";
import { NodePicker } from "@/features/messages/NodePicker";
import { sizeFault } from "./attachFile";
import { ANY_NODE, type Destination } from "./destination";
import classes from "./Send.module.css";

/** Reads the file once for each preview, so that what is sent is what was previewed. */
function importFile(clusterId: string, target: { queue: string; node?: string }, file: File): BrokerChange {
  return async () => {
    const fault = sizeFault(file);
    if (fault) throw fault;
    const bytes = await file.arrayBuffer().catch(() => {
      const advice = "If it has been edited since it was chosen, go back and choose it again.";
      throw new ApiError({ detail: `${file.name} could not be read.`, advice });
    });
    return importMessages(clusterId, target, new Blob([bytes]))();
  };
}

export function ImportDialog({ queue, onClose, ...start }: Destination & { onClose(): void }): ReactNode {
  const clusterId = useCluster().id;
  const [node, setNode] = useState(start.node);
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <BrokerChangeDialog
      title={`Import into ${queue}`}
      subject={queue}
      confirmLabel="Import"
      onClose={onClose}
      form={(review) => (
        <Form
          onSubmit={() => {
            const file = chooser.current?.files?.[0];
            if (file) review(importFile(clusterId, { queue, node }, file));
          }}
        >
          <Stack>
            <Input.Wrapper
              label="JSON Lines file"
              description={`An export, or lines as short as {"body": "hello"}. The whole file is checked before any of it is sent, and each line becomes a new message.`}
            >
              <Input ref={chooser} type="file" required classNames={{ input: classes.file }} data-autofocus />
            </Input.Wrapper>
            <NodePicker label="Node" unset={ANY_NODE} value={node} onChange={setNode} />
            <FormActions submitLabel="Preview" onCancel={onClose} />
          </Stack>
        </Form>
      )}
    />
  );
}
