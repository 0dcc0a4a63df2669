import type { ReactNode } from "react";
import classes from "./SimpleTable.module.css";

/**
 * A short table of figures. Row headers are on the left, and data cells on the right.
 * A cell may be marked `data-text` (aligned left), `data-quiet`, `data-bar` (room for a bar) or
 * `data-wide` (left out on a phone).
 */
export function SimpleTable({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className={classes.frame} tabIndex={0}>
      <table aria-label={label}>{children}</table>
    </div>
  );
}

/** The content of a row header. A link in it is stretched over the whole row. */
export function RowTitle({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.title}>{children}</div>;
}
