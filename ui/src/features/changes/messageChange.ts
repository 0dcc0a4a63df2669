import type { BrokerChange } from "@/api/brokerChange";
import { changeMessages, type MessageAction } from "@/api/messageChanges";
import { startRun, untilEnded } from "@/api/runs";
import type { Message, MessageSelection } from "@/api/schema.gen";
import { acrossNodes, type NodePart } from "./acrossNodes";
import { ACTION_WORDS } from "./wording";

export type MessageRef = Pick<Message, "id" | "node" | "nodeName" | "state">;

/** Which messages of a queue. With no `node`, those on every node. */
export type MessagePick =
  { messages: MessageRef[] } | { filter: string; node?: string } | { all: true; node?: string };

/** What an operator can ask for. A replay is always a run. */
export type MessageIntent = MessageAction | "replay";

export interface MessageChangeRequest {
  queue: string;
  pick: MessagePick;
  target?: string;
}

type Send = (selection: MessageSelection) => BrokerChange;

function select(
  request: MessageChangeRequest,
  action: keyof typeof ACTION_WORDS,
  send: Send,
  clusterId: string,
) {
  const { queue, pick, target } = request;
  if (!("messages" in pick)) return send({ queue, target, ...pick });

  // An id is local to its node, so each node gets a request of its own.
  const names = new Map(pick.messages.map(({ node, nodeName }) => [node, nodeName]));
  const parts = [...names].map(([node, nodeName]): NodePart => {
    const ids = pick.messages.filter((message) => message.node === node).map(({ id }) => id);
    return { node, nodeName, change: send({ queue, target, node, ids }) };
  });
  const { does, done } = ACTION_WORDS[action];
  const destination = action === "park" ? " in the trash" : target === undefined ? "" : ` to ${target}`;
  const wording = {
    intention: (messages: string) => `${does} ${messages} from ${queue}${destination}`,
    done,
  };
  // A queue has only one open run at a time.
  return acrossNodes(parts, wording, action === "park" ? (run) => untilEnded(clusterId, run.id) : undefined);
}

export function messageChange(
  clusterId: string,
  action: MessageAction,
  request: MessageChangeRequest,
): BrokerChange {
  return select(request, action, (selection) => changeMessages(clusterId, action, selection), clusterId);
}

export function messageRun(
  clusterId: string,
  kind: "move" | "retry" | "replay" | "park",
  request: MessageChangeRequest,
  perSecond?: number,
): BrokerChange {
  return select(
    request,
    kind,
    (selection) => startRun(clusterId, { ...selection, kind, perSecond }),
    clusterId,
  );
}
