import { type RawSearch, readText } from "@/routes/searchParams";

export interface EventView {
  q?: string;
  queue?: string;
  address?: string;
}

export function readEventView(search: RawSearch): EventView {
  return { q: readText(search.q), queue: readText(search.queue), address: readText(search.address) };
}
