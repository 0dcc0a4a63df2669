import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { NodeRow } from "@/api/liveLists";
import type { NodeRead } from "@/api/schema.gen";
import { ClippedName } from "@/components/ClippedName";
import { CellText, type Column, StackedCell } from "@/components/grid/ColumnTable";
import table from "@/components/grid/ColumnTable.module.css";
import { nodesWithout, type RowGroup } from "./groups";
import classes from "./LiveList.module.css";
import type { ListKind } from "./listKind";

const MOST_NODES_NAMED = 3;

function Nodes({ rows, reads }: { rows: NodeRow[]; reads: NodeRead[] }): ReactNode {
  const names = rows.map(({ nodeName }) => nodeName).toSorted();
  const lacking = nodesWithout(rows, reads);
  const everywhere = names.length === reads.length && names.length > MOST_NODES_NAMED;
  return (
    <>
      <CellText text={everywhere ? `All ${names.length}` : names.join(", ")} />
      {lacking.length > 0 && (
        <small className={classes.lacking} title={`Not on ${lacking.join(", ")}`}>
          only
        </small>
      )}
    </>
  );
}

/** A kind's own columns, between the name and the nodes that every live list has. */
export function listColumns<Row extends NodeRow>(
  kind: ListKind<Row>,
  reads: NodeRead[],
): Record<"columns" | "phoneColumns", Column<RowGroup<Row>>[]> {
  const name = (group: RowGroup<Row>, active: boolean): ReactNode => (
    <div className={classes.name}>
      <Link
        to="."
        search={(view: object) => ({ ...view, open: group.id })}
        replace
        resetScroll={false}
        preload={false}
        className={table.headline}
        tabIndex={active ? 0 : -1}
        title={group.id}
        aria-label={group.id}
        aria-haspopup="dialog"
      >
        <ClippedName name={group.id} />
      </Link>
      {kind.tags(group)}
    </div>
  );
  const nodes = ({ rows }: RowGroup<Row>): ReactNode => <Nodes rows={rows} reads={reads} />;
  return {
    columns: [
      { label: "Name", width: 240, grow: 8, cell: name },
      ...kind.columns,
      { label: "Nodes", width: 130, grow: 2, cell: nodes },
    ],
    phoneColumns: [
      {
        label: "Name",
        width: 180,
        grow: 1,
        cell: (group, active) => (
          <StackedCell headline={name(group, active)}>{kind.summary(group)}</StackedCell>
        ),
      },
      { label: "Nodes", width: 104, cell: nodes },
    ],
  };
}
