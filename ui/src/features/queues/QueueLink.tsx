import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { keyOf } from "@/api/queues";
import type { QueueKey } from "@/api/schema.gen";

export function queueLocation(clusterId: string, queue: QueueKey) {
  return { to: "/clusters/$clusterId/queues/detail", params: { clusterId }, search: keyOf(queue) } as const;
}

interface QueueLinkProps {
  clusterId: string;
  queue: QueueKey;
  tabIndex?: number;
  /** Another way to draw the name. */
  children?: ReactNode;
}

export function QueueLink({ clusterId, queue, tabIndex, children }: QueueLinkProps): ReactNode {
  return (
    <Link {...queueLocation(clusterId, queue)} title={queue.name} aria-label={queue.name} tabIndex={tabIndex}>
      {children ?? queue.name}
    </Link>
  );
}
