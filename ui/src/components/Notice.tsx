import type { ReactNode } from "react";
import classes from "./Notice.module.css";
import { StatusIcon, type Tone } from "./Status";

interface NoticeProps {
  tone: Tone;
  title?: ReactNode;
  action?: ReactNode;
  /** Set when the notice answers something the user just did, so that a screen reader speaks it. */
  announce?: boolean;
  children?: ReactNode;
}

export function Notice({ tone, title, action, announce, children }: NoticeProps): ReactNode {
  return (
    <div className={classes.notice} data-tone={tone} role={announce ? "alert" : undefined}>
      <StatusIcon tone={tone} size={15} />
      <div className={classes.text}>
        {title && <p className={classes.title}>{title}</p>}
        {children}
      </div>
      {action && <div className={classes.action}>{action}</div>}
    </div>
  );
}

/** A dry run's warnings. They are whole paragraphs, so they share one notice and have no title. */
export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Notice tone="warning">
      {warnings.map((warning) => (
        <p key={warning} className={classes.warning}>
          {warning}
        </p>
      ))}
    </Notice>
  );
}

/** Keeps notices close together, and takes no room when there is none. */
export function Notices({ children }: { children: ReactNode }): ReactNode {
  return <div className={classes.notices}>{children}</div>;
}
