import { useQuery } from "@tanstack/react-query";
import { recentRunsQuery } from "@/api/recentRuns";
import type { Run } from "@/api/schema.gen";
import { serverNow } from "@/api/serverClock";
import { useCluster } from "@/features/cluster/clusterContext";
import { noticeable } from "./attention";

export function useNoticeableRuns(): Run[] {
  return noticeable(useQuery(recentRunsQuery(useCluster().id)).data ?? [], serverNow());
}
