import { Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { resendCaptured } from "@/api/captures";
import type { CapturedMessage } from "@/api/schema.gen";
import { Form, FormActions } from "@/components/Form";
import { BrokerChangeDialog, type ChangeEvents } from "@/features/changes/BrokerChangeDialog";
import { QueueField } from "@/features/changes/QueueField";
import { useCluster } from "@/features/cluster/clusterContext";
import { countOf } from "@/format/numbers";

interface ResendDialogProps extends ChangeEvents {
  captureId: string;
  messages: CapturedMessage[];
}

export function ResendDialog({ captureId, messages, ...events }: ResendDialogProps): ReactNode {
  const { id } = useCluster();
  // An address's queue usually has its name. Messages of several addresses have no obvious target.
  const [address, ...others] = new Set(messages.map(({ message }) => message.address));
  const [queue, setQueue] = useState(others.length === 0 ? (address ?? "") : "");
  const ids = messages.map((message) => message.id);
  return (
    <BrokerChangeDialog
      title={`Resend ${countOf(ids.length, "message")}`}
      subject={queue}
      confirmLabel="Resend"
      {...events}
      form={(review) => (
        <Form onSubmit={() => review(resendCaptured({ id, captureId }, { ids, queue }))}>
          <Stack>
            <QueueField
              clusterId={id}
              label="To queue"
              description="Each goes as a new message with the same body and properties, and no expiry. The original may have been processed already."
              takesFocus
              value={queue}
              onChange={setQueue}
            />
            <FormActions submitLabel="Preview" onCancel={() => events.onClose()} />
          </Stack>
        </Form>
      )}
    />
  );
}
