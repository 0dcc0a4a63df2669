import { Button, Group, Loader, Stack } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId } from "react";
import type { Change } from "@/api/change";
import type { Preview } from "@/api/schema.gen";
import { Dialog } from "@/components/Dialog";
import { DialogActions } from "@/components/DialogActions";
import { ErrorNotice } from "@/components/Failure";
import { Panel } from "@/components/Page";
import { TargetCluster } from "@/features/cluster/TargetCluster";
import { countFailed, ProbeResult } from "@/features/connection/ProbeResult";

interface ChangeReviewProps<Result = unknown> {
  change: Change<Result>;
  /** What the preview holds besides its summary. */
  details?(preview: Preview): ReactNode;
  confirmLabel: string;
  cancelLabel?: string;
  destructive?: boolean;
  onCancel(): void;
  onDone(result: Result): unknown;
}

/** Shows the server's own account of what a change would do, and applies it only after that. */
export function ChangeReview<Result>(props: ChangeReviewProps<Result>): ReactNode {
  const { change, details, confirmLabel, cancelLabel = "Cancel", destructive, onCancel, onDone } = props;
  // Asked for exactly once: a preview may try credentials, and repeated refusals lock broker accounts.
  const preview = useQuery({
    queryKey: ["preview", useId()],
    queryFn: () => change.preview(),
    staleTime: "static",
    refetchInterval: false,
    gcTime: 0,
  });
  const probe = preview.data?.probe;
  const someFailed = countFailed(probe) > 0;
  const apply = useMutation({
    mutationFn: () => change.apply(someFailed),
    onSuccess: (result) => onDone(result),
  });

  return (
    <Stack>
      <div role="status" style={{ overflowWrap: "anywhere" }}>
        {preview.data?.summary}
        {preview.isPending && (
          <Group gap={8} c="dimmed">
            <Loader size={14} />
            Checking what this would do…
          </Group>
        )}
      </div>
      {preview.data && details?.(preview.data)}
      {probe && (
        <Panel>
          {probe.brokers.map((result) => (
            <ProbeResult key={result.url} probe={result} />
          ))}
        </Panel>
      )}
      <ErrorNotice error={preview.error ?? apply.error} />
      <DialogActions confirms>
        <Button onClick={onCancel} data-autofocus autoFocus>
          {cancelLabel}
        </Button>
        <Button
          variant="filled"
          color={destructive || someFailed ? "red" : undefined}
          disabled={!preview.data}
          loading={apply.isPending}
          onClick={() => apply.mutate()}
        >
          {someFailed ? `${confirmLabel} anyway` : confirmLabel}
        </Button>
      </DialogActions>
    </Stack>
  );
}

interface ConfirmChangeProps extends Omit<ChangeReviewProps, "onCancel" | "cancelLabel"> {
  title: string;
  onClose(): void;
}

export function ConfirmChange({ title, onClose, onDone, ...review }: ConfirmChangeProps): ReactNode {
  async function finish(result: unknown): Promise<void> {
    await onDone(result);
    onClose();
  }
  return (
    <Dialog onClose={onClose} title={title}>
      <TargetCluster />
      <ChangeReview {...review} onCancel={onClose} onDone={finish} />
    </Dialog>
  );
}
