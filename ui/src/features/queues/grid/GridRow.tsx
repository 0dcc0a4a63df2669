import { FlexRender, type Row } from "@tanstack/react-table";
import { type KeyboardEvent, memo, type ReactNode } from "react";
import type { QueueRow } from "@/api/schema.gen";
import { forwardClick } from "@/components/grid/forwardClick";
import type { features, QueueColumn } from "./columns";
import { RowContext } from "./rowContext";

interface GridRowProps {
  row: Row<typeof features, QueueRow>;
  /** In the whole list. */
  index: number;
  /** The row gives its own cells; this is here so that it renders again when they change. */
  columns: QueueColumn[];
  height: number;
  active: boolean;
  ticked: boolean;
  depthScale: number;
  partial: boolean;
  onActivate(id: string): void;
  onTick(id: string): void;
  onKey(event: KeyboardEvent, index: number, id: string): void;
}

/** Memoised, so that scrolling renders only the rows that come into view. */
export const GridRow = memo(function GridRow(props: GridRowProps): ReactNode {
  const { row, index, height, active, ticked, depthScale, partial, onActivate, onTick, onKey } = props;
  return (
    <tr
      aria-rowindex={index + 2}
      data-active={active || undefined}
      data-ticked={ticked || undefined}
      style={{ top: index * height }}
      onFocus={() => onActivate(row.id)}
      onKeyDown={(event) => onKey(event, index, row.id)}
      onClick={forwardClick}
    >
      <RowContext
        value={{ depthScale, partial, ticked, tabIndex: active ? 0 : -1, toggleTick: () => onTick(row.id) }}
      >
        {row.getAllCells().map((cell) => (
          <td
            key={cell.id}
            data-column={cell.column.id}
            data-starts-group={cell.column.columnDef.meta?.startsGroup || undefined}
          >
            <FlexRender cell={cell} />
          </td>
        ))}
      </RowContext>
    </tr>
  );
});
