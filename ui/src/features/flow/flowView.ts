import { type RawSearch, readText } from "@/routes/searchParams";

export interface FlowView {
  address?: string;
  queue?: string;
  client?: string;
}

export function readFlowView(search: RawSearch): FlowView {
  return { address: readText(search.address), queue: readText(search.queue), client: readText(search.client) };
}
