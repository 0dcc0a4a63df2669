import type { ClientRole } from "@/api/schema.gen";
import { type RawSearch, readChoice, readText } from "@/routes/searchParams";

export const CLIENT_ROLES: readonly ClientRole[] = ["producer", "consumer"];

/** What the list of clients shows, all of which is in the URL. */
export interface ClientView {
  clientIdPrefix?: string;
  queue?: string;
  address?: string;
  role?: ClientRole;
  protocol?: string;
  user?: string;
  node?: string;
  connectedAfter?: string;
  /** The id of the connection that is described, and its node, since an id is local to one. */
  open?: string;
  on?: string;
}

export function readClientView(search: RawSearch): ClientView {
  return {
    clientIdPrefix: readText(search.clientIdPrefix),
    queue: readText(search.queue),
    address: readText(search.address),
    role: readChoice(search.role, CLIENT_ROLES),
    protocol: readText(search.protocol),
    user: readText(search.user),
    node: readText(search.node),
    connectedAfter: readText(search.connectedAfter),
    open: readText(search.open),
    on: readText(search.on),
  };
}
