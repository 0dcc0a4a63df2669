import type { ClientFilter } from "@/api/clients";
import type { ClientRole } from "@/api/schema.gen";
import { readInstant } from "@/components/grid/timeRange";
import type { OpenRow } from "@/features/client-lists/listView";
import { type RawSearch, readChoice, readFlag, readText } from "@/routes/searchParams";

const CLIENT_ROLES: readonly ClientRole[] = ["producer", "consumer"];

/** What the list of clients shows, all of which is in the URL. */
export interface ClientView extends ClientFilter, OpenRow {
  /** Connections that are not applications are unfolded. */
  others?: true;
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
    connectedAfter: readInstant(search.connectedAfter),
    others: readFlag(search.others),
    open: readText(search.open),
    on: readText(search.on),
  };
}
