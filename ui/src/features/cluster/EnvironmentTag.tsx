import type { ReactNode } from "react";
import classes from "./Environment.module.css";

export function EnvironmentTag({ environment }: { environment?: string | null }): ReactNode {
  if (!environment) return null;
  return (
    <b className={classes.tag} title={`Environment: ${environment}`}>
      {environment}
    </b>
  );
}
