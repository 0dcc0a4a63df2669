import { type RawSearch, readFlag, readText } from "@/routes/searchParams";

export interface StatusView {
  /** Also lists the settings and flags that have their default. */
  defaults?: true;
  /** The worker whose flags are shown, in place of the API node's. */
  worker?: string;
}

export function readStatusView(search: RawSearch): StatusView {
  return { defaults: readFlag(search.defaults), worker: readText(search.worker) };
}
