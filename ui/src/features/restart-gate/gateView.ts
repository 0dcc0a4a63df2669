import { type RawSearch, readText } from "@/routes/searchParams";

/** The check whose dialog is open. */
export interface GateView {
  /** A broker's id. */
  restart?: string;
  /** A node's id. */
  remove?: string;
}

export function readGateView(search: RawSearch): GateView {
  return { restart: readText(search.restart), remove: readText(search.remove) };
}
