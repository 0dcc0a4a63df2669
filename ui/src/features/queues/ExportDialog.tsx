import { Button, Group, Progress, Stack } from "@mantine/core";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { Coverage, QueueRow } from "@/api/schema.gen";
import { Dialog } from "@/components/Dialog";
import { ErrorNotice } from "@/components/Failure";
import { Notice } from "@/components/Notice";
import { countOf, formatCount } from "@/format/numbers";
import { collectMatches, collectTicked } from "./collectQueues";
import { criteriaOf, parseRowId, type QueueView } from "./queueView";

interface ExportDialogProps {
  cluster: { id: string; name: string };
  view: QueueView;
  matches: number;
  coverage: Coverage;
  onClose(): void;
}

function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Exports the ticked rows, or with none ticked every match. Closing the dialog stops it. */
export function ExportDialog({ cluster, view, matches, coverage, onClose }: ExportDialogProps): ReactNode {
  const [expected] = useState(view.tick?.length ?? matches);
  const [done, setDone] = useState(0);
  const [saved, setSaved] = useState(false);
  const [error, setError] = useState<Error | null>(null);

  const run = useEffectEvent(async (signal: AbortSignal): Promise<void> => {
    const job = { clusterId: cluster.id, signal, onProgress: setDone };
    const ticked = view.tick?.flatMap((id) => parseRowId(id) ?? []);
    const queues: QueueRow[] = await (ticked
      ? collectTicked(ticked, job)
      : collectMatches(criteriaOf(view), job));
    const { queuesToCsv } = await import("./csv");
    signal.throwIfAborted();
    download(`${cluster.name}-queues.csv`, queuesToCsv(queues, coverage));
    setSaved(true);
  });

  useEffect(() => {
    const stop = new AbortController();
    run(stop.signal).catch((failure: Error) => stop.signal.aborted || setError(failure));
    return () => stop.abort();
  }, []);

  return (
    <Dialog onClose={onClose} title="Export to CSV">
      <Stack>
        <p role="status">
          {saved
            ? `Exported ${countOf(done, "queue")}.`
            : `Read ${formatCount(done)} of ${countOf(expected, "queue")}…`}
          {saved &&
            view.tick &&
            done < expected &&
            ` ${formatCount(expected - done)} of those ticked no longer exist.`}
        </p>
        <Progress
          aria-label="Progress"
          color="var(--ink)"
          size="sm"
          value={saved ? 100 : (100 * done) / expected}
        />
        {!coverage.complete && (
          <Notice tone="warning" title="Not every node answered, so the figures are partial." />
        )}
        <ErrorNotice error={error} />
        <Group justify="end">
          <Button onClick={onClose} data-autofocus>
            {saved || error ? "Done" : "Stop"}
          </Button>
        </Group>
      </Stack>
    </Dialog>
  );
}
