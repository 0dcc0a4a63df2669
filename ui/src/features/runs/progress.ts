import type { RunCounts, RunKind, RunLane } from "@/api/schema.gen";
import { RUN_WORDS } from "./wording";

export interface Share {
  part: "done" | "delivered" | "bounced" | "pending" | "skipped" | "unconfirmed" | "untouched";
  label: string;
  count: number;
}

/** Parts that add up to what was selected. A replay's `done` is split by what became of it. */
export function sharesOf(kind: RunKind, counts: RunCounts): Share[] {
  const { done, delivered, bounced, skipped, unconfirmed, untouched } = counts;
  const taken: Share[] =
    kind === "replay"
      ? [
          { part: "delivered", label: "Delivered", count: delivered },
          { part: "bounced", label: "Bounced", count: bounced },
          { part: "pending", label: "Not consumed", count: done - delivered - bounced },
        ]
      : [{ part: "done", label: RUN_WORDS[kind].done, count: done }];
  return [
    ...taken,
    { part: "skipped", label: "Skipped", count: skipped },
    { part: "unconfirmed", label: "Unconfirmed", count: unconfirmed },
    { part: "untouched", label: "Untouched", count: untouched },
  ];
}

export interface Step {
  size: number;
  isRest: boolean;
  state: "passed" | "current" | "halted" | "ahead";
}

const STEP_SIZES = [1, 10, 100, Number.POSITIVE_INFINITY];

/** The server counts a lane's steps by what it has sent, so they can be told from its counts. */
export function stepsOf({ counts, halt }: Pick<RunLane, "counts" | "halt">): Step[] {
  const { done, delivered, untouched } = counts;
  const total = done + untouched;
  const steps: Step[] = [];
  let start = 0;
  for (const most of STEP_SIZES) {
    if (start >= total) break;
    const end = Math.min(start + most, total);
    const isReached = steps.every(({ state }) => state === "passed");
    const unfinished = halt ? "halted" : done > start ? "current" : "ahead";
    const state = delivered >= end ? "passed" : isReached ? unfinished : "ahead";
    steps.push({ size: end - start, isRest: !Number.isFinite(most), state });
    start = end;
  }
  return steps;
}
