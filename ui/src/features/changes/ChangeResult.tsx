import { Button, Stack } from "@mantine/core";
import type { ReactNode } from "react";
import { explain } from "@/api/client";
import type { ChangeOutcome, ChangeReport } from "@/api/schema.gen";
import { DialogActions } from "@/components/DialogActions";
import { StatusIcon, type Tone } from "@/components/Status";
import classes from "./BrokerChange.module.css";
import { Leftovers, NodeResults } from "./NodeResults";

const LOOKS: Record<ChangeOutcome, { title: string; tone: Tone }> = {
  succeeded: { title: "Done", tone: "ok" },
  partial: { title: "Partly done", tone: "warning" },
  unknown: { title: "Outcome unknown: look before you repeat it", tone: "critical" },
};

interface ChangeResultProps {
  /** Missing if the request got no answer, and `error` says how. */
  report: ChangeReport | undefined;
  error: unknown;
  onClose(): void;
}

/** How a real request ended. It offers no retry: repeating a change that may have happened could double it. */
export function ChangeResult({ report, error, onClose }: ChangeResultProps): ReactNode {
  const outcome = report?.outcome ?? "unknown";
  const { title, tone } = LOOKS[outcome];
  return (
    <Stack gap={12}>
      <div className={classes.outcome} data-tone={tone} data-outcome={outcome} role="alert">
        <StatusIcon tone={tone} size={20} />
        <div>
          <h3>{title}</h3>
          <p>{report?.summary ?? explain(error).detail}</p>
          {outcome === "unknown" && (
            <p>
              All, some or none of it may have happened, and it may still be running. Check the queues and the
              audit trail first. Nothing is retried for you.
            </p>
          )}
        </div>
      </div>
      {report && report.nodes.length > 0 && (
        <>
          <div className={classes.impact}>
            <NodeResults nodes={report.nodes} counted={report.affectedCount > 0} />
          </div>
          <Leftovers left={report.left} label="Left" />
        </>
      )}
      <DialogActions>
        <Button variant="filled" onClick={onClose} autoFocus>
          {outcome === "succeeded" ? "Done" : "Close"}
        </Button>
      </DialogActions>
    </Stack>
  );
}
