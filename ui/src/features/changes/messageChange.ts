import type { BrokerChange } from "@/api/brokerChange";
import { changeMessages, type MessageAction } from "@/api/messageChanges";
import type { Message } from "@/api/schema.gen";
import { acrossNodes } from "./acrossNodes";
import { ACTION_WORDS } from "./wording";

export type MessageRef = Pick<Message, "id" | "node" | "nodeName">;

/** Which messages of a queue. With no `node`, those on every node. */
export type MessagePick =
  { messages: MessageRef[] } | { filter: string; node?: string } | { all: true; node?: string };

export interface MessageChangeRequest {
  action: MessageAction;
  queue: string;
  pick: MessagePick;
  target?: string;
}

export function messageChange(clusterId: string, request: MessageChangeRequest): BrokerChange {
  const { action, queue, pick, target } = request;
  if (!("messages" in pick)) return changeMessages(clusterId, action, { queue, target, ...pick });

  // An id is local to its node, so each node gets a request of its own.
  const names = new Map(pick.messages.map(({ node, nodeName }) => [node, nodeName]));
  const parts = [...names].map(([node, nodeName]) => {
    const ids = pick.messages.filter((message) => message.node === node).map(({ id }) => id);
    return { node, nodeName, change: changeMessages(clusterId, action, { queue, target, node, ids }) };
  });
  const { does, done } = ACTION_WORDS[action];
  const destination = target === undefined ? "" : ` to ${target}`;
  return acrossNodes(parts, {
    intention: (messages) => `${does} ${messages} from ${queue}${destination}`,
    done,
  });
}
