import { useDocumentVisibility } from "@mantine/hooks";
import type { QueryKey } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { ALERTS_KEY } from "@/api/alertCount";
import { API_ROOT } from "@/api/client";
import { type ClusterPart, clusterKey, clustersQuery, EVERY_CLUSTER_KEY } from "@/api/clusters";
import { queryClient } from "@/api/queryClient";
import type { Topic } from "@/api/schema.gen";
import { useMaySomewhere } from "@/features/permissions/usePermissions";
import { rereadAccess, rereadPrincipal, useForgetAbsentClusters } from "./access";
import { createCoalescer } from "./coalesce";
import { Connection, type ConnectionState } from "./connection";

const PARTS_BY_TOPIC: Partial<Record<Topic, ClusterPart[]>> = {
  // A node's state decides which queue figures are stale.
  topology: ["topology", "capabilities", "registration", "queues"],
  health: ["topology", "capabilities", "queues"],
  queues: ["queues", "topology"],
  findings: ["findings"],
  runs: ["runs"],
};

/** Every cluster's events refresh the overview, so on a large estate it needs a pace of its own. */
const REFRESH_GAP_MS = 1000;
/** How often someone with no stream asks whether they have been given a role. */
const AWAIT_GRANT_MS = 10_000;

const coalesce = createCoalescer();

function refresh(queryKey: QueryKey): void {
  void coalesce(JSON.stringify(queryKey), async () => {
    await queryClient.invalidateQueries({ queryKey }, { cancelRefetch: false });
    await new Promise((resolve) => setTimeout(resolve, REFRESH_GAP_MS));
  });
}

function connect(onState: (state: ConnectionState) => void): Connection {
  return new Connection(`${API_ROOT}/stream?topics=topology,health,queues,findings,alerts,runs`, {
    onState(state) {
      onState(state);
      // A stream also ends when its session does.
      if (state === "connecting") void coalesce("principal", rereadPrincipal);
    },
    onChange(topic, clusterId) {
      if (topic !== "runs") refresh(topic === "alerts" ? ALERTS_KEY : clustersQuery.queryKey);
      for (const part of PARTS_BY_TOPIC[topic] ?? []) refresh(clusterKey(clusterId, part));
    },
    onRefreshAll() {
      void queryClient.invalidateQueries({ queryKey: EVERY_CLUSTER_KEY }, { cancelRefetch: false });
      void coalesce("principal", rereadPrincipal);
    },
    onAccess: () => void coalesce("access", rereadAccess),
    isServerUp: rereadPrincipal,
  });
}

/**
 * Keeps the query cache current. A hidden tab lets go of its stream: browsers allow only six per host.
 * Someone who may read no cluster is refused the stream, and so has no state.
 */
export function useLiveUpdates(): ConnectionState | undefined {
  const [state, setState] = useState<ConnectionState>("connecting");
  const visible = useDocumentVisibility() === "visible";
  const mayListen = useMaySomewhere()("cluster.read");
  useForgetAbsentClusters();
  useEffect(() => {
    if (!visible) return;
    if (!mayListen) {
      void queryClient.invalidateQueries(clustersQuery);
      const timer = setInterval(rereadPrincipal, AWAIT_GRANT_MS);
      return () => clearInterval(timer);
    }
    const connection = connect(setState);
    return () => connection.close();
  }, [visible, mayListen]);
  return mayListen ? state : undefined;
}
