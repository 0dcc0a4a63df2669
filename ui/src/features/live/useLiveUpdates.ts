import { useDocumentVisibility } from "@mantine/hooks";
import type { QueryKey } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { fetchPrincipal } from "@/api/access";
import { API_ROOT } from "@/api/client";
import { type ClusterPart, clusterKey, clustersQuery, EVERY_CLUSTER_KEY } from "@/api/clusters";
import { queryClient } from "@/api/queryClient";
import type { Topic } from "@/api/schema.gen";
import { createCoalescer } from "./coalesce";
import { Connection, type ConnectionState } from "./connection";

const PARTS_BY_TOPIC: Partial<Record<Topic, ClusterPart[]>> = {
  // A node's state decides which queue figures are stale.
  topology: ["topology", "capabilities", "registration", "queues"],
  health: ["topology", "capabilities", "queues"],
  queues: ["queues", "topology"],
};

/** Every cluster's events refresh the overview, so on a large estate it needs a pace of its own. */
const REFRESH_GAP_MS = 1000;
const PROBE_TIMEOUT_MS = 4000;

const coalesce = createCoalescer();

function refresh(queryKey: QueryKey): void {
  void coalesce(JSON.stringify(queryKey), async () => {
    await queryClient.invalidateQueries({ queryKey }, { cancelRefetch: false });
    await new Promise((resolve) => setTimeout(resolve, REFRESH_GAP_MS));
  });
}

function connect(onState: (state: ConnectionState) => void): Connection {
  return new Connection(`${API_ROOT}/stream`, {
    onState,
    onChange(topic, clusterId) {
      refresh(clustersQuery.queryKey);
      for (const part of PARTS_BY_TOPIC[topic] ?? []) refresh(clusterKey(clusterId, part));
    },
    onRefreshAll: () =>
      void queryClient.invalidateQueries({ queryKey: EVERY_CLUSTER_KEY }, { cancelRefetch: false }),
    isServerUp: () =>
      fetchPrincipal(AbortSignal.timeout(PROBE_TIMEOUT_MS)).then(
        () => true,
        () => false,
      ),
  });
}

/** Keeps the query cache current. A hidden tab lets go of its stream: browsers allow only six per host. */
export function useLiveUpdates(): ConnectionState {
  const [state, setState] = useState<ConnectionState>("connecting");
  const visible = useDocumentVisibility() === "visible";
  useEffect(() => {
    if (!visible) return;
    const connection = connect(setState);
    return () => connection.close();
  }, [visible]);
  return state;
}
