import type { QueueOptions, QueueProperties } from "@/api/schema.gen";

/** A queue's options as typed. A field that is absent is left to the broker: kept, or given its default. */
export interface OptionsDraft {
  filter?: string;
  /** Blank is no limit. */
  maxConsumers?: string;
  ringSize?: string;
  enabled?: boolean;
  exclusive?: boolean;
  purgeOnNoConsumers?: boolean;
}

type HeldOptions = Pick<QueueProperties, keyof OptionsDraft>;

const NO_LIMIT = -1;

/** What the nodes agree on. An option on which they differ, or that one does not give, is absent. */
export function sharedOptions(queues: HeldOptions[]): OptionsDraft {
  function agreed<Value>(read: (queue: HeldOptions) => Value | null | undefined): Value | undefined {
    const [first, ...others] = new Set(queues.map(read));
    return others.length === 0 ? (first ?? undefined) : undefined;
  }
  return {
    filter: agreed((queue) => queue.filter ?? ""),
    maxConsumers: agreed((queue) => String(queue.maxConsumers ?? "")),
    ringSize: agreed((queue) => String(queue.ringSize ?? "")),
    enabled: agreed((queue) => queue.enabled),
    exclusive: agreed((queue) => queue.exclusive),
    purgeOnNoConsumers: agreed((queue) => queue.purgeOnNoConsumers),
  };
}

/** The edits that differ from what is current. */
export function changedOptions(edits: OptionsDraft, current: OptionsDraft): QueueOptions {
  const changed = <Field extends keyof OptionsDraft>(field: Field): OptionsDraft[Field] =>
    edits[field] === current[field] ? undefined : edits[field];
  const limit = (typed: string | undefined): number | undefined =>
    typed === undefined ? undefined : typed === "" ? NO_LIMIT : Number(typed);
  return {
    filter: changed("filter"),
    maxConsumers: limit(changed("maxConsumers")),
    ringSize: limit(changed("ringSize")),
    enabled: changed("enabled"),
    exclusive: changed("exclusive"),
    purgeOnNoConsumers: changed("purgeOnNoConsumers"),
  };
}

/** How the form of a new queue starts. An option that is left so is not sent, and takes its address's default. */
export const USUAL_OPTIONS = sharedOptions([{ enabled: true, exclusive: false, purgeOnNoConsumers: false }]);
