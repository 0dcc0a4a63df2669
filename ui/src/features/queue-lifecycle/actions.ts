import { Eraser, type LucideIcon, Pause, Pencil, Play, Trash2 } from "lucide-react";
import type { Permission, QueueRow } from "@/api/schema.gen";

export type QueueAction = "edit" | "pause" | "resume" | "purge" | "delete";

export const MANY_QUEUES_ACTIONS = ["pause", "resume", "purge"] as const;
export type ManyQueuesAction = (typeof MANY_QUEUES_ACTIONS)[number];

export const QUEUE_ACTIONS: Record<QueueAction, { verb: string; label: string; icon: LucideIcon }> = {
  edit: { verb: "Edit", label: "Edit options", icon: Pencil },
  pause: { verb: "Pause", label: "Pause delivery", icon: Pause },
  resume: { verb: "Resume", label: "Resume delivery", icon: Play },
  purge: { verb: "Purge", label: "Purge messages", icon: Eraser },
  delete: { verb: "Delete", label: "Delete queue", icon: Trash2 },
};

export function isDestructive(action: QueueAction): boolean {
  return action === "purge" || action === "delete";
}

export function permissionFor(action: QueueAction): Permission {
  return action === "purge" ? "messages.change" : "queues.manage";
}

/** A queue that is paused on some nodes only can be both paused and resumed. */
export function actionsFor({ internal, nodes }: QueueRow): QueueAction[] {
  const offered: Record<QueueAction, boolean> = {
    edit: !internal,
    pause: nodes.some(({ paused }) => !paused),
    resume: nodes.some(({ paused }) => paused),
    purge: true,
    delete: !internal,
  };
  return (Object.keys(offered) as QueueAction[]).filter((action) => offered[action]);
}
