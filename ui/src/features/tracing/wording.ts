import type { ExpectationDefinition, OutcomeCounts, TracedFlow, TraceState } from "@/api/schema.gen";
import type { Tone } from "@/components/Status";
import { formatCount } from "@/format/numbers";

export const OUTCOMES: Record<
  TraceState,
  { label: string; tone: Tone; field: keyof OutcomeCounts; meaning: string }
> = {
  COMPLETED: { label: "Completed", tone: "ok", field: "completed", meaning: "A reply came." },
  AWAITING_REPLY: {
    label: "Awaiting reply",
    tone: "idle",
    field: "awaitingReply",
    meaning: "No reply has come yet.",
  },
  TIMED_OUT: {
    label: "Timed out",
    tone: "critical",
    field: "timedOut",
    meaning: "No reply came by the deadline.",
  },
  RESPONDER_DROPPED: {
    label: "Responder dropped",
    tone: "critical",
    field: "responderDropped",
    meaning: "The request was consumed, and never answered.",
  },
  ORPHANED: {
    label: "Requester left",
    tone: "warning",
    field: "orphaned",
    meaning: "The requester left before a reply came.",
  },
  ORPHANED_REPLY: {
    label: "Orphaned reply",
    tone: "warning",
    field: "orphanedReply",
    meaning: "A reply that answers no request.",
  },
  UNKNOWN: {
    label: "Unknown",
    tone: "unknown",
    field: "unknown",
    meaning: "Its reply could not have been seen. This is not a failure.",
  },
};

export function formatLatency(millis: number): string {
  if (millis < 1000) return `${formatCount(millis)} ms`;
  return millis < 120_000
    ? `${Number((millis / 1000).toPrecision(3))} s`
    : `${Number((millis / 60_000).toFixed(1))} min`;
}

/** A rare timeout is kept apart from none. */
export function formatShare(percent: number): string {
  return percent > 0 && percent < 0.1 ? "<0.1%" : `${Number(percent.toFixed(1))}%`;
}

export function countFlows(counts: OutcomeCounts): number {
  return Object.values(OUTCOMES).reduce((sum, { field }) => sum + counts[field], 0);
}

export function describeReplies({ replyAddress }: ExpectationDefinition): string {
  return replyAddress ?? "temporary queues";
}

export function describeRoute(definition: ExpectationDefinition): string {
  return `${definition.requestAddress} → ${describeReplies(definition)}`;
}

/** The id by which its owner would know it. */
export function flowName({ id, request, reply }: TracedFlow): string {
  return request?.correlationId ?? request?.messageId ?? reply?.correlationId ?? `Flow ${id}`;
}
