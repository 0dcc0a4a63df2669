import { ApiError, bodyOf } from "./client";
import type { ChangeReport, Preview } from "./schema.gen";

/** A change that has been previewed, which is the only way to come by `apply`. */
export interface PlannedChange {
  preview: Preview;
  /** `override` goes ahead although more messages are affected than the cap allows. */
  apply(override: boolean): Promise<ChangeReport>;
}

/** A change to messages, queues, addresses or diverts. Calling it runs the dry run. */
export type BrokerChange = () => Promise<PlannedChange>;

type Send = (query: {
  dryRun: boolean;
  override?: true;
  upTo?: number;
}) => Promise<{ data?: Preview | ChangeReport }>;

/** An override is for the count that was shown, with room for a busy queue to grow meanwhile. */
function overrideFor({ affectedCount, precision }: Preview): { override: true; upTo?: number } {
  return { override: true, upTo: precision === "moreThan" ? undefined : Math.ceil(affectedCount * 1.25) };
}

export function defineBrokerChange(send: Send): BrokerChange {
  return async () => {
    const preview = (await bodyOf(send({ dryRun: true }))) as Preview;
    return {
      preview,
      // Left out unless it is needed: a route with no cap refuses the parameter.
      apply: (override) =>
        bodyOf(send({ dryRun: false, ...(override && overrideFor(preview)) })) as Promise<ChangeReport>,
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
