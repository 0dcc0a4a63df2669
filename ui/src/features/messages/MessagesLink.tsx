import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { keyOf } from "@/api/queues";
import type { QueueKey } from "@/api/schema.gen";
import { MESSAGES_PATH, type MessageView } from "./messageView";

type Narrowing = Pick<MessageView, "state" | "node" | "filter" | "dialog">;

export function messagesLocation(clusterId: string, queue: QueueKey, view: Narrowing = {}) {
  return { to: MESSAGES_PATH, params: { clusterId }, search: { ...keyOf(queue), ...view } } as const;
}

interface MessagesLinkProps extends Omit<Narrowing, "dialog"> {
  clusterId: string;
  queue: QueueKey;
  className?: string;
  tabIndex?: number;
  children: ReactNode;
}

/** Leads to a queue's messages, or to some of them. */
export function MessagesLink({
  clusterId,
  queue,
  state,
  node,
  filter,
  ...link
}: MessagesLinkProps): ReactNode {
  return <Link {...messagesLocation(clusterId, queue, { state, node, filter })} {...link} />;
}
