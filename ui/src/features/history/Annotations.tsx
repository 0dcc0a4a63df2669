import { memo, type ReactNode } from "react";
import type { Marker } from "@/api/schema.gen";
import { runsOf } from "@/format/runs";
import classes from "./Chart.module.css";
import { gapsOf } from "./chart";
import type { Drawn } from "./drawing";
import { bunchMarkers, MARKER_LOOKS } from "./markers";
import { shareAt } from "./steps";

export const percent = (share: number): string => `${100 * share}%`;

/** A gap of this share of the width has room for its label. */
const LABELLED_SHARE = 0.25;
/** The room that a marker's icon and count take. */
const MARKER_PX = 30;

interface AnnotationsProps extends Drawn {
  markers: Marker[];
  /** Of the plotted area, in pixels. */
  width: number;
}

/** What lies over the lines whatever the cursor does: gaps, partial steps and markers. */
export const Annotations = memo(function Annotations(props: AnnotationsProps): ReactNode {
  const { chart, axis, markers, width } = props;
  const gaps = gapsOf(chart, axis.points);
  const shades = { gap: gaps, partial: gaps.map((isGap, step) => !isGap && chart.partial?.[step] === true) };
  return (
    <>
      {Object.entries(shades).flatMap(([shade, flags]) =>
        runsOf(flags).map(([first, end]) => (
          <span
            key={`${shade} ${first}`}
            className={classes.shade}
            data-shade={shade}
            style={{ left: percent(first / axis.points), width: percent((end - first) / axis.points) }}
          >
            {shade === "gap" && end - first >= LABELLED_SHARE * axis.points && <span>No data</span>}
          </span>
        )),
      )}
      {bunchMarkers(markers, axis, MARKER_PX / width).map(({ gravest: { at, kind, summary }, count }) => {
        const { icon: Icon, tone } = MARKER_LOOKS[kind];
        return (
          <span
            key={`${at} ${summary}`}
            className={classes.marker}
            data-marker={kind}
            data-tone={tone}
            style={{ left: percent(shareAt(axis, Date.parse(at))) }}
          >
            <Icon size={12} strokeWidth={2.25} />
            {count > 1 && <small>{count}</small>}
          </span>
        );
      })}
    </>
  );
});
