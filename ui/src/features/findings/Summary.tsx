import type { ReactNode } from "react";
import classes from "./Headline.module.css";
import { partsOf } from "./sentence";

/** A finding's or an alert's sentence. Only its subject stands out, so that a list can be scanned by name. */
export function Summary({ text, names }: { text: string; names: (string | null | undefined)[] }): ReactNode {
  const { before, subject, after, reason } = partsOf(text, names);
  return (
    <span className={classes.summary}>
      {before}
      {subject && <b>{subject}</b>}
      {after}
      {reason && <span>{reason}</span>}
    </span>
  );
}
