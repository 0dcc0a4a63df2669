import { Button } from "@mantine/core";
import { ListChecks } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { ActionMenu } from "@/components/ActionMenu";
import { useMay } from "@/features/permissions/usePermissions";
import { parseRowId } from "@/features/queues/queueView";
import {
  isDestructive,
  MANY_QUEUES_ACTIONS,
  type ManyQueuesAction,
  permissionFor,
  QUEUE_ACTIONS,
} from "./actions";

const ManyQueuesDialog = lazy(async () => ({
  default: (await import("./ManyQueuesDialog")).ManyQueuesDialog,
}));

/** `ticked` are row ids. */
export function TickedQueueActions({ ticked }: { ticked: string[] }): ReactNode {
  const may = useMay();
  const [pending, setPending] = useState<ManyQueuesAction>();
  const queues = [...new Set(ticked.flatMap((id) => parseRowId(id)?.name ?? []))];
  const actions = MANY_QUEUES_ACTIONS.filter((action) => may(permissionFor(action))).map((action) => ({
    ...QUEUE_ACTIONS[action],
    destructive: isDestructive(action),
    run: () => setPending(action),
  }));
  return (
    <>
      {queues.length > 0 && (
        <ActionMenu actions={actions}>
          <Button leftSection={<ListChecks size={14} />}>Manage {queues.length}</Button>
        </ActionMenu>
      )}
      <Suspense>
        {pending && (
          <ManyQueuesDialog action={pending} queues={queues} onClose={() => setPending(undefined)} />
        )}
      </Suspense>
    </>
  );
}
