export const ANY_ADDRESS = "Any address";

interface Identity {
  clientId?: string | null;
  user?: string | null;
  remoteAddress?: string | null;
}

/** Its client id, or else `user@host`, which is also how the flow names a client. */
export function clientName({ clientId, user, remoteAddress }: Identity): string {
  if (clientId) return clientId;
  const name = user ?? "anonymous";
  return remoteAddress ? `${name}@${remoteAddress.replace(/:\d+$/, "")}` : name;
}
