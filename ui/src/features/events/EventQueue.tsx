import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { queueMatchesQuery } from "@/api/queues";
import { useCluster } from "@/features/cluster/clusterContext";
import { QueueLink } from "@/features/queues/QueueLink";

/** A link to a queue needs its routing type, which events lack, and the queue may be gone. So the grid is asked. */
export function EventQueue({ name, address }: { name: string; address?: string | null }): ReactNode {
  const clusterId = useCluster().id;
  const page = useQuery(queueMatchesQuery(clusterId, name)).data;
  const queue = page?.items.find((row) => row.name === name && (!address || row.address === address));
  if (queue) return <QueueLink clusterId={clusterId} queue={queue} />;
  if (page && !page.nextCursor) {
    return (
      <span>
        {name} <small>not in the grid now</small>
      </span>
    );
  }
  return (
    <Link to="/clusters/$clusterId/queues" params={{ clusterId }} search={{ q: name }}>
      {name}
    </Link>
  );
}
