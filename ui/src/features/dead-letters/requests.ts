import type { MessageAction } from "@/api/messageChanges";
import type { DeadLetterGroup } from "@/api/schema.gen";
import type { MessagePick } from "@/features/changes/messageChange";
import { ACTION_WORDS } from "@/features/changes/wording";

/** A change to dead letters that the operator has asked to preview. */
export interface DeadLetterRequest {
  queue: string;
  action: MessageAction;
  pick: MessagePick;
  title?: string;
}

export function describeGroup({ origin }: Pick<DeadLetterGroup, "origin">): string {
  return origin ? `dead letters of ${origin.queue}` : "dead letters with no origin";
}

export function groupRequest(
  queue: string,
  action: MessageAction,
  group: DeadLetterGroup,
): DeadLetterRequest {
  const title = `${ACTION_WORDS[action].verb} ${describeGroup(group)}`;
  return { queue, action, pick: { filter: group.filter }, title };
}

export function queueRequest(queue: string, action: MessageAction): DeadLetterRequest {
  const title = action === "purge" ? undefined : `${ACTION_WORDS[action].verb} everything in ${queue}`;
  return { queue, action, pick: { all: true }, title };
}
