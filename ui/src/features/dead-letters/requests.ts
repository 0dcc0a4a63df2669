import type { DeadLetterGroup } from "@/api/schema.gen";
import type { MessageIntent, MessagePick } from "@/features/changes/messageChange";
import { ACTION_WORDS } from "@/features/changes/wording";
import { isHoldingQueue } from "@/features/trash/holdingQueues";
import { type GroupOrigin, nameGroup } from "./groupOrigin";

/** A change to dead letters that the operator has asked to preview. */
export interface DeadLetterRequest {
  queue: string;
  action: MessageIntent;
  pick: MessagePick;
  title?: string;
}

export function describeGroup(group: GroupOrigin): string {
  const name = nameGroup(group);
  const letters =
    group.origin && isHoldingQueue(group.origin.queue) ? "restored dead letters" : "dead letters";
  return name ? `${letters} of ${name}` : `${letters} with no origin`;
}

export function groupRequest(
  queue: string,
  action: MessageIntent,
  group: DeadLetterGroup,
): DeadLetterRequest {
  const title = `${ACTION_WORDS[action].verb} ${describeGroup(group)}`;
  return { queue, action, pick: { filter: group.filter }, title };
}

export function queueRequest(queue: string, action: MessageIntent): DeadLetterRequest {
  const title = action === "purge" ? undefined : `${ACTION_WORDS[action].verb} everything in ${queue}`;
  return { queue, action, pick: { all: true }, title };
}
