import { Button, Loader } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/Dialog";
import { StatusIcon } from "@/components/Status";
import { countOf } from "@/format/numbers";
import { CoverageDetails } from "./CoverageDetails";
import classes from "./Search.module.css";
import { progressOf, type SearchRun, verdictOf } from "./verdict";

/** What has been searched and what has not. It is above every answer. */
export function CoverageBar({ run, children }: { run: SearchRun; children: ReactNode }): ReactNode {
  const [detailed, setDetailed] = useState(false);
  const { label, tone } = verdictOf(run);
  const coverage = run.result?.coverage;
  const isRunning = run.phase === "running";
  const percent = Math.round(100 * (progressOf(coverage) ?? 0));
  const waiting = run.phase === "done" ? 0 : (coverage?.unsearchedQueueCount ?? 0);
  return (
    <section className={classes.coverage} data-tone={tone} aria-label="Search coverage">
      {isRunning ? <Loader size={14} /> : <StatusIcon tone={tone} />}
      <p>
        <strong role="status">
          {label}
          {!isRunning && `: ${countOf(run.result?.items.length ?? 0, "hit")}`}.
        </strong>{" "}
        {coverage?.summary ?? (!isRunning && "Nothing was searched.")}
        {waiting > 0 && ` ${countOf(waiting, "more queue")} ${isRunning ? "to go" : "not searched"}.`}
      </p>
      <div className={classes.buttons}>
        {coverage && <Button onClick={() => setDetailed(true)}>Details</Button>}
        {children}
      </div>
      {isRunning && (
        <div
          className={classes.progress}
          role="progressbar"
          aria-label="Queues searched"
          aria-valuenow={percent}
          style={{ width: `${Math.max(percent, 3)}%` }}
        />
      )}
      {detailed && coverage && (
        <Dialog title="What was searched" width={600} onClose={() => setDetailed(false)}>
          <CoverageDetails coverage={coverage} />
        </Dialog>
      )}
    </section>
  );
}
