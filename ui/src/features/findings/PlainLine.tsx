import type { ReactNode } from "react";
import { StatusIcon, type Tone } from "@/components/Status";
import classes from "./Headline.module.css";

interface PlainLineProps {
  tone: Tone;
  title?: string;
  children?: ReactNode;
}

/** A line among findings that is not one, such as that there are none. */
export function PlainLine({ tone, title, children }: PlainLineProps): ReactNode {
  return (
    <span className={classes.headline}>
      <StatusIcon tone={tone} size={16} />
      <span>
        <strong>{title}</strong> {children}
      </span>
    </span>
  );
}
