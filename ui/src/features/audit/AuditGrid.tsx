import { useMediaQuery } from "@mantine/hooks";
import { type ReactNode, useMemo } from "react";
import { forwardClick } from "@/components/grid/forwardClick";
import { useVirtualRows } from "@/components/grid/useVirtualRows";
import { VirtualTable } from "@/components/grid/VirtualTable";
import { PHONE } from "@/theme/theme";
import classes from "./Audit.module.css";
import { PHONE_COLUMNS, WIDE_COLUMNS } from "./columns";
import type { NamedEntry } from "./entries";

interface AuditGridProps {
  listing: string;
  entries: NamedEntry[];
  /** There are no older entries to load. */
  complete: boolean;
  onNearEnd?: () => unknown;
}

export function AuditGrid({ listing, entries, complete, onNearEnd }: AuditGridProps): ReactNode {
  const phone = useMediaQuery(PHONE, false, { getInitialValueInEffect: false });
  const columns = phone ? PHONE_COLUMNS : WIDE_COLUMNS;
  const ids = useMemo(() => entries.map(({ id }) => String(id)), [entries]);
  const rows = useVirtualRows({ listing, ids, rowHeight: phone ? 54 : 36, onNearEnd });
  const header = (
    <thead>
      <tr aria-rowindex={1}>
        {columns.map(({ label, kind }) => (
          <th key={label} scope="col" data-kind={kind}>
            {label}
          </th>
        ))}
      </tr>
    </thead>
  );
  return (
    <VirtualTable
      label="Audit trail"
      className={classes.grid}
      rows={rows}
      total={complete ? entries.length : undefined}
      tracks={columns}
      header={header}
    >
      {(index) => {
        const entry = entries[index];
        const active = index === rows.active;
        return (
          entry && (
            <tr
              key={entry.id}
              aria-rowindex={index + 2}
              data-active={active || undefined}
              style={{ top: index * rows.rowHeight }}
              onFocus={() => rows.activate(String(entry.id))}
              onKeyDown={(event) => rows.moveByKey(event, index)}
              onClick={forwardClick}
            >
              {columns.map(({ label, kind, cell }) => (
                <td key={label} data-kind={kind}>
                  {cell(entry, active)}
                </td>
              ))}
            </tr>
          )
        );
      }}
    </VirtualTable>
  );
}
