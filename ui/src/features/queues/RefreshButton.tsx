import { Button, Loader, Popover } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Check, RefreshCw } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { refreshClusters } from "@/api/clusters";
import { refreshQueues } from "@/api/queues";
import type { Coverage, QueueKey } from "@/api/schema.gen";
import { ErrorNotice } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import { staleCause } from "./staleCause";

/** The read happens after the reply, and one that finds no change sends no event, so we look once more. */
const SETTLE_MS = 1500;
const DONE_SHOWN_MS = 1500;

interface RefreshButtonProps {
  clusterId: string;
  /** Of the figures on the screen, which tells whether the refresh reached every node. */
  coverage: Coverage | undefined;
  queues?: QueueKey[];
}

/** Has the brokers read now: the given queues, or with none, all of them. */
export function RefreshButton({ clusterId, coverage, queues = [] }: RefreshButtonProps): ReactNode {
  const refresh = useMutation({
    async mutationFn() {
      await refreshQueues(clusterId, queues).apply();
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      await refreshClusters();
    },
  });
  const missed = refresh.isSuccess && coverage ? staleCause(coverage) : undefined;
  const done = refresh.isSuccess && !missed;
  const { reset } = refresh;
  useEffect(() => {
    if (!done) return;
    const timer = setTimeout(reset, DONE_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [done, reset]);

  const Icon = done ? Check : RefreshCw;
  return (
    <Popover
      opened={refresh.isError || Boolean(missed)}
      onDismiss={reset}
      position="bottom-end"
      width={340}
      withRoles={false}
    >
      <Popover.Target>
        <Button
          title="Read the brokers now"
          leftSection={refresh.isPending ? <Loader size={14} /> : <Icon size={14} />}
          onClick={() => refresh.isPending || refresh.mutate()}
          onKeyDown={(event) => event.key === "Escape" && reset()}
        >
          Refresh
        </Button>
      </Popover.Target>
      <Popover.Dropdown p={0} bd={0}>
        <ErrorNotice error={refresh.error} />
        {missed && (
          <Notice tone="warning" title="The refresh did not reach every node" announce>
            <p>
              {missed.title}. {missed.reason}
            </p>
          </Notice>
        )}
      </Popover.Dropdown>
    </Popover>
  );
}
