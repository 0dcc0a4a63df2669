import { CloseButton } from "@mantine/core";
import type { ReactNode } from "react";
import type { Message } from "@/api/schema.gen";
import { ActionButtons } from "./ActionButtons";
import type { PendingAction } from "./actions";
import classes from "./Messages.module.css";
import { MAX_TICKED } from "./ticks";

interface TickBarProps {
  ticked: Message[];
  onAct(pending: PendingAction): void;
  onClear(): void;
}

/** Below the rows, so that they stay where they are when it appears. */
export function TickBar({ ticked, onAct, onClear }: TickBarProps): ReactNode {
  return (
    <section className={classes.tickBar} aria-label="Ticked messages">
      <span role="status">
        {ticked.length} ticked{ticked.length >= MAX_TICKED && ", the most at once"}
      </span>
      <CloseButton size="sm" aria-label="Clear ticked rows" onClick={onClear} />
      <ActionButtons messages={ticked} onAct={onAct} />
    </section>
  );
}
