import { useMediaQuery } from "@mantine/hooks";
import { type ReactNode, type Ref, useImperativeHandle, useMemo } from "react";
import { PHONE } from "@/theme/theme";
import classes from "./ColumnTable.module.css";
import { forwardClick } from "./forwardClick";
import { forwardTickKey } from "./forwardTickKey";
import { useVirtualRows } from "./useVirtualRows";
import { type Track, VirtualTable } from "./VirtualTable";

export interface Column<Item> extends Track {
  label: string;
  /** Drawn in place of the label. */
  header?: ReactNode;
  /** Set on the column that orders the rows. */
  sorted?: "ascending" | "descending";
  /** A `tick` column holds a checkbox, which `x` and Space work from anywhere in its row. */
  kind?: "figure" | "tick";
  /** The row's one link takes the keyboard's focus only while the row is `active`. */
  cell(item: Item, active: boolean): ReactNode;
}

export interface ColumnTableHandle {
  focusFirstRow(): void;
  /** Does nothing if the row is not listed. */
  focusRow(id: string): void;
}

interface ColumnTableProps<Item> {
  ref?: Ref<ColumnTableHandle>;
  label: string;
  /** Names what is listed. Another name starts at the top. */
  listing: string;
  items: Item[];
  idOf(item: Item): string;
  columns: Column<Item>[];
  phoneColumns: Column<Item>[];
  /** There are no more rows to load. */
  complete: boolean;
  onNearEnd?: () => unknown;
}

/** A long list, mostly of text, in which each row leads somewhere. */
export function ColumnTable<Item>(props: ColumnTableProps<Item>): ReactNode {
  const { ref, label, listing, items, idOf, complete, onNearEnd } = props;
  const phone = useMediaQuery(PHONE, false, { getInitialValueInEffect: false });
  const columns = phone ? props.phoneColumns : props.columns;
  const ids = useMemo(() => items.map(idOf), [items, idOf]);
  const rows = useVirtualRows({ listing, ids, rowHeight: phone ? 54 : 36, onNearEnd });
  useImperativeHandle(ref, () => ({
    focusFirstRow: () => rows.focusRow(0),
    focusRow: (id) => ids.includes(id) && rows.focusRow(ids.indexOf(id)),
  }));
  const header = (
    <thead>
      <tr aria-rowindex={1}>
        {columns.map(({ label, header, kind, sorted }) => (
          <th key={label} scope="col" data-kind={kind} aria-sort={sorted}>
            {header ?? label}
          </th>
        ))}
      </tr>
    </thead>
  );
  return (
    <VirtualTable
      label={label}
      className={classes.grid}
      rows={rows}
      total={complete ? items.length : undefined}
      tracks={columns}
      header={header}
    >
      {(index) => {
        const item = items[index];
        const active = index === rows.active;
        return (
          item && (
            <tr
              key={idOf(item)}
              aria-rowindex={index + 2}
              data-active={active || undefined}
              style={{ top: index * rows.rowHeight }}
              onFocus={() => rows.activate(idOf(item))}
              onKeyDown={(event) => rows.moveByKey(event, index) || forwardTickKey(event)}
              onClick={forwardClick}
            >
              {columns.map(({ label, kind, cell }) => (
                <td key={label} data-kind={kind} data-column={kind}>
                  {cell(item, active)}
                </td>
              ))}
            </tr>
          )
        );
      }}
    </VirtualTable>
  );
}

export function CellText({ text }: { text: string | null | undefined }): ReactNode {
  return (
    text && (
      <span className={classes.text} title={text}>
        {text}
      </span>
    )
  );
}

/** A phone's cell: the headline, over what the other columns would say. */
export function StackedCell({ headline, children }: { headline: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={classes.stacked}>
      {headline}
      <small className={classes.text}>{children}</small>
    </div>
  );
}
