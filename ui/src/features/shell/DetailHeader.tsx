import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { TAKES_FOCUS } from "@/components/takesFocus";
import classes from "./DetailHeader.module.css";

interface DetailHeaderProps {
  /** A link to the list that it is in. */
  parent: ReactNode;
  name: string;
  marks?: ReactNode;
  /** For a page that replaces its list with no change of route. */
  takesFocus?: boolean;
  /** Its tabs, and then its actions. */
  children?: ReactNode;
}

/** The head of one thing's page. */
export function DetailHeader({ parent, name, marks, takesFocus, children }: DetailHeaderProps): ReactNode {
  return (
    <div className={classes.header}>
      <div className={classes.name}>
        {parent}
        <ChevronRight size={15} />
        <h2 {...(takesFocus && TAKES_FOCUS)}>{name}</h2>
        {marks}
      </div>
      {children}
    </div>
  );
}
