import type {
  Channel,
  Holder,
  Message,
  MessagePage,
  MessageState,
  NodeMessages,
  Tally,
} from "@/api/schema.gen";
import { formatCount } from "@/format/numbers";
import { messageKey } from "./messageView";

export const STATE_WORDS: Record<MessageState, string> = {
  ready: "ready",
  inFlight: "in flight",
  scheduled: "scheduled",
};
export const STATES = Object.keys(STATE_WORDS) as MessageState[];

export const CHANNEL_NAMES: Record<Channel, string> = {
  core: "Core",
  jolokia: "Jolokia",
  mixed: "Core and Jolokia",
};

export type NodeHolder = Holder & Pick<NodeMessages, "node" | "nodeName">;

/** The pages loaded so far, as one answer. */
export interface Listing {
  messages: Message[];
  /** Missing if no node that has the queue answered, since that is not a count of zero. */
  tally: Tally | undefined;
  channel: Channel;
  /** A node's trouble on any page counts for the whole listing. */
  nodes: NodeMessages[];
  holders: NodeHolder[];
  complete: boolean;
  readAt: string;
}

export function joinPages([first, ...later]: MessagePage[]): Listing | undefined {
  if (!first) return undefined;
  const pages = [first, ...later];
  const nodes = first.nodes.map((node) => {
    const reads = pages.flatMap((page) => page.nodes).filter((read) => read.node === node.node);
    return {
      ...node,
      fault: reads.find((read) => read.fault)?.fault,
      fallback: reads.find((read) => read.fallback)?.fallback,
      shifted: reads.some((read) => read.shifted),
    };
  });
  // A queue that moved between two pages' reads can put a message on both.
  const unique = new Map(
    pages.flatMap((page) => page.items).map((message) => [messageKey(message), message]),
  );
  return {
    messages: [...unique.values()],
    tally: nodes.some((node) => node.tally) ? first.tally : undefined,
    channel: later.every((page) => page.channel === first.channel) ? first.channel : "mixed",
    nodes,
    holders: nodes.flatMap(({ node, nodeName, holders }) =>
      holders.map((one) => ({ ...one, node, nodeName })),
    ),
    complete: pages.every((page) => page.complete),
    readAt: first.readAt,
  };
}

/** "0 ready, 5 in flight, 3 scheduled". */
export function describeTally(tally: Tally): string {
  return STATES.map((state) => `${formatCount(tally[state])} ${STATE_WORDS[state]}`).join(", ");
}

export function holderOf(message: Message, holders: NodeHolder[]): NodeHolder | undefined {
  return holders.find(({ id, node }) => id === message.heldBy && node === message.node);
}

export function holderName(holder: Holder): string {
  return holder.clientId || holder.remoteAddress || holder.id;
}
