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

type Send = (query: { dryRun: boolean; override?: true }) => Promise<{ data?: Preview | ChangeReport }>;

export function defineBrokerChange(send: Send): BrokerChange {
  return async () => ({
    preview: (await bodyOf(send({ dryRun: true }))) as Preview,
    // Left out unless it is needed: a route with no cap refuses the parameter.
    apply: (override) =>
      bodyOf(send({ dryRun: false, override: override || undefined })) as Promise<ChangeReport>,
  });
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
