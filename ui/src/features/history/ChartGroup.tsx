import { type ReactNode, useState } from "react";
import type { HistoryAxis, Marker } from "@/api/schema.gen";
import { formatDuration } from "@/format/time";
import marks from "./Chart.module.css";
import { ChartCard } from "./ChartCard";
import { type Chart, gapsOf } from "./chart";
import type { Cursor } from "./cursor";
import classes from "./History.module.css";
import { scaled } from "./historyView";
import { MarkerList } from "./MarkerList";
import { type Stretch, stretchOf } from "./steps";
import { PARTIAL } from "./wording";

interface ChartGroupProps {
  history: HistoryAxis & { markersTruncated?: boolean };
  charts: Chart[];
  markers: Marker[];
  /** These are still the charts of the view before. */
  busy: boolean;
  onZoom(stretch?: Stretch): void;
}

/** Charts over one stretch of time, with one cursor. */
export function ChartGroup({ history: axis, charts, markers, busy, onZoom }: ChartGroupProps): ReactNode {
  const [cursor, setCursor] = useState<Cursor>();
  const [start, end] = stretchOf(axis);
  const hasGap = charts.some((chart) => gapsOf(chart, axis.points).includes(true));
  const hasPartial = charts.some(({ partial }) => partial?.includes(true));
  return (
    <div className={classes.group} aria-busy={busy}>
      <div className={classes.charts}>
        {charts.map((chart) => (
          <ChartCard key={chart.title} {...{ chart, axis, markers, cursor, onZoom }} onCursor={setCursor} />
        ))}
      </div>
      <p className={classes.key}>
        <span>Drag to zoom. Each step is {formatDuration(axis.stepSeconds * 1000)}.</span>
        {hasGap && (
          <span>
            <i className={marks.sample} data-shade="gap" /> No data, which is not zero
          </span>
        )}
        {hasPartial && (
          <span>
            <i className={marks.sample} data-shade="partial" /> {PARTIAL}
          </span>
        )}
      </p>
      <MarkerList
        markers={markers}
        truncated={axis.markersTruncated ?? false}
        onCursor={setCursor}
        onZoomTo={(time) => onZoom(scaled([time - (end - start) / 2, time + (end - start) / 2], 0.2))}
      />
    </div>
  );
}
