import type { CaptureState, GapCause, TapLoss, TapState } from "@/api/schema.gen";
import type { Look } from "@/components/Status";
import { formatCount } from "@/format/numbers";

export const CAPTURE_STATES: Record<CaptureState, Look> = {
  starting: { label: "Starting", tone: "unknown" },
  running: { label: "Running", tone: "ok" },
  degraded: { label: "Degraded", tone: "warning" },
  stopping: { label: "Stopping", tone: "unknown" },
  ended: { label: "Ended", tone: "idle" },
};

export const TAP_STATES: Record<TapState, Look> = {
  installing: { label: "Installing", tone: "unknown" },
  capturing: { label: "Capturing", tone: "ok" },
  stalled: { label: "Not drained", tone: "warning" },
  failed: { label: "Failed", tone: "critical" },
  removing: { label: "Removing", tone: "idle" },
};

export const GAP_CAUSES: Record<GapCause, string> = {
  starting: "The tap was not there yet",
  newAddress: "The address was new, and not tapped yet",
  restart: "A restart, failover or deletion took the tap. What it held is lost, and not counted",
  loss: "Copies were lost",
  notDrained: "The tap is not being drained. The gap closes if its ring lasts",
};

export const LOSS_CAUSES: Record<keyof TapLoss, { label: string; why: string; isBound?: true }> = {
  overwritten: { label: "Overwritten", why: "The oldest copies, pushed out of a full ring." },
  dropped: {
    label: "Dropped",
    why: "The newest copies, at the ring's memory limit or on a full broker. Rolled-back sends count too.",
    isBound: true,
  },
  expired: {
    label: "Expired",
    why: "They waited for longer than the ring allows, or than their own expiry.",
  },
  unreadable: { label: "Unreadable", why: "AMQP messages that Core cannot express.", isBound: true },
  unrouted: { label: "Unrouted", why: "Made after a restart or failover, before the ring was back." },
};

export function lossesOf(lost: TapLoss) {
  return (Object.keys(LOSS_CAUSES) as (keyof TapLoss)[])
    .map((cause) => ({ ...LOSS_CAUSES[cause], count: lost[cause] ?? 0 }))
    .filter(({ count }) => count > 0);
}

/** Nothing if none was lost. Some causes can only be counted from above, and then so can the total. */
export function describeLoss(lost: TapLoss): string | undefined {
  const losses = lossesOf(lost);
  if (losses.length === 0) return undefined;
  const total = formatCount(losses.reduce((sum, { count }) => sum + count, 0));
  return losses.some(({ isBound }) => isBound) ? `up to ${total}` : total;
}

export const isRunning = (state: CaptureState): boolean => state !== "stopping" && state !== "ended";
