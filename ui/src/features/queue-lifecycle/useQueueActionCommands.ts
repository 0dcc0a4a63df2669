import { useQuery } from "@tanstack/react-query";
import { useParams, useSearch } from "@tanstack/react-router";
import { queueQuery } from "@/api/queues";
import type { Command } from "@/features/palette/commands";
import { actionsFor, QUEUE_ACTIONS } from "./actions";
import { setPendingAction } from "./pendingAction";

/** The palette's actions on the queue whose page is open, if one is. */
export function useQueueActionCommands(): Omit<Command, "id" | "group">[] {
  const { clusterId = "" } = useParams({ strict: false });
  const { name = "", address = "", routingType = "ANYCAST" } = useSearch({ strict: false });
  // Only what that page has loaded already.
  const { data, error } = useQuery({
    ...queueQuery(clusterId, { name, address, routingType }),
    enabled: false,
  });
  if (!data || error) return [];
  const { queue } = data;
  return actionsFor(queue).map((action) => ({
    icon: QUEUE_ACTIONS[action].icon,
    label: QUEUE_ACTIONS[action].label,
    context: queue.name,
    run: () => setPendingAction({ action, queue }),
  }));
}
