import type { ReactNode } from "react";
import classes from "./DialogActions.module.css";

interface DialogActionsProps {
  /** Scrolls with the rest, so that a change is not confirmed with its warnings still out of view. */
  confirms?: boolean;
  children: ReactNode;
}

/** The buttons at a dialog's foot, which stay in view while a tall dialog scrolls. It must come last. */
export function DialogActions({ confirms, children }: DialogActionsProps): ReactNode {
  return (
    <div className={classes.actions} data-confirms={confirms || undefined}>
      {children}
    </div>
  );
}
