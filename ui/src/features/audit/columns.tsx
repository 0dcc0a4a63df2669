import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Track } from "@/components/grid/VirtualTable";
import { Tag } from "@/components/Status";
import { formatInstant, formatMoment } from "@/format/time";
import classes from "./Audit.module.css";
import type { AuditView } from "./auditView";
import { headlineOf, type NamedEntry } from "./entries";
import { Outcome } from "./Outcome";

export interface AuditColumn extends Track {
  label: string;
  cell(entry: NamedEntry, active: boolean): ReactNode;
}

function headline(entry: NamedEntry, active: boolean): ReactNode {
  return (
    <Link
      from="/audit"
      to="/audit"
      search={(view: AuditView) => ({ ...view, entry: String(entry.id) })}
      replace
      resetScroll={false}
      preload={false}
      className={classes.headline}
      tabIndex={active ? 0 : -1}
      title={headlineOf(entry)}
      aria-haspopup="dialog"
    >
      {headlineOf(entry)}
    </Link>
  );
}

function started({ startedAt }: NamedEntry): ReactNode {
  return (
    <time dateTime={startedAt} title={formatInstant(startedAt)}>
      {formatMoment(startedAt)}
    </time>
  );
}

function text(value: string | null | undefined): ReactNode {
  return (
    value && (
      <span className={classes.text} title={value}>
        {value}
      </span>
    )
  );
}

const outcome = (entry: NamedEntry): ReactNode => <Outcome outcome={entry.outcome} />;

export const WIDE_COLUMNS: AuditColumn[] = [
  { label: "Time", width: 150, cell: started },
  { label: "What happened", width: 240, grow: 10, cell: headline },
  { label: "Outcome", width: 112, cell: outcome },
  {
    label: "User",
    width: 110,
    grow: 2,
    cell: (entry) => (
      <>
        {text(entry.actor)}
        {entry.tokenName && <Tag>token</Tag>}
      </>
    ),
  },
  { label: "Action", width: 140, grow: 2, cell: (entry) => text(entry.action) },
  { label: "Cluster", width: 130, grow: 3, cell: (entry) => text(entry.clusterName ?? entry.clusterId) },
];

export const PHONE_COLUMNS: AuditColumn[] = [
  {
    label: "What happened",
    width: 180,
    grow: 1,
    cell: (entry, active) => (
      <div className={classes.stacked}>
        {headline(entry, active)}
        <small className={classes.text}>
          {started(entry)} · {entry.actor} · {entry.action}
        </small>
      </div>
    ),
  },
  { label: "Outcome", width: 104, cell: outcome },
];
