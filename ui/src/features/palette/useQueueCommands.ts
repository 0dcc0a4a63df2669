import { useMatch, useNavigate } from "@tanstack/react-router";
import { Download, type LucideIcon, Mails, Send, Upload } from "lucide-react";
import { MESSAGES_PATH, type MessagesDialog } from "@/features/messages/messageView";
import type { Command } from "./commands";

const ENTRIES: [label: string, icon: LucideIcon, dialog?: MessagesDialog][] = [
  ["Browse messages", Mails],
  ["Send a message", Send, "send"],
  ["Import messages", Upload, "import"],
  ["Export messages", Download, "export"],
];

/** What can be done with the messages of the queue that is on screen. */
export function useQueueCommands(): Command[] {
  const navigate = useNavigate();
  const queue = useMatch({ from: "/clusters/$clusterId/queues/detail", shouldThrow: false });
  if (!queue) return [];
  return ENTRIES.map(([label, icon, dialog]) => ({
    id: label,
    group: dialog ? "Actions" : "Go to",
    icon,
    label,
    context: queue.search.name,
    run: () => navigate({ to: MESSAGES_PATH, params: queue.params, search: { ...queue.search, dialog } }),
  }));
}
