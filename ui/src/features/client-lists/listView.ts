import { ArrowDownToLine, ArrowUpFromLine, Cable, Rows3 } from "lucide-react";
import type { LiveCriteria } from "@/api/liveLists";
import { type RawSearch, readText } from "@/routes/searchParams";

/** The live lists of what clients have open, for their tabs and for the command palette. */
export const CLIENT_LISTS = [
  { list: "connections", label: "Connections", icon: Cable },
  { list: "sessions", label: "Sessions", icon: Rows3 },
  { list: "consumers", label: "Consumers", icon: ArrowDownToLine },
  { list: "producers", label: "Producers", icon: ArrowUpFromLine },
] as const;

export type ClientListName = (typeof CLIENT_LISTS)[number]["list"];

/** The id of the row that is open, and its node, since an id is local to one. */
export interface OpenRow {
  open?: string;
  on?: string;
}

/** What one of these lists shows, all of which is in the URL. */
export type ClientListView = LiveCriteria & OpenRow;

export function readClientListView(search: RawSearch): ClientListView {
  const keys = ["q", "node", "queue", "address", "connectionId", "sessionId", "sort", "open", "on"] as const;
  return Object.fromEntries(keys.map((key) => [key, readText(search[key])]));
}

export function listLocation(clusterId: string, list: ClientListName, search: ClientListView = {}) {
  return { to: "/clusters/$clusterId/clients/$list", params: { clusterId, list }, search } as const;
}
