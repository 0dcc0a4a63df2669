import type { CSSProperties, ReactNode } from "react";
import { ACTIVE_LINK, type VirtualRows } from "./useVirtualRows";
import classes from "./VirtualTable.module.css";

/** A column's least width in pixels, and its share of any spare width. */
export interface Track {
  width: number;
  grow?: number;
}

interface VirtualTableProps {
  label: string;
  className: string | undefined;
  rows: VirtualRows;
  /** How many rows there are, loaded or not, if that is known. */
  total: number | undefined;
  tracks: Track[];
  header: ReactNode;
  children(index: number): ReactNode;
}

const HEADER_HEIGHT = 34;

export function VirtualTable({
  label,
  className,
  rows,
  total,
  tracks,
  header,
  children,
}: VirtualTableProps): ReactNode {
  const style = {
    "--columns": tracks
      .map(({ width, grow }) => (grow ? `minmax(${width}px, ${grow}fr)` : `${width}px`))
      .join(" "),
    "--row-height": `${rows.rowHeight}px`,
    "--header-height": `${HEADER_HEIGHT}px`,
    minWidth: tracks.reduce((sum, { width }) => sum + width, 0),
  } as CSSProperties;
  return (
    <div ref={rows.scroller} className={classes.scroller}>
      <table
        className={`${classes.grid} ${className}`}
        style={style}
        aria-label={label}
        aria-rowcount={total === undefined ? -1 : total + 1}
      >
        {header}
        <tbody data-focus-heir={ACTIVE_LINK} style={{ height: rows.count * rows.rowHeight }}>
          {rows.drawn.map((index) => children(index))}
        </tbody>
      </table>
    </div>
  );
}
