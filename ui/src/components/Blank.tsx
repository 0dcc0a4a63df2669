import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./Blank.module.css";
import type { Tone } from "./Status";

interface BlankProps {
  icon: LucideIcon;
  title: string;
  tone?: Tone;
  action?: ReactNode;
  children?: ReactNode;
}

/** Fills the place of content that is absent, and says why and what to do next. */
export function Blank({ icon: Icon, title, tone = "idle", action, children }: BlankProps): ReactNode {
  return (
    <div className={classes.blank} data-tone={tone} role={tone === "critical" ? "alert" : undefined}>
      <span className={classes.emblem}>
        <Icon size={20} strokeWidth={1.75} />
      </span>
      <h2>{title}</h2>
      <div className={classes.text}>{children}</div>
      {action && <div className={classes.action}>{action}</div>}
    </div>
  );
}
