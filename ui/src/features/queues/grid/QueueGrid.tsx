import { useHotkeys, useMediaQuery } from "@mantine/hooks";
import { useTable } from "@tanstack/react-table";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import {
  type CSSProperties,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import type { NodeCoverage, QueueRow } from "@/api/schema.gen";
import { useCluster } from "@/features/cluster/clusterContext";
import { PHONE } from "@/theme/theme";
import { criteriaOf, MAX_TICKED, type QueueView, rowId } from "../queueView";
import { features, PHONE_COLUMNS, type QueueColumn, wideColumns } from "./columns";
import { HeaderCell } from "./HeaderCell";
import classes from "./QueueGrid.module.css";
import { RowContext } from "./rowContext";
import { rowAfterKey } from "./rowKeys";
import { useSteadyScroll } from "./useSteadyScroll";

export interface GridHandle {
  focusFirstRow(): void;
}

interface QueueGridProps {
  ref: Ref<GridHandle>;
  /** The rows loaded so far, of `total`. */
  queues: QueueRow[];
  total: number;
  nodes: NodeCoverage[];
  view: QueueView;
  onChange(change: QueueView): void;
  onNearEnd?: () => unknown;
}

const HEADER_HEIGHT = 34;
const LOAD_AHEAD_ROWS = 30;

function gridStyle(columns: QueueColumn[], rowHeight: number): CSSProperties {
  const layouts = columns.flatMap((column) => column.meta ?? []);
  const tracks = layouts.map(({ width, grow }) => (grow ? `minmax(${width}px, ${grow}fr)` : `${width}px`));
  return {
    "--columns": tracks.join(" "),
    "--row-height": `${rowHeight}px`,
    "--header-height": `${HEADER_HEIGHT}px`,
    minWidth: layouts.reduce((sum, { width }) => sum + width, 0),
  } as CSSProperties;
}

/** A click anywhere in a row acts as a click on its link or, in the first cell, on its tick box. */
function forwardClick(event: MouseEvent<HTMLElement>): void {
  const target = event.target as HTMLElement;
  if (target.closest("a, input") || getSelection()?.isCollapsed === false) return;
  event.currentTarget
    .querySelector<HTMLElement>(target.closest("[data-column=tick]") ? "input" : "a")
    ?.click();
}

export function QueueGrid({
  ref,
  queues,
  total,
  nodes,
  view,
  onChange,
  onNearEnd,
}: QueueGridProps): ReactNode {
  const phone = useMediaQuery(PHONE, false, { getInitialValueInEffect: false });
  const rowHeight = phone ? 54 : 36;
  const columns = useMemo(() => (phone ? PHONE_COLUMNS : wideColumns(nodes)), [phone, nodes]);
  const table = useTable({ features, columns, data: queues, getRowId: rowId });
  const { rows } = table.getRowModel();
  const ids = useMemo(() => rows.map((row) => row.id), [rows]);
  const depthScale = useMemo(
    () => queues.reduce((most, queue) => Math.max(most, queue.messageCount), 0),
    [queues],
  );

  const scroller = useRef<HTMLDivElement>(null);
  const [activeId, setActiveId] = useState("");
  const active = Math.max(ids.indexOf(activeId), 0);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    initialOffset: () => scroller.current?.scrollTop ?? 0,
    overscan: 10,
    // The active row is always mounted, so that it keeps the focus wherever a refresh sorts it to.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), active])].sort((a, b) => a - b),
  });
  useSteadyScroll(scroller, JSON.stringify([useCluster().id, criteriaOf(view)]), ids, rowHeight);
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
  useImperativeHandle(ref, () => ({ focusFirstRow: () => focusRow(0) }));
  useHotkeys([["j", () => document.querySelector("[role=dialog]") || focusRow(active)]]);

  function toggleTick(id: string): void {
    const ticked = view.tick ?? [];
    if (ticked.includes(id)) onChange({ tick: ticked.filter((other) => other !== id) });
    else if (ticked.length < MAX_TICKED) onChange({ tick: [...ticked, id] });
  }

  function handleKey(event: KeyboardEvent, index: number, id: string): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const perPage = Math.floor((scroller.current?.clientHeight ?? 0) / rowHeight) - 1;
    const next = rowAfterKey(event.key, index, { count: rows.length, perPage });
    if (next !== undefined) focusRow(next);
    else if (event.key === "x" || event.key === " ") toggleTick(id);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div ref={scroller} className={classes.scroller}>
      <table
        className={classes.grid}
        style={gridStyle(columns, rowHeight)}
        aria-label="Queues"
        aria-rowcount={total + 1}
      >
        <thead>
          <tr aria-rowindex={1}>
            {table
              .getAllLeafColumns()
              .map(
                ({ id, columnDef: { meta } }) =>
                  meta && (
                    <HeaderCell
                      key={id}
                      id={id}
                      layout={meta}
                      sort={view.sort}
                      onSort={(sort) => onChange({ sort })}
                    />
                  ),
              )}
          </tr>
        </thead>
        <tbody style={{ height: rows.length * rowHeight }}>
          {virtualizer.getVirtualItems().map(({ index }) => {
            const row = rows[index];
            if (!row) return null;
            const ticked = view.tick?.includes(row.id) ?? false;
            const tabIndex = index === active ? 0 : -1;
            return (
              <tr
                key={row.id}
                aria-rowindex={index + 2}
                data-active={index === active || undefined}
                data-ticked={ticked || undefined}
                style={{ top: index * rowHeight }}
                onFocus={() => setActiveId(row.id)}
                onKeyDown={(event) => handleKey(event, index, row.id)}
                onClick={forwardClick}
              >
                <RowContext value={{ depthScale, tabIndex, ticked, toggleTick: () => toggleTick(row.id) }}>
                  {row.getAllCells().map((cell) => (
                    <td
                      key={cell.id}
                      data-column={cell.column.id}
                      data-starts-group={cell.column.columnDef.meta?.startsGroup || undefined}
                    >
                      <table.FlexRender cell={cell} />
                    </td>
                  ))}
                </RowContext>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
