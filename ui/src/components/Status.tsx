import {
  CircleCheck,
  CircleDashed,
  CircleDot,
  Info,
  type LucideIcon,
  OctagonAlert,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";
import classes from "./Status.module.css";

export type Tone = "ok" | "warning" | "critical" | "info" | "idle" | "unknown";

/** How a state is shown. */
export interface Look {
  label: string;
  tone: Tone;
}

/** Each tone has a shape of its own, so that state never rests on colour alone. */
const SHAPES: Record<Tone, LucideIcon> = {
  ok: CircleCheck,
  warning: TriangleAlert,
  critical: OctagonAlert,
  info: Info,
  idle: CircleDot,
  unknown: CircleDashed,
};

interface StatusIconProps {
  tone: Tone;
  /** For an icon that has no words beside it. */
  label?: string;
  size?: number;
}

export function StatusIcon({ tone, label, size = 14 }: StatusIconProps): ReactNode {
  const Shape = SHAPES[tone];
  const naming = label ? { role: "img", "aria-label": label } : {};
  return <Shape size={size} strokeWidth={2.25} data-tone={tone} className={classes.icon} {...naming} />;
}

export function Status({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={classes.status} data-tone={tone}>
      <StatusIcon tone={tone} size={13} />
      {children}
    </span>
  );
}

export function StatusOf({ look }: { look: Look }): ReactNode {
  return <Status tone={look.tone}>{look.label}</Status>;
}

/** A small label for a trait, such as "paused". */
export function Tag({ tone = "idle", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={classes.tag} data-tone={tone}>
      {children}
    </span>
  );
}
