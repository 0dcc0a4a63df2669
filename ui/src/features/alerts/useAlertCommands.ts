import { useNavigate } from "@tanstack/react-router";
import { Bell, Plus } from "lucide-react";
import type { Command } from "@/features/palette/commands";
import { useMayEverywhere, useMaySomewhere } from "@/features/permissions/usePermissions";

type Entry = Omit<Command, "id" | "group">;

const SCREENS = [
  ["Alerts", "/alerts", "firing pending acknowledge"],
  ["Alert rules", "/alerts/rules", "threshold"],
  ["Alert silences", "/alerts/silences", "mute"],
  ["Alert history", "/alerts/history", "resolved ended"],
  ["Alert channels", "/alerts/channels", "notifications deliveries webhook slack teams pagerduty email"],
] as const;

export function useAlertCommands(): { screens: Entry[]; actions: Entry[] } {
  const navigate = useNavigate();
  const maySomewhere = useMaySomewhere();
  const mayConfigure = useMayEverywhere()("settings.manage");
  const creations = [
    ["New alert rule", "/alerts/rules", maySomewhere("alerts.manage")],
    ["New silence", "/alerts/silences", maySomewhere("alerts.manage")],
    ["New alert channel", "/alerts/channels", mayConfigure],
  ] as const;
  return {
    screens: SCREENS.filter(
      ([, to]) => maySomewhere("cluster.read") || (mayConfigure && to === "/alerts/channels"),
    ).map(([label, to, keywords]) => ({ icon: Bell, label, keywords, run: () => navigate({ to }) })),
    actions: creations
      .filter(([, , allowed]) => allowed)
      .map(([label, to]) => ({
        icon: Plus,
        label,
        keywords: "create add alerts",
        run: () => navigate({ to, search: { create: true } }),
      })),
  };
}
