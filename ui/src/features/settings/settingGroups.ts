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

/** In the server's order. A prefix that is new to the console goes under "Other". */
export function groupSettings(settings: Setting[]): [heading: string, settings: Setting[]][] {
  const headingOf = ({ key }: Setting): string => HEADINGS.get(key.split(".")[0] ?? "") ?? "Other";
  return [...new Set(settings.map(headingOf))].map((heading) => [
    heading,
    settings.filter((setting) => headingOf(setting) === heading),
  ]);
}
