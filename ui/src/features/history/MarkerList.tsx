import { Button } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { Marker } from "@/api/schema.gen";
import { Moment } from "@/components/Moment";
import type { Cursor } from "./cursor";
import classes from "./History.module.css";
import { MARKER_LOOKS } from "./markers";

const FIRST_FEW = 3;

interface MarkerListProps {
  markers: Marker[];
  truncated: boolean;
  onCursor(cursor: Cursor | undefined): void;
  onZoomTo(time: number): void;
}

/** What the marks on the charts were, newest first. */
export function MarkerList({ markers, truncated, onCursor, onZoomTo }: MarkerListProps): ReactNode {
  const [all, setAll] = useState(false);
  if (markers.length === 0) return null;
  return (
    <div className={classes.markers}>
      <ul aria-label="What happened">
        {markers
          .toReversed()
          .slice(0, all ? undefined : FIRST_FEW)
          .map(({ at, kind, summary, actor }) => {
            const { icon: Icon, label, tone } = MARKER_LOOKS[kind];
            const point = (): void => onCursor({ time: Date.parse(at) });
            const leave = (): void => onCursor(undefined);
            return (
              <li key={`${at} ${summary}`} data-tone={tone}>
                <button
                  type="button"
                  title="Zoom to this"
                  onPointerEnter={point}
                  onFocus={point}
                  onPointerLeave={leave}
                  onBlur={leave}
                  onClick={() => onZoomTo(Date.parse(at))}
                >
                  <Icon size={13} strokeWidth={2.25} />
                  <Moment time={at} />{" "}
                  <span>
                    <b>{actor ?? label}</b> {summary}
                  </span>
                </button>
              </li>
            );
          })}
      </ul>
      {truncated && <p>Only the latest are marked. Zoom in to see earlier ones.</p>}
      {markers.length > FIRST_FEW && (
        <Button variant="subtle" size="compact-xs" h={24} aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show all ${markers.length}`}
        </Button>
      )}
    </div>
  );
}
