import type { Client, ClientOrigin } from "@/api/schema.gen";
import { formatCount } from "@/format/numbers";

type Other = Exclude<ClientOrigin, "application">;

/** The connections that are not an application's. */
export const OTHERS: Record<Other, { tag: string; counted: string; meaning: string }> = {
  peer: {
    tag: "peer",
    counted: "from peers",
    meaning: "Another broker of the cluster made this connection.",
  },
  brokerdeck: { tag: "own", counted: "of Brokerdeck", meaning: "This is Brokerdeck's own connection." },
  unidentified: {
    tag: "unidentified",
    counted: "unidentified",
    meaning:
      "It has no client id and no session, as when brokers watch each other or a client is still connecting.",
  },
};

export const isApplication = ({ origin }: Pick<Client, "origin">): boolean => origin === "application";

/** "4 from peers, 2 unidentified". */
export function describeOthers(clients: Pick<Client, "origin">[]): string {
  return Object.entries(OTHERS)
    .flatMap(([other, { counted }]) => {
      const count = clients.filter(({ origin }) => origin === other).length;
      return count > 0 ? [`${formatCount(count)} ${counted}`] : [];
    })
    .join(", ");
}

/** Others sort first and would bury the applications, so they fold away, unless they are all that there is. */
export function canFold(clients: Pick<Client, "origin">[], hasMore: boolean): boolean {
  return !clients.every(isApplication) && (hasMore || clients.some(isApplication));
}
