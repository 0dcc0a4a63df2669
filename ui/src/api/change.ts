import { bodyOf } from "./client";
import type { Preview } from "./schema.gen";

/** A request that changes something. The same request gives the preview and then the result. */
export interface Change<Result = unknown> {
  preview(): Promise<Preview>;
  /** `allowUnreachable` saves a connection although some brokers failed its test. */
  apply(allowUnreachable?: boolean): Promise<Result>;
}

type Send<Reply> = (query: { dryRun: boolean }, allowUnreachable: boolean) => Promise<{ data?: Reply }>;

export function defineChange<Reply>(send: Send<Reply>): Change<Exclude<Reply, Preview>> {
  return {
    // A preview should list the brokers that fail, instead of failing on the first.
    preview: () => bodyOf(send({ dryRun: true }, true)) as Promise<Preview>,
    apply: (allowUnreachable = false) =>
      bodyOf(send({ dryRun: false }, allowUnreachable)) as Promise<Exclude<Reply, Preview>>,
  };
}
