import { useNavigate } from "@tanstack/react-router";
import { TextSearch } from "lucide-react";
import type { ClusterSummary } from "@/api/schema.gen";
import { clusterLabel } from "@/features/cluster/clusterLabel";
import type { Command } from "./commands";

/** Hands what was typed to the message search of the cluster that is open. */
export function useMessageSearch(cluster: ClusterSummary | undefined, q: string): Command[] {
  const navigate = useNavigate();
  if (!q || !cluster?.permissions.includes("messages.read")) return [];
  return [
    {
      id: "messageSearch",
      group: "Messages",
      icon: TextSearch,
      label: `Search for “${q}”`,
      context: clusterLabel(cluster),
      run: () =>
        navigate({ to: "/clusters/$clusterId/search", params: { clusterId: cluster.id }, search: { q } }),
    },
  ];
}
