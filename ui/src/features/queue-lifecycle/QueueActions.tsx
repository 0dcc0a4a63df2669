import { Button } from "@mantine/core";
import { ChevronDown } from "lucide-react";
import type { ReactNode } from "react";
import type { QueueRow } from "@/api/schema.gen";
import { ActionMenu } from "@/components/ActionMenu";
import { useMay } from "@/features/permissions/usePermissions";
import { actionsFor, isDestructive, permissionFor, QUEUE_ACTIONS } from "./actions";
import { setPendingAction } from "./pendingAction";

export function QueueActions({ queue }: { queue: QueueRow }): ReactNode {
  const may = useMay();
  const actions = actionsFor(queue)
    .filter((action) => may(permissionFor(action)))
    .map((action) => ({
      ...QUEUE_ACTIONS[action],
      destructive: isDestructive(action),
      run: () => setPendingAction({ action, queue }),
    }));
  return (
    <ActionMenu actions={actions}>
      <Button aria-label="Manage queue" rightSection={<ChevronDown size={14} />}>
        Manage
      </Button>
    </ActionMenu>
  );
}
