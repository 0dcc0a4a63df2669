import { type DOMAttributes, type KeyboardEvent, type PointerEvent, useRef } from "react";
import type { HistoryAxis } from "@/api/schema.gen";
import { hasModifier } from "@/components/grid/rowKeys";
import { type Cursor, stepAfterKey } from "./cursor";
import { scaled } from "./historyView";
import { type Stretch, startOf, stepAt, stretchOf, timeAt } from "./steps";

export interface Scrubbing {
  axis: HistoryAxis;
  cursor: Cursor | undefined;
  onCursor(cursor: Cursor | undefined): void;
  onZoom(stretch?: Stretch): void;
}

/** A shorter drag is a click. */
const LEAST_DRAG_PX = 8;
const ZOOM_FACTORS: Record<string, number> = { "+": 0.5, "=": 0.5, "-": 2 };

/** Moves the cursor and zooms, by mouse, touch and keyboard. */
export function useScrubbing({ axis, cursor, onCursor, onZoom }: Scrubbing): DOMAttributes<HTMLElement> {
  const press = useRef<{ x: number; time: number }>(undefined);

  function timeOf({ clientX, currentTarget }: PointerEvent): number {
    const { left, width } = currentTarget.getBoundingClientRect();
    return timeAt(axis, (clientX - left) / width);
  }

  function anchorOf({ clientX }: PointerEvent): number | undefined {
    return press.current && Math.abs(clientX - press.current.x) >= LEAST_DRAG_PX
      ? press.current.time
      : undefined;
  }

  function leave(): void {
    press.current = undefined;
    onCursor(undefined);
  }

  function handleKey(event: KeyboardEvent): void {
    if (hasModifier(event)) return;
    const step = cursor ? stepAt(axis, cursor.time) : axis.points - 1;
    const [next, factor] = [stepAfterKey(event.key, step, axis), ZOOM_FACTORS[event.key]];
    if (next !== undefined) onCursor({ time: startOf(axis, next + 0.5) });
    else if (factor) onZoom(scaled(stretchOf(axis), factor, startOf(axis, step + 0.5)));
    else if (event.key !== "Escape") return;
    else if (press.current) leave();
    else onZoom();
    event.preventDefault();
  }

  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      press.current = { x: event.clientX, time: timeOf(event) };
      onCursor({ time: timeOf(event) });
    },
    onPointerMove: (event) => onCursor({ time: timeOf(event), anchor: anchorOf(event) }),
    onPointerUp(event) {
      const [anchor, time] = [anchorOf(event), timeOf(event)];
      press.current = undefined;
      if (anchor === undefined) return;
      onCursor(undefined);
      onZoom([Math.min(anchor, time), Math.max(anchor, time)]);
    },
    onPointerCancel: leave,
    // A finger leaves as it lifts, and the values that it asked for should stay.
    onPointerLeave: ({ pointerType }) => pointerType !== "touch" && leave(),
    onDoubleClick: () => onZoom(),
    onKeyDown: handleKey,
    onBlur: () => !press.current && leave(),
  };
}
