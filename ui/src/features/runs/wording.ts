import type { HaltReason, Permission, Run, RunKind, RunState } from "@/api/schema.gen";
import type { Look } from "@/components/Status";
import { countOf } from "@/format/numbers";

export const RUN_WORDS: Record<RunKind, { verb: string; done: string }> = {
  move: { verb: "Move from", done: "Moved" },
  retry: { verb: "Retry from", done: "Retried" },
  replay: { verb: "Replay from", done: "Replayed" },
  delete: { verb: "Delete from", done: "Deleted" },
  purge: { verb: "Purge", done: "Purged" },
  park: { verb: "Park from", done: "Parked" },
  restore: { verb: "Restore the trash of", done: "Restored" },
  pause: { verb: "Pause", done: "Paused" },
  resume: { verb: "Resume", done: "Resumed" },
};

export const HALT_TITLES: Record<HaltReason, string> = {
  bounced: "Halted: messages failed again",
  backedUp: "Halted: the target is backing up",
  noConsumer: "Halted: the target has no consumer",
  unsafeTarget: "Halted: the target could drop messages",
  notArrived: "Halted: messages were not seen to arrive",
  refused: "Halted: the broker refused",
};

const STATES: Record<RunState, Look> = {
  running: { label: "Running", tone: "info" },
  waiting: { label: "Waiting", tone: "warning" },
  pausing: { label: "Pausing", tone: "idle" },
  paused: { label: "Paused", tone: "idle" },
  stopping: { label: "Stopping", tone: "idle" },
  completed: { label: "Completed", tone: "ok" },
  halted: { label: "Halted", tone: "warning" },
  stopped: { label: "Stopped", tone: "idle" },
};

/** A run that came to its end may still have left messages or nodes out. */
export function lookOf({ state, counts, omissions }: Pick<Run, "state" | "counts" | "omissions">): Look {
  const isPartial = state === "completed" && (counts.done < counts.selected || omissions.length > 0);
  return isPartial ? { label: "Partly done", tone: "warning" } : STATES[state];
}

export function isOfQueues(kind: RunKind): boolean {
  return kind === "pause" || kind === "resume";
}

export function permissionFor(kind: RunKind): Permission {
  return isOfQueues(kind) ? "queues.manage" : "messages.change";
}

/** Short enough to be typed. */
export function describeQueues(queues: string[]): string {
  return queues.length === 1 ? (queues[0] ?? "") : countOf(queues.length, "queue");
}

const LISTED = 3;

export function listQueues(queues: string[]): string {
  const more = queues.length - LISTED;
  return queues.slice(0, LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function runTitle({ kind, queues, target }: Pick<Run, "kind" | "queues" | "target">): string {
  return `${RUN_WORDS[kind].verb} ${describeQueues(queues)}${target ? ` to ${target}` : ""}`;
}
