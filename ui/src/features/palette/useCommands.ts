import { useMantineColorScheme } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { KeyRound, LayoutGrid, LogOut, Plus, RefreshCw, ScrollText, Server, Settings } from "lucide-react";
import { signOut } from "@/api/access";
import { refreshQueues } from "@/api/queues";
import type { ClusterSummary } from "@/api/schema.gen";
import { CLIENT_LISTS, listLocation } from "@/features/client-lists/listView";
import { CLUSTER_SECTIONS } from "@/features/cluster/sections";
import { HEALTH } from "@/features/cluster/states";
import { useQueueActionCommands } from "@/features/queue-lifecycle/useQueueActionCommands";
import { COLOR_SCHEMES } from "@/features/shell/AccountMenu";
import type { Command } from "./commands";
import { useQueueCommands } from "./useQueueCommands";

type Entry = Omit<Command, "id" | "group">;

const CREATIONS = [
  { label: "New queue", to: "/clusters/$clusterId/queues" },
  { label: "New address", to: "/clusters/$clusterId/addresses" },
  { label: "New divert", to: "/clusters/$clusterId/diverts" },
] as const;

function grouped(group: Command["group"], entries: Entry[]): Command[] {
  return entries.map((entry) => ({
    ...entry,
    group,
    id: JSON.stringify([group, entry.label, entry.context]),
  }));
}

/** Every cluster, screen and action. `inFocus` are the clusters whose own screens and actions are offered. */
export function useCommands(clusters: ClusterSummary[], inFocus: ClusterSummary[]): Command[] {
  const navigate = useNavigate();
  const { setColorScheme } = useMantineColorScheme();
  const queueActions = useQueueActionCommands();
  return [
    ...useQueueCommands(),
    ...grouped(
      "Clusters",
      clusters.map(({ id, name, health }) => ({
        icon: Server,
        label: name,
        note: HEALTH[health].label,
        run: () => navigate({ to: "/clusters/$clusterId/queues", params: { clusterId: id } }),
      })),
    ),
    ...grouped("Go to", [
      { icon: LayoutGrid, label: "Overview", run: () => navigate({ to: "/" }) },
      { icon: ScrollText, label: "Audit", context: "who did what", run: () => navigate({ to: "/audit" }) },
      {
        icon: Settings,
        label: "Settings",
        context: "polling and limits",
        run: () => navigate({ to: "/settings" }),
      },
      { icon: KeyRound, label: "API tokens", run: () => navigate({ to: "/settings" }) },
      ...inFocus.flatMap(({ id, name }) =>
        CLUSTER_SECTIONS.map(({ to, ...section }) => ({
          ...section,
          context: name,
          run: () => navigate({ to, params: { clusterId: id } }),
        })),
      ),
      ...inFocus.flatMap(({ id, name }) =>
        CLIENT_LISTS.map(({ list, ...entry }) => ({
          ...entry,
          context: name,
          keywords: "clients",
          run: () => navigate(listLocation(id, list)),
        })),
      ),
    ]),
    ...grouped("Actions", [
      ...queueActions,
      { icon: Plus, label: "Add a cluster", run: () => navigate({ to: "/register" }) },
      ...inFocus.map(({ id, name }) => ({
        icon: RefreshCw,
        label: "Refresh all queues",
        context: name,
        run: () => refreshQueues(id, []).apply(),
      })),
      ...inFocus.flatMap(({ id, name }) =>
        CREATIONS.map(({ label, to }) => ({
          icon: Plus,
          label,
          context: name,
          keywords: "create add",
          run: () => navigate({ to, params: { clusterId: id }, search: { create: true } }),
        })),
      ),
      ...COLOR_SCHEMES.map(({ icon, label, scheme }) => ({ icon, label, run: () => setColorScheme(scheme) })),
      { icon: LogOut, label: "Sign out", run: signOut },
    ]),
  ];
}
