import { CornerUpRight, Eraser, Hourglass, type LucideIcon, RotateCcw, Trash2 } from "lucide-react";
import type { MessageAction } from "@/api/messageChanges";
import type { Message } from "@/api/schema.gen";
import type { MessagePick } from "@/features/changes/messageChange";
import { originOf } from "./originOf";

export const ACTION_ICONS: Record<MessageAction, LucideIcon> = {
  move: CornerUpRight,
  retry: RotateCcw,
  expire: Hourglass,
  delete: Trash2,
  purge: Eraser,
};

/** A change that waits in its dialog. */
export interface PendingAction {
  action: MessageAction;
  pick: MessagePick;
}

/** A retry goes back to a message's origin, so it is offered only where there is one. */
export function actionsFor(messages: Message[]): MessageAction[] {
  const canRetry = messages.some(originOf);
  return canRetry ? ["retry", "move", "expire", "delete"] : ["move", "expire", "delete"];
}
