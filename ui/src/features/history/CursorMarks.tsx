import type { ReactNode } from "react";
import type { Marker } from "@/api/schema.gen";
import { percent } from "./Annotations";
import classes from "./Chart.module.css";
import { figuresOf, styleOf, ticksOf } from "./chart";
import type { Cursor } from "./cursor";
import type { Drawn } from "./drawing";
import { markersNear } from "./markers";
import { shareAt, stepAt } from "./steps";
import { describeMarker, momentOf, PARTIAL } from "./wording";

/** A marker is told of when the pointer is this close, as a share of the width. */
const REACH = 0.01;
const MOST_TOLD = 3;

export function CursorMarks(props: Drawn & { cursor: Cursor; markers: Marker[] }): ReactNode {
  const { chart, axis, cursor, markers } = props;
  if (cursor.anchor !== undefined) {
    const [one, other] = [shareAt(axis, cursor.anchor), shareAt(axis, cursor.time)];
    const style = { left: percent(Math.min(one, other)), width: percent(Math.abs(one - other)) };
    return <span className={classes.selection} style={style} />;
  }
  const step = stepAt(axis, cursor.time);
  const share = (step + 0.5) / axis.points;
  const top = ticksOf(chart).at(-1) ?? 1;
  const near = markersNear(markers, axis, step, Math.round(REACH * axis.points));
  return (
    <>
      <span className={classes.cursor} style={{ left: percent(share) }}>
        {figuresOf(chart).map((line) => {
          const value = line.max[step];
          const style = { bottom: percent((value ?? 0) / top), background: styleOf(line).colour };
          return value != null && <i key={line.look} style={style} />;
        })}
      </span>
      {cursor.on === chart.title && (
        <div
          className={classes.tip}
          style={share < 0.5 ? { left: percent(share) } : { right: percent(1 - share) }}
        >
          <b>{momentOf(axis, step)}</b>
          {chart.partial?.[step] && <p>{PARTIAL}</p>}
          {near.slice(0, MOST_TOLD).map((marker) => (
            <p key={`${marker.at} ${marker.summary}`}>{describeMarker(marker)}</p>
          ))}
          {near.length > MOST_TOLD && <p>and {near.length - MOST_TOLD} more</p>}
        </div>
      )}
    </>
  );
}
