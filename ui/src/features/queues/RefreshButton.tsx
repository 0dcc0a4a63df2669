import { Button, Popover } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Check, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { refreshClusters } from "@/api/clusters";
import { refreshQueues } from "@/api/queues";
import type { QueueKey } from "@/api/schema.gen";
import { ErrorNotice } from "@/components/Failure";

/** The read happens after the reply, and one that finds no change sends no event, so we look once more. */
const SETTLE_MS = 1500;

/** Has the brokers read now: the given queues, or with none, all of them. */
export function RefreshButton({
  clusterId,
  queues = [],
}: {
  clusterId: string;
  queues?: QueueKey[];
}): ReactNode {
  const refresh = useMutation({
    mutationFn: () => refreshQueues(clusterId, queues).apply(),
    onSuccess() {
      setTimeout(() => refreshClusters().then(() => refresh.reset()), SETTLE_MS);
    },
  });
  return (
    <Popover
      opened={refresh.isError}
      onDismiss={refresh.reset}
      position="bottom-end"
      width={340}
      withRoles={false}
    >
      <Popover.Target>
        <Button
          title="Read the brokers now"
          leftSection={refresh.isSuccess ? <Check size={14} /> : <RefreshCw size={14} />}
          onClick={() => refresh.isPending || refresh.mutate()}
        >
          Refresh
        </Button>
      </Popover.Target>
      <Popover.Dropdown p={0} bd={0}>
        <ErrorNotice error={refresh.error} />
      </Popover.Dropdown>
    </Popover>
  );
}
