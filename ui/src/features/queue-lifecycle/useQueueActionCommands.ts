import { useQuery } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { queueQuery } from "@/api/queues";
import type { ClusterSummary } from "@/api/schema.gen";
import type { Command } from "@/features/palette/commands";
import { actionsFor, permissionFor, QUEUE_ACTIONS } from "./actions";
import { setPendingAction } from "./pendingAction";

/** The palette's actions on the queue whose page is open, if one is. */
export function useQueueActionCommands(cluster: ClusterSummary | undefined): Omit<Command, "id" | "group">[] {
  const { name = "", address = "", routingType = "ANYCAST" } = useSearch({ strict: false });
  // Only what that page has loaded already.
  const { data, error } = useQuery({
    ...queueQuery(cluster?.id ?? "", { name, address, routingType }),
    enabled: false,
  });
  if (!data || error) return [];
  const { queue } = data;
  return actionsFor(queue)
    .filter((action) => cluster?.permissions.includes(permissionFor(action)))
    .map((action) => ({
      icon: QUEUE_ACTIONS[action].icon,
      label: QUEUE_ACTIONS[action].label,
      context: queue.name,
      run: () => setPendingAction({ action, queue }),
    }));
}
