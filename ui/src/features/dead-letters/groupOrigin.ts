import type { DeadLetterGroup } from "@/api/schema.gen";
import { listQueues } from "@/features/runs/wording";
import { isHoldingQueue } from "@/features/trash/holdingQueues";

export type GroupOrigin = Pick<DeadLetterGroup, "origin" | "returnsTo">;

/** The queues that a retry returns a group to. With none, it cannot be retried. */
export function homesOf({ origin, returnsTo }: GroupOrigin): string[] {
  const names = returnsTo?.length ? returnsTo : origin ? [origin.queue] : [];
  return names.filter((name) => !isHoldingQueue(name));
}

export function nameGroup(group: GroupOrigin): string {
  return listQueues(homesOf(group));
}

/** How it came here, if not straight from the queue that it is named after. */
export function noteOn(group: GroupOrigin): string | undefined {
  const { origin } = group;
  const homes = homesOf(group);
  if (origin && isHoldingQueue(origin.queue)) {
    return homes.length > 0 ? "restored from the trash" : "restored from the trash, cannot be retried";
  }
  if (!origin || homes.length === 0) return "cannot be retried";
  if (homes.some((home) => home !== origin.queue)) return `moved from ${origin.queue}`;
  return origin.address === origin.queue ? undefined : `on ${origin.address}`;
}
