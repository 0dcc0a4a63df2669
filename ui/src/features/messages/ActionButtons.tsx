import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import type { Message } from "@/api/schema.gen";
import { ACTION_WORDS } from "@/features/changes/wording";
import { ACTION_ICONS, actionsFor, type PendingAction } from "./actions";
import classes from "./Messages.module.css";

interface ActionButtonsProps {
  messages: Message[];
  onAct(pending: PendingAction): void;
}

/** The changes that can be made to chosen messages. */
export function ActionButtons({ messages, onAct }: ActionButtonsProps): ReactNode {
  const buttons = actionsFor(messages).map((action) => {
    const Icon = ACTION_ICONS[action];
    return (
      <Button
        key={action}
        leftSection={<Icon size={14} />}
        onClick={() => onAct({ action, pick: { messages } })}
      >
        {ACTION_WORDS[action].verb}
      </Button>
    );
  });
  return <div className={classes.changes}>{buttons}</div>;
}
