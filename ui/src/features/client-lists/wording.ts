import type { Pod } from "@/api/schema.gen";

export const ANY_ADDRESS = "Any address";

export interface Remote {
  remoteAddress?: string | null;
  pod?: Pod | null;
}

interface Identity extends Remote {
  clientId?: string | null;
  user?: string | null;
}

/** Its client id, or else `user@pod` or `user@host`, which is also how the flow names a client. */
export function clientName({ clientId, user, remoteAddress, pod }: Identity): string {
  if (clientId) return clientId;
  const [name, host] = [user ?? "anonymous", pod?.name ?? remoteAddress?.replace(/:\d+$/, "")];
  return host ? `${name}@${host}` : name;
}

export function placeOf({ pod, remoteAddress }: Remote): string | null | undefined {
  return pod?.name ?? remoteAddress;
}

export function podPath({ namespace, name }: Pod): string {
  return `${namespace}/${name}`;
}

/** Such as "Deployment checkout". */
export function describeWorkload({ workload }: Pod): string | undefined {
  return workload ? `${workload.kind} ${workload.name}` : undefined;
}

export const POD_CSV: Record<string, (row: Remote) => unknown> = {
  pod: ({ pod }) => pod && podPath(pod),
  workload: ({ pod }) => pod && describeWorkload(pod),
};
