import { Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Form, FormActions } from "@/components/Form";
import { QueueField } from "./QueueField";

interface MoveTargetFormProps {
  clusterId: string;
  source?: string;
  label?: string;
  onSubmit(target: string): void;
  onCancel(): void;
}

export function MoveTargetForm({
  clusterId,
  source,
  label = "Move to",
  onSubmit,
  onCancel,
}: MoveTargetFormProps): ReactNode {
  const [target, setTarget] = useState("");
  return (
    <Form onSubmit={() => onSubmit(target)}>
      <Stack>
        <QueueField
          clusterId={clusterId}
          label={label}
          description="Each message stays on its node, so the queue must exist there."
          except={source}
          takesFocus
          value={target}
          onChange={setTarget}
        />
        <FormActions submitLabel="Preview" onCancel={onCancel} />
      </Stack>
    </Form>
  );
}
