import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { clusterKey } from "@/api/clusters";
import type { QueueRow } from "@/api/schema.gen";
import { collectTicked } from "./collectQueues";
import { parseRowId, rowId } from "./queueView";

const NOTICE_MS = 10_000;

/**
 * Unticks queues that no longer exist, and for a while gives how many that was. A ticked row that is not
 * listed may only be filtered out or on a later page, so the server is asked about each.
 */
export function useVanishedTicks(
  clusterId: string,
  listed: QueueRow[] | undefined,
  ticked: string[],
  onChange: (ticked: string[]) => void,
): number {
  const listedIds = new Set(ticked.length > 0 ? listed?.map(rowId) : []);
  const unlisted = listed ? ticked.filter((id) => !listedIds.has(id)) : [];
  const { data: gone } = useQuery({
    queryKey: [...clusterKey(clusterId, "ticks"), unlisted],
    async queryFn({ signal }) {
      const keys = unlisted.flatMap((id) => parseRowId(id) ?? []);
      const found = (await collectTicked(keys, { clusterId, signal })).map(rowId);
      return unlisted.filter((id) => !found.includes(id));
    },
    enabled: unlisted.length > 0,
    gcTime: 0,
  });

  const [count, setCount] = useState(0);
  const untick = useEffectEvent((ids: string[]) => {
    onChange(ticked.filter((id) => !ids.includes(id)));
    setCount(count + ids.length);
  });
  useEffect(() => {
    if (gone?.length) untick(gone);
  }, [gone]);
  useEffect(() => {
    if (count === 0) return;
    const timer = setTimeout(() => setCount(0), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [count]);
  return count;
}
