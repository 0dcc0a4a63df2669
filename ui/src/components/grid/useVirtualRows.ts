import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type RefObject, useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { useScreenKeys } from "../useScreenKeys";
import { hasModifier, rowAfterKey } from "./rowKeys";
import { useActiveRow } from "./useActiveRow";
import { useSteadyScroll } from "./useSteadyScroll";

export const ACTIVE_LINK = "tr[data-active] a";
const LOAD_AHEAD_ROWS = 30;
const REPORT_EVERY_ROWS = 20;

/** For a list of which only a part is held. */
export interface Extent {
  /** The index of the first row that is held. */
  start: number;
  /** How many rows can be scrolled to. */
  count: number;
  onView(first: number, last: number): void;
}

interface Listing {
  /** Names what is listed. Another name starts at the top. */
  listing: string;
  ids: string[];
  rowHeight: number;
  onNearEnd?: () => unknown;
  extent?: Extent;
}

export interface VirtualRows {
  scroller: RefObject<HTMLDivElement | null>;
  count: number;
  rowHeight: number;
  /** The indexes of the rows to draw. */
  drawn: number[];
  active: number;
  activate(id: string): void;
  focusRow(index: number): void;
  /** Says whether the key was one that moves. */
  moveByKey(event: KeyboardEvent, from: number): boolean;
}

/** Which rows of a long list are drawn, and which of them the keyboard is on. */
export function useVirtualRows({ listing, ids, rowHeight, onNearEnd, extent }: Listing): VirtualRows {
  const scroller = useRef<HTMLDivElement>(null);
  const { start, count } = extent ?? { start: 0, count: ids.length };
  const { index: activeHeld, activate, resumed } = useActiveRow(listing, ids);
  const active = start + activeHeld;
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    initialOffset: () => scroller.current?.scrollTop ?? 0,
    overscan: 10,
    // The active row is always mounted, so that it keeps the focus wherever a refresh sorts it to.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
  });
  useSteadyScroll(scroller, listing, { start, ids }, rowHeight);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the virtualizer caches sizes until told
  useEffect(() => virtualizer.measure(), [rowHeight]);

  const nearEnd = (virtualizer.range?.endIndex ?? 0) >= ids.length - LOAD_AHEAD_ROWS;
  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd]);

  // Read from the element, since the virtualizer learns of a scroll that we made only a frame later.
  const stride = Math.floor((virtualizer.range?.endIndex ?? 0) / REPORT_EVERY_ROWS);
  // biome-ignore lint/correctness/useExhaustiveDependencies: reading forces a layout, so not on every frame
  useEffect(() => {
    if (!extent || !scroller.current) return;
    const { scrollTop, clientHeight } = scroller.current;
    extent.onView(Math.floor(scrollTop / rowHeight), Math.floor((scrollTop + clientHeight) / rowHeight));
  }, [extent, rowHeight, stride]);

  /** A row that the keyboard went to before it was held. */
  const awaited = useRef<number>(undefined);
  useEffect(() => {
    const index = awaited.current;
    if (index === undefined || ids[index - start] === undefined) return;
    const frame = requestAnimationFrame(() => focusRow(index));
    return () => cancelAnimationFrame(frame);
  });

  function focusRow(index: number): void {
    const id = ids[index - start];
    awaited.current = id === undefined && extent ? index : undefined;
    if (id === undefined) {
      scroller.current?.scrollTo({ top: index * rowHeight });
      return;
    }
    flushSync(() => activate(id));
    const row = scroller.current?.querySelector("tr[data-active]");
    row?.querySelector("a")?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
  }
  useEffect(() => {
    if (!resumed) return;
    // Rows are drawn once the scroller has been measured. A focus that is on a control stays there.
    const frame = requestAnimationFrame(() => {
      if (!document.activeElement?.contains(scroller.current)) return;
      scroller.current?.querySelector<HTMLElement>(ACTIVE_LINK)?.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [resumed]);
  useScreenKeys(["j"], () => focusRow(active));

  function moveByKey(event: KeyboardEvent, from: number): boolean {
    const perPage = Math.floor((scroller.current?.clientHeight ?? 0) / rowHeight) - 1;
    const next = rowAfterKey(event.key, from, { count, perPage });
    if (next === undefined || hasModifier(event)) return false;
    focusRow(next);
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  const drawn = virtualizer.getVirtualItems().map(({ index }) => index);
  return { scroller, count, rowHeight, drawn, active, activate, focusRow, moveByKey };
}
