import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { queueQuery } from "@/api/queues";
import type { QueueKey } from "@/api/schema.gen";
import { isWithdrawn } from "@/components/Loaded";
import { useCluster } from "@/features/cluster/clusterContext";
import { messagesLocation } from "@/features/messages/MessagesLink";
import { QueueActions } from "@/features/queue-lifecycle/QueueActions";
import { queueLocation } from "@/features/queues/QueueLink";
import { QueueTags } from "@/features/queues/QueueMarks";
import { SubTabs } from "@/features/shell/SubTabs";
import classes from "./QueueHeader.module.css";

export function QueueHeader({ queue }: { queue: QueueKey }): ReactNode {
  const clusterId = useCluster().id;
  const detail = useQuery(queueQuery(clusterId, queue));
  const row = isWithdrawn(detail.error) ? undefined : detail.data?.queue;
  return (
    <div className={classes.header}>
      <div className={classes.name}>
        <Link to="/clusters/$clusterId/queues" params={{ clusterId }} activeOptions={{ exact: true }}>
          Queues
        </Link>
        <ChevronRight size={15} />
        <h2>{queue.name}</h2>
        {row && <QueueTags queue={row} />}
      </div>
      <SubTabs label="Queue">
        <Link {...queueLocation(clusterId, queue)} activeOptions={{ exact: true, includeSearch: false }}>
          Overview
        </Link>
        <Link {...messagesLocation(clusterId, queue)} activeOptions={{ includeSearch: false }}>
          Messages
        </Link>
      </SubTabs>
      {row && <QueueActions queue={row} />}
    </div>
  );
}
