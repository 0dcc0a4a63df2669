import { useMatch, useNavigate } from "@tanstack/react-router";
import { Download, type LucideIcon, Mails, Send, Upload } from "lucide-react";
import type { ClusterSummary, Permission } from "@/api/schema.gen";
import { MESSAGES_PATH, type MessagesDialog } from "@/features/messages/messageView";
import type { Command } from "./commands";

const ENTRIES: [label: string, icon: LucideIcon, needs: Permission, dialog?: MessagesDialog][] = [
  ["Browse messages", Mails, "messages.read"],
  ["Send a message", Send, "messages.send", "send"],
  ["Import messages", Upload, "messages.send", "import"],
  ["Export messages", Download, "messages.read", "export"],
];

/** What can be done with the messages of the queue that is on screen. */
export function useQueueCommands(cluster: ClusterSummary | undefined): Command[] {
  const navigate = useNavigate();
  const queue = useMatch({ from: "/clusters/$clusterId/queues/detail", shouldThrow: false });
  if (!queue) return [];
  return ENTRIES.filter(([, , needs]) => cluster?.permissions.includes(needs)).map(
    ([label, icon, , dialog]) => ({
      id: label,
      group: dialog ? "Actions" : "Go to",
      icon,
      label,
      context: queue.search.name,
      run: () => navigate({ to: MESSAGES_PATH, params: queue.params, search: { ...queue.search, dialog } }),
    }),
  );
}
