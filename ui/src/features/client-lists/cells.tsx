import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { Ago } from "@/components/Ago";
import { ClippedName } from "@/components/ClippedName";
import { Absent } from "@/components/Figures";
import { CellText } from "@/components/grid/ColumnTable";
import table from "@/components/grid/ColumnTable.module.css";
import list from "@/features/live-list/LiveList.module.css";
import classes from "./ClientLists.module.css";
import type { OpenRow } from "./listView";

interface RowLinkProps {
  name: string;
  /** The row that it opens. */
  row: OpenRow;
  isOpen: boolean;
  active: boolean;
  /** For a row that is not an application's, or has no name of its own. */
  quiet: boolean;
  /** Tags. */
  children: ReactNode;
}

/** The first cell of a row, which opens it beside the list. */
export function RowLink({ name, row, isOpen, active, quiet, children }: RowLinkProps): ReactNode {
  return (
    <div className={list.name}>
      <Link
        to="."
        search={(view: object) => ({ ...view, ...row })}
        replace
        resetScroll={false}
        preload={false}
        className={`${table.headline} ${quiet ? classes.quiet : ""}`}
        tabIndex={active ? 0 : -1}
        title={name}
        aria-label={name}
        data-open={isOpen || undefined}
      >
        <ClippedName name={name} />
      </Link>
      {children}
    </div>
  );
}

export function Text({ value }: { value: string | null | undefined }): ReactNode {
  return value ? <CellText text={value} /> : <Absent meaning="None" />;
}

/** `lacking` is what it means to have no such time. */
export function Age({ time, lacking }: { time: string | null | undefined; lacking: string }): ReactNode {
  return time ? <Ago time={time} /> : <span className={classes.quiet}>{lacking}</span>;
}
