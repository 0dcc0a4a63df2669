import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { CellText, type Column, StackedCell } from "@/components/grid/ColumnTable";
import table from "@/components/grid/ColumnTable.module.css";
import { Moment } from "@/components/Moment";
import { Tag } from "@/components/Status";
import { formatCount } from "@/format/numbers";
import classes from "./Audit.module.css";
import { actionLabel } from "./actions";
import type { AuditView } from "./auditView";
import { headlineOf, type NamedEntry, tookEffect } from "./entries";
import { Outcome } from "./Outcome";

function headline(entry: NamedEntry, active: boolean): ReactNode {
  return (
    <Link
      from="/audit"
      to="/audit"
      search={(view: AuditView) => ({ ...view, entry: String(entry.id) })}
      replace
      resetScroll={false}
      preload={false}
      className={table.headline}
      tabIndex={active ? 0 : -1}
      title={headlineOf(entry)}
      aria-haspopup="dialog"
    >
      {headlineOf(entry)}
    </Link>
  );
}

function started({ startedAt }: NamedEntry): ReactNode {
  return <Moment time={startedAt} />;
}

function affected(entry: NamedEntry): ReactNode {
  const count = entry.affectedCount;
  if (count == null) return null;
  return tookEffect(entry) ? (
    <data value={count}>{formatCount(count)}</data>
  ) : (
    <data value={count} className={classes.planned} title="In the plan, and not seen to be affected">
      ({formatCount(count)})
    </data>
  );
}

const outcome = (entry: NamedEntry): ReactNode => <Outcome outcome={entry.outcome} />;

export const WIDE_COLUMNS: Column<NamedEntry>[] = [
  { label: "Time", width: 150, cell: started },
  { label: "What happened", width: 240, grow: 10, cell: headline },
  { label: "Messages", kind: "figure", width: 96, cell: affected },
  { label: "Outcome", width: 112, cell: outcome },
  {
    label: "User",
    width: 110,
    grow: 2,
    cell: (entry) => (
      <>
        <CellText text={entry.actor} />
        {entry.tokenName && <Tag>token</Tag>}
      </>
    ),
  },
  { label: "Action", width: 140, grow: 2, cell: (entry) => <CellText text={actionLabel(entry.action)} /> },
  {
    label: "Cluster",
    width: 130,
    grow: 3,
    cell: (entry) => <CellText text={entry.clusterName ?? entry.clusterId} />,
  },
];

export const PHONE_COLUMNS: Column<NamedEntry>[] = [
  {
    label: "What happened",
    width: 180,
    grow: 1,
    cell: (entry, active) => (
      <StackedCell headline={headline(entry, active)}>
        {started(entry)} · {entry.actor} · {actionLabel(entry.action)}
      </StackedCell>
    ),
  },
  { label: "Outcome", width: 104, cell: outcome },
];
