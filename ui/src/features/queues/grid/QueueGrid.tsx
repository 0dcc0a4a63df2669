import { useCallbackRef, useMediaQuery } from "@mantine/hooks";
import { useTable } from "@tanstack/react-table";
import { type KeyboardEvent, type ReactNode, type Ref, useImperativeHandle, useMemo } from "react";
import type { Coverage, QueueRow } from "@/api/schema.gen";
import { hasModifier } from "@/components/grid/rowKeys";
import { type Extent, useVirtualRows } from "@/components/grid/useVirtualRows";
import { VirtualTable } from "@/components/grid/VirtualTable";
import { useCluster } from "@/features/cluster/clusterContext";
import { PHONE } from "@/theme/theme";
import { criteriaOf, MAX_TICKED, type QueueView, rowId } from "../queueView";
import { SparklineSource } from "../sparkline/Sparkline";
import { features, PHONE_COLUMNS, wideColumns } from "./columns";
import { GridHeader } from "./GridHeader";
import { GridRow } from "./GridRow";
import classes from "./QueueGrid.module.css";

export interface GridHandle {
  focusFirstRow(): void;
}

interface QueueGridProps {
  ref: Ref<GridHandle>;
  queues: QueueRow[];
  extent: Extent;
  depthScale: number;
  total: number;
  coverage: Coverage;
  view: QueueView;
  onChange(change: QueueView): void;
}

export function QueueGrid({
  ref,
  queues,
  extent,
  depthScale,
  total,
  coverage: { nodes, complete },
  view,
  onChange,
}: QueueGridProps): ReactNode {
  const phone = useMediaQuery(PHONE, false, { getInitialValueInEffect: false });
  const roomy = useMediaQuery("(min-width: 84em)", true, { getInitialValueInEffect: false });
  const rowHeight = phone ? 54 : 36;
  const columns = useMemo(() => (phone ? PHONE_COLUMNS : wideColumns(nodes, roomy)), [phone, nodes, roomy]);
  const table = useTable({ features, columns, data: queues, getRowId: rowId });
  const { rows } = table.getRowModel();
  const ids = useMemo(() => queues.map(rowId), [queues]);

  const listing = JSON.stringify([useCluster().id, criteriaOf(view)]);
  const virtual = useVirtualRows({ listing, ids, rowHeight, extent });
  const { active, activate, focusRow, moveByKey } = virtual;
  useImperativeHandle(ref, () => ({ focusFirstRow: () => focusRow(0) }));

  const toggleTick = useCallbackRef((id: string): void => {
    const ticked = view.tick ?? [];
    if (ticked.includes(id)) onChange({ tick: ticked.filter((other) => other !== id) });
    else if (ticked.length < MAX_TICKED) onChange({ tick: [...ticked, id] });
  });

  const handleKey = useCallbackRef((event: KeyboardEvent, index: number, id: string): void => {
    if (hasModifier(event) || moveByKey(event, index)) return;
    // A tick box handles Space by itself.
    const ticks = event.key === "x" || (event.key === " " && event.target instanceof HTMLAnchorElement);
    if (!ticks) return;
    toggleTick(id);
    event.preventDefault();
    event.stopPropagation();
  });

  return (
    <SparklineSource>
      <VirtualTable
        label="Queues"
        className={classes.grid}
        rows={virtual}
        total={total}
        tracks={columns.map((column) => column.meta)}
        header={<GridHeader columns={columns} sort={view.sort} onSort={(sort) => onChange({ sort })} />}
      >
        {(index) => {
          const row = rows[index - extent.start];
          if (!row) return <tr key={index} className={classes.unread} style={{ top: index * rowHeight }} />;
          return (
            <GridRow
              key={row.id}
              row={row}
              index={index}
              columns={columns}
              height={rowHeight}
              active={index === active}
              ticked={view.tick?.includes(row.id) ?? false}
              depthScale={depthScale}
              partial={!complete}
              onActivate={activate}
              onTick={toggleTick}
              onKey={handleKey}
            />
          );
        }}
      </VirtualTable>
    </SparklineSource>
  );
}
