import type { LucideIcon } from "lucide-react";

export interface Command {
  id: string;
  group: "Clusters" | "Queues" | "Go to" | "Actions" | "Messages";
  icon: LucideIcon;
  label: string;
  /** Shown after the label, and searched with it. */
  context?: string;
  /** Searched, and not shown. */
  keywords?: string;
  /** Shown at the right, and not searched. */
  note?: string;
  run(): unknown;
}

/** The commands that hold every typed word, in any order and any case. */
export function matchCommands(commands: Command[], typed: string): Command[] {
  const words = typed.toLowerCase().split(/\s+/);
  return commands.filter(({ label, context = "", keywords = "" }) => {
    const text = `${label} ${context} ${keywords}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
