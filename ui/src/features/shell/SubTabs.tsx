import type { ReactNode } from "react";
import classes from "./SubTabs.module.css";

/** Links to the views within one section. They sit on the rule under their row. */
export function SubTabs({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <nav className={classes.tabs} aria-label={label}>
      {children}
    </nav>
  );
}
