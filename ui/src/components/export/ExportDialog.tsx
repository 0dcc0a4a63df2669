import { Button, Group, Progress, Stack } from "@mantine/core";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { countOf, formatCount } from "@/format/numbers";
import { Dialog } from "../Dialog";
import { ErrorNotice } from "../Failure";

export interface ExportJob {
  signal: AbortSignal;
  onProgress(done: number): void;
}

interface ExportDialogProps {
  fileName: string;
  /** What one row is, such as "queue". */
  noun: string;
  /** Left out where the server gives no total. */
  expected?: number;
  /** Reads the rows, and gives the text of the file. */
  produce(job: ExportJob): Promise<string>;
  /** Explains a file that has fewer rows than expected. */
  shortfall?(missing: number): string;
  onClose(): void;
  children?: ReactNode;
}

function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Runs an export and shows its progress. Closing the dialog stops it. */
export function ExportDialog({
  fileName,
  noun,
  expected,
  produce,
  shortfall,
  onClose,
  children,
}: ExportDialogProps): ReactNode {
  const [done, setDone] = useState(0);
  const [saved, setSaved] = useState(false);
  const [error, setError] = useState<Error | null>(null);

  const run = useEffectEvent(async (signal: AbortSignal): Promise<void> => {
    const text = await produce({ signal, onProgress: setDone });
    signal.throwIfAborted();
    download(fileName, text);
    setSaved(true);
  });

  useEffect(() => {
    const stop = new AbortController();
    run(stop.signal).catch((failure: Error) => stop.signal.aborted || setError(failure));
    return () => stop.abort();
  }, []);

  const read =
    expected === undefined ? countOf(done, noun) : `${formatCount(done)} of ${countOf(expected, noun)}`;
  const missing = (expected ?? done) - done;
  // With no total, the bar nears its end as pages arrive, and never reaches it.
  const share = done / (expected ?? done + 2000);
  return (
    <Dialog onClose={onClose} title="Export to CSV">
      <Stack>
        <p role="status">
          {saved ? `Exported ${countOf(done, noun)}.` : `Read ${read}…`}
          {saved && shortfall && missing > 0 && ` ${shortfall(missing)}`}
        </p>
        <Progress aria-label="Progress" color="var(--ink)" size="sm" value={saved ? 100 : 100 * share} />
        {children}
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
