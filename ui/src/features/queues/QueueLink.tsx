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
}

export function QueueLink({ clusterId, queue, tabIndex }: QueueLinkProps): ReactNode {
  return (
    <Link {...queueLocation(clusterId, queue)} title={queue.name} tabIndex={tabIndex}>
      {queue.name}
    </Link>
  );
}
