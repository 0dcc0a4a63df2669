import { useHotkeys } from "@mantine/hooks";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type RefObject, useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { hasModifier, rowAfterKey } from "./rowKeys";
import { useActiveRow } from "./useActiveRow";
import { useSteadyScroll } from "./useSteadyScroll";

export const ACTIVE_LINK = "tr[data-active] a";
const LOAD_AHEAD_ROWS = 30;

interface Listing {
  /** Names what is listed. Another name starts at the top. */
  listing: string;
  ids: string[];
  rowHeight: number;
  onNearEnd?: () => unknown;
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
export function useVirtualRows({ listing, ids, rowHeight, onNearEnd }: Listing): VirtualRows {
  const scroller = useRef<HTMLDivElement>(null);
  const { index: active, activate, resumed } = useActiveRow(listing, ids);
  const virtualizer = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    initialOffset: () => scroller.current?.scrollTop ?? 0,
    overscan: 10,
    // The active row is always mounted, so that it keeps the focus wherever a refresh sorts it to.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
  });
  useSteadyScroll(scroller, listing, ids, rowHeight);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the virtualizer caches sizes until told
  useEffect(() => virtualizer.measure(), [rowHeight]);

  const nearEnd = (virtualizer.range?.endIndex ?? 0) >= ids.length - LOAD_AHEAD_ROWS;
  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd]);

  function focusRow(index: number): void {
    flushSync(() => activate(ids[index] ?? ""));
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
  useHotkeys([["j", () => document.querySelector("[role=dialog]") || focusRow(active)]]);

  function moveByKey(event: KeyboardEvent, from: number): boolean {
    const perPage = Math.floor((scroller.current?.clientHeight ?? 0) / rowHeight) - 1;
    const next = rowAfterKey(event.key, from, { count: ids.length, perPage });
    if (next === undefined || hasModifier(event)) return false;
    focusRow(next);
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  const drawn = virtualizer.getVirtualItems().map(({ index }) => index);
  return { scroller, count: ids.length, rowHeight, drawn, active, activate, focusRow, moveByKey };
}
