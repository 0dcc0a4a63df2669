import { type ReactNode, useMemo, useState } from "react";
import type { HistoryAxis, Marker } from "@/api/schema.gen";
import { formatDuration, formatMoment } from "@/format/time";
import marks from "./Chart.module.css";
import { ChartCard } from "./ChartCard";
import { type Chart, gapsOf } from "./chart";
import type { Cursor } from "./cursor";
import classes from "./History.module.css";
import { scaled } from "./historyView";
import { MarkerList } from "./MarkerList";
import { stretchOf } from "./steps";
import { fromFirstData } from "./trim";
import { useHistoryView } from "./useHistoryView";
import { PARTIAL } from "./wording";

interface ChartGroupProps {
  history: HistoryAxis & { markersTruncated?: boolean };
  charts: Chart[];
  markers: Marker[];
  /** These are still the charts of the view before. */
  busy: boolean;
}

/** Charts over one stretch of time, with one cursor. */
export function ChartGroup({ history, charts: whole, markers, busy }: ChartGroupProps): ReactNode {
  const { view, onZoom } = useHistoryView();
  const isZoomed = view.from !== undefined;
  const { axis, charts } = useMemo(() => {
    const asked = { axis: history, charts: whole };
    return isZoomed ? asked : fromFirstData(asked, markers);
  }, [history, whole, markers, isZoomed]);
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
        {axis !== history && <span>This range has no data before {formatMoment(axis.from)}.</span>}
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
        truncated={history.markersTruncated ?? false}
        onCursor={setCursor}
        onZoomTo={(time) => onZoom(scaled([time - (end - start) / 2, time + (end - start) / 2], 0.2))}
      />
    </div>
  );
}
