import { CloseButton } from "@mantine/core";
import type { ReactNode } from "react";
import classes from "./Messages.module.css";
import { MAX_TICKED } from "./ticks";

interface TickBarProps {
  count: number;
  onClear(): void;
  /** What can be done with them. */
  children: ReactNode;
}

/** Below the rows, so that they stay where they are when it appears. */
export function TickBar({ count, onClear, children }: TickBarProps): ReactNode {
  return (
    <section className={classes.tickBar} aria-label="Ticked messages">
      <span role="status">
        {count} ticked{count >= MAX_TICKED && ", the most at once"}
      </span>
      <CloseButton size="sm" aria-label="Clear ticked rows" onClick={onClear} />
      {children}
    </section>
  );
}
