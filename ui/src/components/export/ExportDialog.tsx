import { Button, Progress, Stack } from "@mantine/core";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { DialogActions } from "@/components/DialogActions";
import { countOf, formatCount } from "@/format/numbers";
import { Dialog } from "../Dialog";
import { ErrorNotice } from "../Failure";
import { saveFile } from "./saveFile";

export interface ExportJob {
  signal: AbortSignal;
  onProgress(done: number): void;
}

interface ExportDialogProps {
  title?: string;
  fileName: string;
  /** What one row is, such as "queue". */
  noun: string;
  /** Left out where the server gives no total. */
  expected?: number;
  /** Reads the rows, and gives the file. Text is CSV. */
  produce(job: ExportJob): Promise<string | Blob>;
  /** Explains a file that has fewer rows than expected. */
  shortfall?(missing: number): string;
  onClose(): void;
  children?: ReactNode;
}

/** Runs an export and shows its progress. Closing the dialog stops it. */
export function ExportDialog({
  title = "Export to CSV",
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
    const file = await produce({ signal, onProgress: setDone });
    signal.throwIfAborted();
    saveFile(fileName, typeof file === "string" ? new Blob([file], { type: "text/csv" }) : file);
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
    <Dialog onClose={onClose} title={title}>
      <Stack>
        <p role="status">
          {saved ? `Exported ${countOf(done, noun)}.` : error ? "Nothing was saved." : `Read ${read}…`}
          {saved && shortfall && missing > 0 && ` ${shortfall(missing)}`}
        </p>
        <Progress aria-label="Progress" color="var(--ink)" size="sm" value={saved ? 100 : 100 * share} />
        {children}
        <ErrorNotice error={error} />
        <DialogActions>
          <Button onClick={onClose} data-autofocus>
            {saved ? "Done" : error ? "Close" : "Stop"}
          </Button>
        </DialogActions>
      </Stack>
    </Dialog>
  );
}
