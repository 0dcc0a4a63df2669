import type { MessageAction } from "@/api/messageChanges";
import type { Impact, LeftReason, NodeStatus, Precision } from "@/api/schema.gen";
import type { Look } from "@/components/Status";
import { countOf } from "@/format/numbers";

export const QUALIFIERS: Record<Precision, string> = { exact: "", atMost: "up to ", moreThan: "more than " };

/** "3 messages", "more than 20,000 messages". */
export function describeCount(impact: Pick<Impact, "affectedCount" | "precision">): string {
  return QUALIFIERS[impact.precision] + countOf(impact.affectedCount, "message");
}

export const ACTION_WORDS: Record<
  MessageAction | "replay" | "park",
  { verb: string; does: string; done: string }
> = {
  move: { verb: "Move", does: "Moves", done: "moved" },
  retry: { verb: "Retry", does: "Retries", done: "retried" },
  delete: { verb: "Delete", does: "Deletes", done: "deleted" },
  expire: { verb: "Expire", does: "Expires", done: "expired" },
  purge: { verb: "Purge", does: "Purges", done: "purged" },
  replay: { verb: "Replay", does: "Replays", done: "replayed" },
  park: { verb: "Park", does: "Parks", done: "parked" },
};

export const LEFT_REASONS: Record<LeftReason, string> = {
  inFlight: "in flight",
  scheduled: "scheduled",
  paged: "paged to disk",
  notFound: "not found",
  noOrigin: "with no origin",
  queueGone: "whose queue is gone",
  unsafeTarget: "that their queue would drop",
  tooMany: "for another request",
  notArrived: "not seen to arrive",
};

export const NODE_STATUSES: Record<NodeStatus, Look> = {
  planned: { label: "Planned", tone: "idle" },
  done: { label: "Done", tone: "ok" },
  skipped: { label: "Skipped", tone: "idle" },
  unreachable: { label: "Unreachable", tone: "warning" },
  failed: { label: "Failed", tone: "critical" },
  unknown: { label: "Unknown", tone: "unknown" },
};
