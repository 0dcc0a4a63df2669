import { type RawSearch, readChoice, readText } from "@/routes/searchParams";

const FOCUS_KINDS = ["address", "queue", "client"] as const;
const LAYOUTS = ["graph", "table"] as const;
/** What "Show more" steps through, after the server's default of 100. The last is the most that it gives. */
export const LIMITS = [300, 1000];

export type Layout = (typeof LAYOUTS)[number];

export interface Focus {
  kind: (typeof FOCUS_KINDS)[number];
  name: string;
}

export interface FlowView {
  address?: string;
  queue?: string;
  client?: string;
  /** Without it, a phone gets the table and any other screen the graph. */
  as?: Layout;
  limit?: number;
  /** The id of a vertex that cannot be a focus, such as a divert, whose details are open. */
  open?: string;
}

/** The server takes one focus, so of several in a link the first wins. */
export function focusOf(view: RawSearch | FlowView): Focus | undefined {
  return FOCUS_KINDS.flatMap((kind) => {
    const name = readText(view[kind]);
    return name ? { kind, name } : [];
  })[0];
}

/** The change of view that moves the focus, or clears it. */
export function focusOn(focus: Focus | undefined): FlowView {
  const cleared = { address: undefined, queue: undefined, client: undefined, open: undefined };
  return { ...cleared, ...(focus && { [focus.kind]: focus.name }) };
}

export function readFlowView(search: RawSearch): FlowView {
  return {
    ...focusOn(focusOf(search)),
    as: readChoice(search.as, LAYOUTS),
    limit: LIMITS.find((limit) => limit === Number(search.limit)),
    open: readText(search.open),
  };
}
