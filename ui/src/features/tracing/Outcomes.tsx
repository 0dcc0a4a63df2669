import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import type { Expectation, StepFigures } from "@/api/schema.gen";
import { type ExpectationPath, traceSummaryQuery } from "@/api/tracing";
import { Figure } from "@/components/Figures";
import { Loaded } from "@/components/Loaded";
import { StatusIcon } from "@/components/Status";
import { ChartGroup } from "@/features/history/ChartGroup";
import { HistorySection } from "@/features/history/HistorySection";
import { periodOf } from "@/features/history/historyView";
import { useHistoryView } from "@/features/history/useHistoryView";
import { formatCount } from "@/format/numbers";
import { useView } from "@/routes/useView";
import { traceCharts } from "./charts";
import classes from "./Tracing.module.css";
import { readTraceView, TRACE_STATES } from "./traceView";
import { describeRoute, formatLatency, formatShare, OUTCOMES } from "./wording";

const NO_MARKERS: never[] = [];

function Counts({ total: { counts } }: { total: StepFigures }): ReactNode {
  const { view, onChange } = useView(readTraceView);
  return (
    <fieldset className={classes.counts} aria-label="Filter the flows by outcome">
      {TRACE_STATES.map((state) => {
        const { label, tone, field, meaning } = OUTCOMES[state];
        const isChosen = view.state === state;
        return (
          <button
            key={state}
            type="button"
            title={meaning}
            aria-pressed={isChosen}
            onClick={() => onChange({ state: isChosen ? undefined : state, open: undefined })}
          >
            <span>
              <StatusIcon tone={counts[field] > 0 ? tone : "idle"} size={12} />
              {label}
            </span>{" "}
            <strong>
              <Figure value={counts[field]} />
              {state === "COMPLETED" && counts.late > 0 && <small> {formatCount(counts.late)} late</small>}
            </strong>
          </button>
        );
      })}
    </fieldset>
  );
}

function Totals({
  total: { timeoutPercent, latency },
  expectation,
}: {
  total: StepFigures;
  expectation: Expectation;
}): ReactNode {
  const facts = {
    "Missed the deadline": <Figure value={timeoutPercent} format={formatShare} />,
    ...Object.fromEntries(
      (["p50", "p95", "p99", "max"] as const).map((name) => [
        name,
        <Figure key={name} value={latency?.[name]} format={formatLatency} />,
      ]),
    ),
    Deadline: formatLatency(expectation.deadlineMillis),
  };
  return (
    <dl className={classes.totals}>
      {Object.entries(facts).map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** How the calls of a stretch of time ended, and how long they took. */
export function Outcomes({
  path,
  expectation,
}: {
  path: ExpectationPath;
  expectation: Expectation;
}): ReactNode {
  const controls = useHistoryView();
  const query = useQuery(traceSummaryQuery(path, periodOf(controls.view)));
  const { createdAt } = expectation;
  const charts = useMemo(
    () => (query.data ? traceCharts(query.data, createdAt) : []),
    [query.data, createdAt],
  );
  return (
    <HistorySection controls={controls} label="Outcomes" title={describeRoute(expectation)}>
      <Loaded query={query} subject="the outcomes">
        {({ axis, total }) => (
          <>
            <div className={classes.figures}>
              <Counts total={total} />
              <Totals total={total} expectation={expectation} />
            </div>
            <ChartGroup history={axis} charts={charts} markers={NO_MARKERS} busy={query.isPlaceholderData} />
          </>
        )}
      </Loaded>
    </HistorySection>
  );
}
