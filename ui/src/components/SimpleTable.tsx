import type { ReactNode } from "react";
import classes from "./SimpleTable.module.css";

export interface Heading {
  label: string;
  /** `text` is aligned left, and `bar` has room for a depth bar. */
  kind?: "text" | "bar";
  /** Left out on a phone. Mark the column's cells `data-wide` too. */
  wide?: boolean;
}

interface SimpleTableProps {
  label: string;
  headings: Heading[];
  /** The rows, each starting with a row header. A cell marked `data-quiet` recedes. */
  children: ReactNode;
}

/** A short table of figures. */
export function SimpleTable({ label, headings, children }: SimpleTableProps): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className={classes.frame} tabIndex={0}>
      <table aria-label={label}>
        <thead>
          <tr>
            {headings.map((heading, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: two brokers may share a name, and headings hold no state
              <th key={index} scope="col" data-kind={heading.kind} data-wide={heading.wide || undefined}>
                {heading.label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** A row header. Its link is stretched over the row, and a part marked `data-narrow` shows only on a phone. */
export function RowTitle({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.title}>{children}</div>;
}
