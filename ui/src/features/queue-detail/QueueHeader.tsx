import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { queueQuery } from "@/api/queues";
import type { QueueKey } from "@/api/schema.gen";
import { isWithdrawn } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { messagesLocation } from "@/features/messages/MessagesLink";
import { QueueActions } from "@/features/queue-lifecycle/QueueActions";
import { queueLocation } from "@/features/queues/QueueLink";
import { QueueTags } from "@/features/queues/QueueMarks";
import { DetailHeader } from "@/features/shell/DetailHeader";
import { SubTabs } from "@/features/shell/SubTabs";

export function QueueHeader({ queue }: { queue: QueueKey }): ReactNode {
  const clusterId = useCluster().id;
  const detail = useQuery(queueQuery(clusterId, queue));
  const row = isWithdrawn(detail.error) ? undefined : detail.data?.queue;
  return (
    <DetailHeader
      parent={
        <Link to="/clusters/$clusterId/queues" params={{ clusterId }} activeOptions={{ exact: true }}>
          Queues
        </Link>
      }
      name={queue.name}
      marks={row && <QueueTags queue={row} />}
    >
      <SubTabs label="Queue">
        <Link {...queueLocation(clusterId, queue)} activeOptions={{ exact: true, includeSearch: false }}>
          Overview
        </Link>
        <Link {...messagesLocation(clusterId, queue)} activeOptions={{ includeSearch: false }}>
          Messages
        </Link>
      </SubTabs>
      {row && <QueueActions queue={row} />}
    </DetailHeader>
  );
}
