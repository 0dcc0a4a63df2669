import type { TraceState } from "@/api/schema.gen";
import { type RawSearch, readChoice, readFlag, readText } from "@/routes/searchParams";

/** In the order in which they are shown. */
export const TRACE_STATES: TraceState[] = [
  "COMPLETED",
  "AWAITING_REPLY",
  "TIMED_OUT",
  "RESPONDER_DROPPED",
  "ORPHANED",
  "ORPHANED_REPLY",
  "UNKNOWN",
];

/** Timed out, dropped or late. */
export const MISSED = "MISSED";

/** What the tracing screens show, besides the charts' range. */
export interface TraceView {
  view?: "taps";
  state?: TraceState | typeof MISSED;
  /** A request's message id or correlation id. */
  q?: string;
  /** The least latency, in milliseconds. */
  slower?: string;
  /** The id of the flow that is open. */
  open?: string;
  create?: true;
}

const readNumber = (value: unknown): string | undefined => readText(value)?.match(/^\d{1,15}$/)?.[0];

export function readTraceView(search: RawSearch): TraceView {
  return {
    view: readChoice(search.view, ["taps"] as const),
    state: readChoice(search.state, [...TRACE_STATES, MISSED]),
    q: readText(search.q),
    slower: readNumber(search.slower),
    open: readNumber(search.open),
    create: readFlag(search.create),
  };
}

export function expectationLocation(clusterId: string, expectationId: string) {
  return { to: "/clusters/$clusterId/tracing/$expectationId", params: { clusterId, expectationId } } as const;
}
