import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { RoutingType } from "@/api/schema.gen";
import { useCluster } from "@/features/cluster/clusterContext";
import { queueLocation } from "@/features/queues/QueueLink";
import classes from "./ClientLists.module.css";
import { type ClientListName, type ClientListView, listLocation } from "./listView";

interface ListLinkProps {
  list: ClientListName;
  view: ClientListView;
  /** In a row, the keyboard reaches it by opening the row. */
  inRow?: boolean;
  label?: string;
  children: ReactNode;
}

export function ListLink({ list, view, inRow, label, children }: ListLinkProps): ReactNode {
  const location = listLocation(useCluster().id, list, view);
  return (
    <Link {...location} className={classes.link} tabIndex={inRow ? -1 : undefined} aria-label={label}>
      {children}
    </Link>
  );
}

interface ConsumedQueueProps {
  queue: string;
  address: string;
  routingType?: RoutingType | null;
}

/** With no routing type, only the usual kind of queue can be named, and any other is searched for. */
export function ConsumedQueue({ queue: name, address, routingType }: ConsumedQueueProps): ReactNode {
  const clusterId = useCluster().id;
  const location =
    routingType || name === address
      ? queueLocation(clusterId, { name, address, routingType: routingType ?? "ANYCAST" })
      : ({ to: "/clusters/$clusterId/queues", params: { clusterId }, search: { q: name } } as const);
  return (
    <Link {...location} className={classes.link}>
      {name}
    </Link>
  );
}

export function AddressLink({ address }: { address: string }): ReactNode {
  const clusterId = useCluster().id;
  return (
    <Link
      to="/clusters/$clusterId/addresses"
      params={{ clusterId }}
      search={{ q: address }}
      className={classes.link}
    >
      {address}
    </Link>
  );
}
