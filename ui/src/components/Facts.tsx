import type { ReactNode } from "react";
import classes from "./Facts.module.css";

export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <dl className={classes.facts}>{children}</dl>;
}

export function Fact({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

/** Facts by their labels. One with no value is left out. */
export function FactList({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  const rows = Object.entries(facts).filter(([, value]) => value);
  return (
    <Facts>
      {rows.map(([label, value]) => (
        <Fact key={label} label={label}>
          {value}
        </Fact>
      ))}
    </Facts>
  );
}
