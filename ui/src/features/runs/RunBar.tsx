import type { ReactNode } from "react";
import type { Run } from "@/api/schema.gen";
import { formatCount } from "@/format/numbers";
import { sharesOf } from "./progress";
import classes from "./Runs.module.css";

type RunProps = { run: Pick<Run, "kind" | "counts"> };

/** Only a picture: the legend or the run's summary always gives the same in words. */
export function RunBar({ run }: RunProps): ReactNode {
  return (
    <div className={classes.bar} aria-hidden>
      {sharesOf(run.kind, run.counts).map(
        ({ part, label, count }) =>
          count > 0 && (
            <span
              key={part}
              data-part={part}
              style={{ flexGrow: count }}
              title={`${label}: ${formatCount(count)}`}
            />
          ),
      )}
    </div>
  );
}

export function RunLegend({ run }: RunProps): ReactNode {
  return (
    <dl className={classes.legend}>
      {sharesOf(run.kind, run.counts).map(({ part, label, count }) => (
        <div key={part} data-part={part}>
          <dt>{label}</dt>
          <dd>
            <data value={count}>{formatCount(count)}</data>
          </dd>
        </div>
      ))}
    </dl>
  );
}
