import { expect, test } from "vitest";
import type { Run, RunCounts } from "@/api/schema.gen";
import { noticeable } from "./attention";
import { sharesOf, stepsOf } from "./progress";
import { lookOf } from "./wording";

const NONE = { selected: 0, done: 0, delivered: 0, bounced: 0, skipped: 0, unconfirmed: 0, untouched: 0 };
const counts = (given: Partial<RunCounts>): RunCounts => ({ ...NONE, ...given });
const halt = { reason: "bounced", detail: "" } as const;

test("the shares add up to the selection, and a replay's are split by outcome", () => {
  const given = counts({
    selected: 20,
    done: 11,
    delivered: 6,
    bounced: 2,
    skipped: 3,
    unconfirmed: 1,
    untouched: 5,
  });
  expect(sharesOf("replay", given).map(({ count }) => count)).toEqual([6, 2, 3, 3, 1, 5]);
  expect(sharesOf("move", given).map(({ count }) => count)).toEqual([11, 3, 1, 5]);
});

test.each([
  [{ untouched: 1000 }, null, "1 ahead, 10 ahead, 100 ahead, 889 ahead"],
  [{ done: 1, bounced: 1, untouched: 999 }, halt, "1 halted, 10 ahead, 100 ahead, 889 ahead"],
  [{ done: 11, delivered: 1, untouched: 9 }, null, "1 passed, 10 current, 9 ahead"],
  [{ done: 11, delivered: 11, untouched: 9 }, halt, "1 passed, 10 passed, 9 halted"],
  [{ done: 5, delivered: 5 }, null, "1 passed, 4 passed"],
])("the steps of %o", (given, laneHalt, expected) => {
  const steps = stepsOf({ counts: counts(given), halt: laneHalt });
  expect(steps.map(({ size, state }) => `${size} ${state}`).join(", ")).toBe(expected);
});

test("a run that left something out does not look complete", () => {
  const whole = { state: "completed" as const, counts: counts({ selected: 2, done: 2 }), omissions: [] };
  expect(lookOf(whole).tone).toBe("ok");
  expect(lookOf({ ...whole, omissions: ["west is left out"] }).tone).toBe("warning");
  expect(lookOf({ ...whole, counts: counts({ selected: 2, done: 1, skipped: 1 }) }).tone).toBe("warning");
});

test("a halt is noticed for an hour, or until its messages are taken up again", () => {
  const at = (minute: number) => new Date(minute * 60_000).toISOString();
  const run = (state: Run["state"], minute: number, filter?: string) =>
    ({
      state,
      filter,
      queues: ["DLQ"],
      createdAt: at(minute),
      endedAt: state === "paused" ? null : at(minute),
    }) as Run;
  const [open, halted] = [run("paused", 0, "b"), run("halted", 1, "a")];
  expect(noticeable([run("completed", 2, "c"), halted, open], 30 * 60_000)).toEqual([halted, open]);
  expect(noticeable([halted, open], 62 * 60_000)).toEqual([open]);
  expect(noticeable([run("completed", 2, "a"), halted], 30 * 60_000)).toEqual([]);
});
