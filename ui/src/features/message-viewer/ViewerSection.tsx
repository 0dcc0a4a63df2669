import type { ReactNode } from "react";
import classes from "./Viewer.module.css";

interface ViewerSectionProps {
  title: string;
  note?: ReactNode;
  children: ReactNode;
}

export function ViewerSection({ title, note, children }: ViewerSectionProps): ReactNode {
  return (
    <section className={classes.section} aria-label={title}>
      <div>
        <h3>{title}</h3>
        <span>{note}</span>
      </div>
      {children}
    </section>
  );
}
