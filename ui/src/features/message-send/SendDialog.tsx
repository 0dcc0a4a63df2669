import { Anchor, Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { sendMessage } from "@/api/messageChanges";
import type { Message } from "@/api/schema.gen";
import { Form, FormActions } from "@/components/Form";
import { Notice } from "@/components/Notice";
import { BrokerChangeDialog } from "@/features/changes/BrokerChangeDialog";
import { QueueField } from "@/features/changes/QueueField";
import { useCluster } from "@/features/cluster/clusterContext";
import { NodePicker } from "@/features/messages/NodePicker";
import { originOf } from "@/features/messages/originOf";
import { BodyField } from "./BodyField";
import { DeliveryFields } from "./DeliveryFields";
import { ANY_NODE, type Destination } from "./destination";
import { BLANK_DRAFT, draftOf, type MessageDraft, newMessageOf } from "./messageDraft";
import { PropertyFields } from "./PropertyFields";
import classes from "./Send.module.css";

interface SendDialogProps extends Destination {
  /** A whole message to start from. */
  original?: Message;
  onClose(): void;
}

export function SendDialog({ original, onClose, ...destination }: SendDialogProps): ReactNode {
  const clusterId = useCluster().id;
  const origin = original && originOf(original)?.queue;
  // A corrected dead letter belongs where the original failed, not beside it.
  const [queue, setQueue] = useState(origin ?? destination.queue);
  const [node, setNode] = useState(destination.node);
  const [draft, setDraft] = useState(() => (original ? draftOf(original) : BLANK_DRAFT));
  const edit = (change: Partial<MessageDraft>): void => setDraft((old) => ({ ...old, ...change }));
  const other = queue === origin ? destination.queue : origin;
  const toOther = other && other !== queue && (
    <Anchor
      component="button"
      type="button"
      inherit
      c="inherit"
      ta="left"
      underline="always"
      onClick={() => setQueue(other)}
    >
      {other === origin ? `Send it to its original queue, ${other}` : `Send it to ${other} instead`}
    </Anchor>
  );

  return (
    <BrokerChangeDialog
      title={original ? "Edit and resend" : "Send a message"}
      subject={queue}
      confirmLabel="Send"
      formWidth={680}
      onClose={onClose}
      form={(review) => (
        <Form onSubmit={() => review(sendMessage(clusterId, { queue, node, message: newMessageOf(draft) }))}>
          <Stack gap={14}>
            {original && (
              <Notice tone="info" title="This sends a new message, with a new id and time">
                <p>
                  Message {original.id} stays on {destination.queue} until you delete it.
                </p>
              </Notice>
            )}
            <div className={classes.destination}>
              <QueueField
                clusterId={clusterId}
                label="Queue"
                description={toOther}
                value={queue}
                onChange={setQueue}
              />
              <NodePicker label="Node" unset={ANY_NODE} value={node} onChange={setNode} />
            </div>
            <BodyField draft={draft} onChange={edit} />
            <PropertyFields properties={draft.properties} onChange={(properties) => edit({ properties })} />
            <DeliveryFields draft={draft} onChange={edit} />
            <FormActions submitLabel="Preview" onCancel={onClose} />
          </Stack>
        </Form>
      )}
    />
  );
}
