import type { LossKind } from "@/api/schema.gen";
import { type RawSearch, readChoice, readList, readText } from "@/routes/searchParams";

export const SHELVES = ["incidents", "risks", "accepted"] as const;
export type Shelf = (typeof SHELVES)[number];

export const LOSS_KINDS: LossKind[] = ["unrouted", "expired", "killed", "restart"];

/** What the Findings screen shows, all of which is in the URL. */
export interface FindingView {
  /** A link to a finding needs none: it opens wherever that finding is listed. */
  view?: Shelf | "losses";
  /** The id of the open finding, or entry of the ledger. */
  open?: string;
  /** The keys of the folds that are spread out. */
  unfolded?: string[];
  q?: string;
  kind?: LossKind;
}

export function readFindingView(search: RawSearch): FindingView {
  return {
    view: readChoice(search.view, [...SHELVES, "losses"]),
    open: readText(search.open),
    unfolded: readList(search.unfolded),
    q: readText(search.q),
    kind: readChoice(search.kind, LOSS_KINDS),
  };
}

export function findingsLocation(clusterId: string, search: FindingView = {}) {
  return { to: "/clusters/$clusterId/findings", params: { clusterId }, search } as const;
}
