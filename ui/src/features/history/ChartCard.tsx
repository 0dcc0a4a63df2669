import { useElementSize } from "@mantine/hooks";
import { type ReactNode, useId, useMemo } from "react";
import type { Marker } from "@/api/schema.gen";
import { Annotations } from "./Annotations";
import classes from "./Chart.module.css";
import { CursorMarks } from "./CursorMarks";
import { type Chart, type Line, styleOf } from "./chart";
import { INSET } from "./drawing";
import { markersNear } from "./markers";
import { Plot } from "./Plot";
import { stepAt } from "./steps";
import { type Scrubbing, useScrubbing } from "./useScrubbing";
import { describeChart, describeStep, readingOf } from "./wording";

const KEYS = "Left and right arrows move through time. Plus and minus zoom, and Escape resets the zoom.";

function Swatch({ line }: { line: Line }): ReactNode {
  const { colour, dash } = styleOf(line);
  return (
    <svg width={16} height={2} aria-hidden="true">
      <path d="M0 1h16" stroke={colour} strokeWidth={2} strokeDasharray={dash.join(" ")} />
    </svg>
  );
}

/** One chart and its legend. To a screen reader it is a slider over time, which speaks each step's values. */
export function ChartCard({
  chart,
  markers,
  ...scrubbing
}: Scrubbing & { chart: Chart; markers: Marker[] }): ReactNode {
  const { axis, cursor, onCursor } = scrubbing;
  const handlers = useScrubbing({
    ...scrubbing,
    onCursor: (next) => onCursor(next && { ...next, on: chart.title }),
  });
  const { ref, width } = useElementSize();
  const descriptionId = useId();
  const description = useMemo(() => describeChart(chart, axis), [chart, axis]);
  const step = cursor ? stepAt(axis, cursor.time) : axis.points - 1;
  return (
    <figure className={classes.card} aria-label={chart.title}>
      <div className={classes.head}>
        <div className={classes.title}>
          <h3>{chart.title}</h3>
          <small>{cursor ? "at the cursor" : "last step"}</small>
        </div>
        <dl className={classes.legend}>
          {chart.lines.map((line) => (
            <div key={line.look}>
              <dt>
                <Swatch line={line} />
                {line.label}
              </dt>
              <dd data-unknown={line.max[step] == null || undefined}>
                <data
                  value={line.max[step] ?? ""}
                  data-stale={(line.isTotal && line.max[step] != null && chart.partial?.[step]) || undefined}
                >
                  {readingOf(line, step, chart.unit)}
                </data>
              </dd>
            </div>
          ))}
        </dl>
      </div>
      <div className={classes.plot}>
        <Plot chart={chart} axis={axis} />
        <div
          ref={ref}
          className={classes.over}
          style={INSET}
          role="slider"
          tabIndex={0}
          aria-label={`${chart.title} over time`}
          aria-describedby={descriptionId}
          aria-valuemin={0}
          aria-valuemax={axis.points - 1}
          aria-valuenow={step}
          aria-valuetext={describeStep(chart, axis, step, markersNear(markers, axis, step))}
          {...handlers}
        >
          <Annotations chart={chart} axis={axis} markers={markers} width={width} />
          {cursor && <CursorMarks chart={chart} axis={axis} cursor={cursor} markers={markers} />}
        </div>
      </div>
      <p id={descriptionId} hidden>
        {description} {KEYS}
      </p>
    </figure>
  );
}
