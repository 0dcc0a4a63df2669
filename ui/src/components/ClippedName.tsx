import type { ReactNode } from "react";
import { isUuid, splitName } from "@/format/names";
import classes from "./ClippedName.module.css";

/** A name on one line. With too little room it loses its middle, since siblings differ at the end. */
export function ClippedName({ name }: { name: string }): ReactNode {
  const [start, end] = splitName(name);
  return (
    <span className={classes.name}>
      <span>{start}</span>
      {end && <span className={isUuid(end) ? classes.uuid : classes.end}>{end}</span>}
    </span>
  );
}
