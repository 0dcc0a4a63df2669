import type { Setting } from "@/api/schema.gen";

/** By key prefix. */
const HEADINGS = new Map([
  ["scrape", "Polling"],
  ["broker", "Calls to brokers"],
  ["safety", "Messages"],
  ["messages", "Messages"],
  ["trash", "Messages"],
  ["events", "Events"],
  ["history", "History and audit"],
  ["audit", "History and audit"],
  ["flow", "Flow"],
  ["diagnosis", "Diagnosis"],
  ["alerts", "Alerts"],
  ["live", "Clients"],
  ["clients", "Clients"],
  ["declared", "Declared clusters"],
  ["capture", "Capture"],
  ["search", "Search"],
  ["tracing", "Tracing"],
  ["mcp", "Agents"],
]);

/** A prefix that is new to the console goes under "Other". */
const headingOf = ({ key }: Pick<Setting, "key">): string => HEADINGS.get(key.split(".")[0] ?? "") ?? "Other";

/** Whether each word is somewhere in what is shown of it, or in the key by which notices and docs name it. */
export function matchesSearch(setting: Pick<Setting, "key" | "title" | "description">, search = ""): boolean {
  const text = [headingOf(setting), setting.key, setting.title, setting.description].join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(" ")
    .every((word) => text.includes(word));
}

/** In the server's order. */
export function groupSettings(settings: Setting[]): [heading: string, settings: Setting[]][] {
  return [...new Set(settings.map(headingOf))].map((heading) => [
    heading,
    settings.filter((setting) => headingOf(setting) === heading),
  ]);
}
