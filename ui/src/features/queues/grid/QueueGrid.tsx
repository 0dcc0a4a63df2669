import { useCallbackRef, useHotkeys, useMediaQuery } from "@mantine/hooks";
import { useTable } from "@tanstack/react-table";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
} from "react";
import { flushSync } from "react-dom";
import type { Coverage, QueueRow } from "@/api/schema.gen";
import { useCluster } from "@/features/cluster/clusterContext";
import { PHONE } from "@/theme/theme";
import { criteriaOf, MAX_TICKED, type QueueView, rowId } from "../queueView";
import { features, PHONE_COLUMNS, type QueueColumn, wideColumns } from "./columns";
import { GridHeader } from "./GridHeader";
import { GridRow } from "./GridRow";
import classes from "./QueueGrid.module.css";
import { rowAfterKey } from "./rowKeys";
import { useActiveRow } from "./useActiveRow";
import { useSteadyScroll } from "./useSteadyScroll";

export interface GridHandle {
  focusFirstRow(): void;
}

interface QueueGridProps {
  ref: Ref<GridHandle>;
  /** The rows loaded so far, of `total`. */
  queues: QueueRow[];
  total: number;
  coverage: Coverage;
  view: QueueView;
  onChange(change: QueueView): void;
  onNearEnd?: () => unknown;
}

const HEADER_HEIGHT = 34;
const ACTIVE_LINK = "tr[data-active] a";
const LOAD_AHEAD_ROWS = 30;

function gridStyle(columns: QueueColumn[], rowHeight: number): CSSProperties {
  const layouts = columns.map((column) => column.meta);
  const tracks = layouts.map(({ width, grow }) => (grow ? `minmax(${width}px, ${grow}fr)` : `${width}px`));
  return {
    "--columns": tracks.join(" "),
    "--row-height": `${rowHeight}px`,
    "--header-height": `${HEADER_HEIGHT}px`,
    minWidth: layouts.reduce((sum, { width }) => sum + width, 0),
  } as CSSProperties;
}

export function QueueGrid({
  ref,
  queues,
  total,
  coverage: { nodes, complete },
  view,
  onChange,
  onNearEnd,
}: QueueGridProps): ReactNode {
  const phone = useMediaQuery(PHONE, false, { getInitialValueInEffect: false });
  const rowHeight = phone ? 54 : 36;
  const columns = useMemo(() => (phone ? PHONE_COLUMNS : wideColumns(nodes)), [phone, nodes]);
  const table = useTable({ features, columns, data: queues, getRowId: rowId });
  const { rows } = table.getRowModel();
  const ids = useMemo(() => queues.map(rowId), [queues]);
  const depthScale = useMemo(
    () => queues.reduce((most, queue) => Math.max(most, queue.messageCount), 0),
    [queues],
  );

  const scroller = useRef<HTMLDivElement>(null);
  const listing = JSON.stringify([useCluster().id, criteriaOf(view)]);
  const { index: active, activate: setActiveId, resumed } = useActiveRow(listing, ids);
  const virtualizer = useVirtualizer({
    count: rows.length,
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

  const nearEnd = (virtualizer.range?.endIndex ?? 0) >= rows.length - LOAD_AHEAD_ROWS;
  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  }, [nearEnd, onNearEnd]);

  function focusRow(index: number): void {
    flushSync(() => setActiveId(ids[index] ?? ""));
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
  useImperativeHandle(ref, () => ({ focusFirstRow: () => focusRow(0) }));
  useHotkeys([["j", () => document.querySelector("[role=dialog]") || focusRow(active)]]);

  const toggleTick = useCallbackRef((id: string): void => {
    const ticked = view.tick ?? [];
    if (ticked.includes(id)) onChange({ tick: ticked.filter((other) => other !== id) });
    else if (ticked.length < MAX_TICKED) onChange({ tick: [...ticked, id] });
  });

  const handleKey = useCallbackRef((event: KeyboardEvent, index: number, id: string): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const perPage = Math.floor((scroller.current?.clientHeight ?? 0) / rowHeight) - 1;
    const next = rowAfterKey(event.key, index, { count: rows.length, perPage });
    // A tick box handles Space by itself.
    const ticks = event.key === "x" || (event.key === " " && event.target instanceof HTMLAnchorElement);
    if (next !== undefined) focusRow(next);
    else if (ticks) toggleTick(id);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });

  return (
    <div ref={scroller} className={classes.scroller}>
      <table
        className={classes.grid}
        style={gridStyle(columns, rowHeight)}
        aria-label="Queues"
        aria-rowcount={total + 1}
      >
        <GridHeader columns={columns} sort={view.sort} onSort={(sort) => onChange({ sort })} />
        <tbody data-focus-heir={ACTIVE_LINK} style={{ height: rows.length * rowHeight }}>
          {virtualizer.getVirtualItems().map(({ index }) => {
            const row = rows[index];
            return (
              row && (
                <GridRow
                  key={row.id}
                  row={row}
                  columns={columns}
                  height={rowHeight}
                  active={index === active}
                  ticked={view.tick?.includes(row.id) ?? false}
                  depthScale={depthScale}
                  partial={!complete}
                  onActivate={setActiveId}
                  onTick={toggleTick}
                  onKey={handleKey}
                />
              )
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
