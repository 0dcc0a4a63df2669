import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { ClientFacts } from "@/api/schema.gen";
import { CellText, type Column, StackedCell } from "@/components/grid/ColumnTable";
import { Tag } from "@/components/Status";
import { RowLink } from "./cells";
import { type ClientListKind, directionOf, nextSort } from "./clientListKind";
import { clientName } from "./wording";

interface ColumnState<Row> {
  sort: string | undefined;
  onSort(sort: string): void;
  open: Row | undefined;
  /** A panel takes part of the width. */
  narrowed: boolean;
}

export const NODE_COLUMN: Column<{ nodeName: string }> = {
  label: "Node",
  width: 84,
  grow: 1,
  cell: ({ nodeName }) => <CellText text={nodeName} />,
};

/** A kind's own columns, between the client and the node that every row has. */
export function clientColumns<Row extends ClientFacts>(
  kind: ClientListKind<Row>,
  { sort, onSort, open, narrowed }: ColumnState<Row>,
): Record<"columns" | "phoneColumns", Column<Row>[]> {
  function sortable(column: Column<Row> & { sort?: string }): Column<Row> {
    const field = column.sort;
    if (!field) return column;
    const sorted = directionOf(field, sort);
    const Arrow = sorted === "ascending" ? ArrowUp : ArrowDown;
    const header = (
      <button type="button" onClick={() => onSort(nextSort(field, sort))}>
        {column.label}
        {sorted && <Arrow size={12} />}
      </button>
    );
    return { ...column, sorted, header };
  }

  function name(row: Row, active: boolean): ReactNode {
    const flaw = kind.flaw?.(row);
    return (
      <RowLink
        name={clientName(row)}
        row={{ open: row.id, on: row.node }}
        isOpen={row === open}
        active={active}
        quiet={row.own || !row.clientId}
      >
        {row.own && <Tag>own</Tag>}
        {flaw && <Tag tone="warning">{flaw.tag}</Tag>}
      </RowLink>
    );
  }

  const client = { label: "Client", sort: "clientId", width: 170, grow: 6 };
  const fields = kind.fields.filter(({ essential }) => essential || !narrowed);
  return {
    columns: [{ ...client, cell: name }, ...fields, NODE_COLUMN].map(sortable),
    phoneColumns: [
      sortable({
        ...client,
        cell: (row, active) => <StackedCell headline={name(row, active)}>{kind.summary(row)}</StackedCell>,
      }),
      NODE_COLUMN,
    ],
  };
}
