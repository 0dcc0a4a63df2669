import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./DetailHeader.module.css";

interface DetailHeaderProps {
  /** A link to the list that it is in. */
  parent: ReactNode;
  name: string;
  marks?: ReactNode;
  /** Its tabs, and then its actions. */
  children: ReactNode;
}

/** The head of one thing's page. */
export function DetailHeader({ parent, name, marks, children }: DetailHeaderProps): ReactNode {
  return (
    <div className={classes.header}>
      <div className={classes.name}>
        {parent}
        <ChevronRight size={15} />
        <h2>{name}</h2>
        {marks}
      </div>
      {children}
    </div>
  );
}
