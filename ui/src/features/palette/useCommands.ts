import { useMantineColorScheme } from "@mantine/core";
import { useNavigate, useParams } from "@tanstack/react-router";
import {
  Activity,
  KeyRound,
  LayoutGrid,
  LogOut,
  Plus,
  RefreshCw,
  ScrollText,
  Server,
  Settings,
  Users,
} from "lucide-react";
import { signOut } from "@/api/access";
import { refreshQueues } from "@/api/queues";
import type { ClusterSummary } from "@/api/schema.gen";
import { useAlertCommands } from "@/features/alerts/useAlertCommands";
import { CLIENT_LISTS, listLocation } from "@/features/client-lists/listView";
import { clusterLabel } from "@/features/cluster/clusterLabel";
import { CLUSTER_SECTIONS } from "@/features/cluster/sections";
import { HEALTH, healthOf } from "@/features/cluster/states";
import { useMayEverywhere, useMaySomewhere } from "@/features/permissions/usePermissions";
import { useQueueActionCommands } from "@/features/queue-lifecycle/useQueueActionCommands";
import { COLOR_SCHEMES } from "@/features/shell/AccountMenu";
import type { Command } from "./commands";
import { useQueueCommands } from "./useQueueCommands";

type Entry = Omit<Command, "id" | "group">;

const CREATIONS = [
  { label: "New queue", to: "/clusters/$clusterId/queues", needs: "queues.manage" },
  { label: "New address", to: "/clusters/$clusterId/addresses", needs: "queues.manage" },
  { label: "New divert", to: "/clusters/$clusterId/diverts", needs: "queues.manage" },
  { label: "New capture", to: "/clusters/$clusterId/captures", needs: "captures.manage" },
  { label: "New expectation", to: "/clusters/$clusterId/tracing", needs: "captures.manage" },
] as const;

function grouped(group: Command["group"], entries: (Entry | false)[]): Command[] {
  return entries
    .filter((entry) => entry !== false)
    .map((entry) => ({
      ...entry,
      group,
      id: JSON.stringify([group, entry.label, entry.context]),
    }));
}

/** Every cluster, screen and action. `inFocus` are the clusters whose own screens and actions are offered. */
export function useCommands(clusters: ClusterSummary[], inFocus: ClusterSummary[]): Command[] {
  const navigate = useNavigate();
  const { setColorScheme } = useMantineColorScheme();
  const { clusterId } = useParams({ strict: false });
  const current = clusters.find(({ id }) => id === clusterId);
  const queueActions = useQueueActionCommands(current);
  const alerts = useAlertCommands();
  const maySomewhere = useMaySomewhere();
  const mayEverywhere = useMayEverywhere();
  const focus = inFocus.map((cluster) => ({ ...cluster, context: clusterLabel(cluster) }));
  return [
    ...useQueueCommands(current),
    ...grouped(
      "Clusters",
      clusters.map(({ id, name, environment, ...state }) => ({
        icon: Server,
        label: name,
        context: environment ?? undefined,
        note: HEALTH[healthOf(state)].label,
        run: () => navigate({ to: "/clusters/$clusterId/queues", params: { clusterId: id } }),
      })),
    ),
    ...grouped("Go to", [
      { icon: LayoutGrid, label: "Overview", run: () => navigate({ to: "/" }) },
      ...alerts.screens.slice(0, 1),
      maySomewhere("audit.read") && {
        icon: ScrollText,
        label: "Audit",
        context: "who did what",
        run: () => navigate({ to: "/audit" }),
      },
      mayEverywhere("access.manage") && {
        icon: Users,
        label: "Access",
        context: "users, roles and groups",
        keywords: "permissions grants",
        run: () => navigate({ to: "/access" }),
      },
      {
        icon: Settings,
        label: "Settings",
        context: "polling and limits",
        run: () => navigate({ to: "/settings" }),
      },
      (maySomewhere("cluster.read") || mayEverywhere("settings.manage")) && {
        icon: Activity,
        label: "Status",
        context: "workers and owners",
        run: () => navigate({ to: "/status" }),
      },
      { icon: KeyRound, label: "API tokens", run: () => navigate({ to: "/settings" }) },
      ...focus.flatMap(({ id, context }) =>
        CLUSTER_SECTIONS.map(({ to, ...section }) => ({
          ...section,
          context,
          run: () => navigate({ to, params: { clusterId: id } }),
        })),
      ),
      ...focus.flatMap(({ id, context }) =>
        CLIENT_LISTS.map(({ list, ...entry }) => ({
          ...entry,
          context,
          keywords: "clients",
          run: () => navigate(listLocation(id, list)),
        })),
      ),
      ...alerts.screens.slice(1),
    ]),
    ...grouped("Actions", [
      ...queueActions,
      maySomewhere("clusters.manage") && {
        icon: Plus,
        label: "Add a cluster",
        run: () => navigate({ to: "/register" }),
      },
      ...focus.map(({ id, context }) => ({
        icon: RefreshCw,
        label: "Refresh all queues",
        context,
        run: () => refreshQueues(id, []).apply(),
      })),
      ...focus.flatMap(({ id, context, permissions }) =>
        CREATIONS.filter(({ needs }) => permissions.includes(needs)).map(({ label, to }) => ({
          icon: Plus,
          label,
          context,
          keywords: "create add",
          run: () => navigate({ to, params: { clusterId: id }, search: { create: true } }),
        })),
      ),
      ...alerts.actions,
      ...COLOR_SCHEMES.map(({ icon, label, scheme }) => ({ icon, label, run: () => setColorScheme(scheme) })),
      { icon: LogOut, label: "Sign out", run: signOut },
    ]),
  ];
}
