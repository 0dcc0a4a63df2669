import { type ReactNode, useId } from "react";
import classes from "./Page.module.css";
import { TAKES_FOCUS } from "./takesFocus";

/** The scrolling body of a screen. A narrow one suits forms and prose. */
export function Page({ narrow, children }: { narrow?: boolean; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <div className={classes.scroller} tabIndex={0}>
      <div className={classes.page} data-narrow={narrow || undefined}>
        {children}
      </div>
    </div>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  action?: ReactNode;
  /** For a step that replaces another, so that it is read out and the keyboard starts here. */
  takesFocus?: boolean;
  children: ReactNode;
}

export function Section({ title, description, action, takesFocus, children }: SectionProps): ReactNode {
  const headingId = useId();
  return (
    <section className={classes.section} aria-labelledby={headingId}>
      <div className={classes.heading}>
        <div>
          <h2 id={headingId} {...(takesFocus && TAKES_FOCUS)}>
            {title}
          </h2>
          {description && <p>{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

/** A bordered box whose children are divided by rules. */
export function Panel({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.panel}>{children}</div>;
}

export function PanelBody({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.body}>{children}</div>;
}

export function PanelFooter({ note, children }: { note?: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div className={classes.footer}>
      <div role="status">{note}</div>
      {children}
    </div>
  );
}

interface PanelRowProps {
  title: ReactNode;
  description?: ReactNode;
  /** Shown below, at the row's full width. */
  detail?: ReactNode;
  children?: ReactNode;
}

/** One thing on the left, and its state or controls on the right. */
export function PanelRow({ title, description, detail, children }: PanelRowProps): ReactNode {
  return (
    <div className={classes.row}>
      <div className={classes.subject}>
        <div className={classes.title}>{title}</div>
        {description && <div className={classes.description}>{description}</div>}
      </div>
      {children && <div className={classes.controls}>{children}</div>}
      {detail && <div className={classes.detail}>{detail}</div>}
    </div>
  );
}

/** Stands in for a panel's rows, and says why there are none. */
export function PanelNote({ children }: { children: ReactNode }): ReactNode {
  return <p className={`${classes.row} ${classes.description}`}>{children}</p>;
}
