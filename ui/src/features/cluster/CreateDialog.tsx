import { Stack } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { BrokerChange } from "@/api/brokerChange";
import { Form, FormActions } from "@/components/Form";
import { BrokerChangeDialog, type ChangeEvents } from "@/features/changes/BrokerChangeDialog";
import { NodeSelect } from "./NodeSelect";
import type { NodeTarget } from "./nodeTargets";
import { useNodeTargets } from "./useNodeTargets";

interface CreateDialogProps extends ChangeEvents {
  noun: string;
  name: string;
  changeOn(node: string | undefined): BrokerChange;
  children: ReactNode;
  /** Folded fields, which come after the choice of nodes. */
  extras?: ReactNode;
}

/** The form and preview of something new, on all nodes or on one. */
export function CreateDialog({
  noun,
  name,
  changeOn,
  children,
  extras,
  ...events
}: CreateDialogProps): ReactNode {
  const targets = useNodeTargets();
  const [target, setTarget] = useState<NodeTarget>();
  return (
    <BrokerChangeDialog
      title={`New ${noun}`}
      subject={name}
      confirmLabel={`Create ${noun}`}
      {...events}
      form={(review) => (
        <Form onSubmit={() => review(changeOn(target?.id))}>
          <Stack>
            {children}
            <NodeSelect targets={targets} value={target} onChange={setTarget} />
            {extras}
            <FormActions submitLabel="Preview" onCancel={() => events.onClose()} />
          </Stack>
        </Form>
      )}
    />
  );
}
