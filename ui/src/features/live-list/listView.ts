import { type RawSearch, readFlag, readText } from "@/routes/searchParams";
import { useView } from "@/routes/useView";

/** What a live list shows, all of which is in the URL. */
export interface ListView {
  q?: string;
  /** The id of the row that is open. */
  open?: string;
  /** The form for a new one is open. */
  create?: true;
}

export interface ListControls {
  view: ListView;
  onChange(change: ListView): void;
}

export function readListView(search: RawSearch): ListView {
  return { q: readText(search.q), open: readText(search.open), create: readFlag(search.create) };
}

/** For a screen whose route reads its search with `readListView`. */
export function useListControls(): ListControls {
  return useView(readListView);
}
