import { ApiError, bodyOf } from "./client";
import type { ChangeReport, Preview, Run } from "./schema.gen";

/** With `runs`, the work has only begun, and they say how it goes. */
export type ChangeEnd = ChangeReport & { runs?: Run[] };

/** A change that has been previewed, which is the only way to come by `apply`. */
export interface PlannedChange {
  preview: Preview;
  /** `override` goes ahead although more messages are affected than the cap allows. */
  apply(override: boolean): Promise<ChangeEnd>;
}

/** A change to messages, queues, addresses or diverts. Calling it runs the dry run. */
export type BrokerChange = () => Promise<PlannedChange>;

type Send<Reply> = (query: {
  dryRun: boolean;
  override?: true;
  upTo?: number;
}) => Promise<{ data?: Preview | Reply }>;

/** An override is for the count that was shown, with room for a busy queue to grow meanwhile. */
function overrideFor({ affectedCount, precision }: Preview): { override: true; upTo?: number } {
  return { override: true, upTo: precision === "moreThan" ? undefined : Math.ceil(affectedCount * 1.25) };
}

export function defineBrokerChange(send: Send<ChangeReport>): BrokerChange {
  return defineBrokerChangeOf<ChangeReport>(send, (report) => report);
}

/** For a route that answers with something other than a report. */
export function defineBrokerChangeOf<Reply>(
  send: Send<Reply>,
  toEnd: (reply: Reply) => ChangeEnd,
): BrokerChange {
  return async () => {
    const preview = (await bodyOf(send({ dryRun: true }))) as Preview;
    return {
      preview,
      // Left out unless it is needed: a route with no cap refuses the parameter.
      apply: async (override) =>
        toEnd((await bodyOf(send({ dryRun: false, ...(override && overrideFor(preview)) }))) as Reply),
    };
  };
}

/** Whether a real request that ended in this error may have changed something all the same. */
export function leavesOutcomeUnknown(error: unknown): boolean {
  const code = error instanceof ApiError ? error.code : undefined;
  // With no code, the answer was lost, cut short, or a proxy's.
  return code === undefined || code === "outcome-unknown" || code === "internal";
}

export function exceedsCap(error: unknown): boolean {
  return error instanceof ApiError && error.code === "bulk-cap-exceeded";
}
