import { useDocumentVisibility } from "@mantine/hooks";
import { useEffect } from "react";
import { brokerReadKey } from "@/api/brokerReads";
import { API_ROOT } from "@/api/client";
import { queryClient } from "@/api/queryClient";
import type { Topic } from "@/api/schema.gen";
import { Connection } from "./connection";
import { createPacer } from "./pacer";

/**
 * Reads a live list again when the brokers announce a change to it. It has a stream of its own, since the
 * console's would bring these busy topics from every cluster to every screen.
 */
export function useSignalledReads(clusterId: string, list: string, topics: Topic[]): void {
  const visible = useDocumentVisibility() === "visible";
  const url = `${API_ROOT}/stream?${new URLSearchParams({ clusterId, topics: topics.join() })}`;
  useEffect(() => {
    if (!visible) return;
    const queryKey = brokerReadKey(clusterId, list);
    const pacer = createPacer(() => queryClient.invalidateQueries({ queryKey }, { cancelRefetch: false }));
    // The list's own timer makes up for missed signals, and the console's stream reports an outage.
    const connection = new Connection(url, {
      onChange: pacer.signal,
      onState() {},
      onRefreshAll() {},
      isServerUp: async () => true,
    });
    void queryClient.refetchQueries({ queryKey, type: "active", stale: true }, { cancelRefetch: false });
    return () => {
      connection.close();
      pacer.stop();
    };
  }, [visible, url, clusterId, list]);
}
