import type { ReactNode } from "react";
import type { Client } from "@/api/schema.gen";
import { type Column, StackedCell } from "@/components/grid/ColumnTable";
import { Tag } from "@/components/Status";
import { Age, RowLink, Text } from "@/features/client-lists/cells";
import { NODE_COLUMN } from "@/features/client-lists/clientColumns";
import type { OpenRow } from "@/features/client-lists/listView";
import { RemoteCell } from "@/features/client-lists/Remote";
import { rowKey } from "@/features/client-lists/rows";
import { ANY_ADDRESS, clientName, placeOf } from "@/features/client-lists/wording";
import { UNKNOWN } from "@/format/numbers";
import { isApplication, OTHERS } from "./origins";

export const clientKey = ({ node, connectionId }: Client): string => rowKey(node, connectionId);

function describeRoles({ roles }: Client): string | undefined {
  return roles.length > 1 ? "Both" : roles[0] && { producer: "Producer", consumer: "Consumer" }[roles[0]];
}

/** Its queues, and then the addresses that those do not already name. */
function describeDestinations({ queues, addresses, roles }: Client): string {
  const sentTo = roles.includes("producer") ? addresses : [];
  return [...new Set([...queues, ...sentTo])].join(", ") || (roles.length > 0 ? ANY_ADDRESS : "");
}

export function Marks({ client: { origin, stale } }: { client: Client }): ReactNode {
  return (
    <>
      {origin !== "application" && <Tag>{OTHERS[origin].tag}</Tag>}
      {stale && <Tag tone="warning">stale</Tag>}
    </>
  );
}

const DESTINATIONS: Column<Client> = {
  label: "Queues and addresses",
  width: 150,
  grow: 6,
  cell: (client) => <Text value={describeDestinations(client)} />,
};
const ROLE: Column<Client> = {
  label: "Role",
  width: 88,
  cell: (client) => <Text value={describeRoles(client)} />,
};

const DETAILS: Column<Client>[] = [
  { label: "Protocol", width: 84, cell: ({ protocol }) => <Text value={protocol} /> },
  { label: "User", width: 80, grow: 1, cell: ({ user }) => <Text value={user} /> },
  {
    label: "From",
    width: 130,
    grow: 6,
    cell: (client) => <RemoteCell {...client} />,
  },
  { label: "Connected", width: 92, cell: ({ connectedAt }) => <Age time={connectedAt} lacking={UNKNOWN} /> },
  {
    label: "Last active",
    width: 92,
    cell: ({ lastActiveAt }) => <Age time={lastActiveAt} lacking="not seen" />,
  },
];

export function columnsOf({ open, on }: OpenRow): Record<"columns" | "phoneColumns", Column<Client>[]> {
  const name = (client: Client, active: boolean): ReactNode => (
    <RowLink
      name={clientName(client)}
      row={{ open: client.connectionId, on: client.node }}
      isOpen={client.connectionId === open && client.node === on}
      active={active}
      quiet={!isApplication(client)}
    >
      <Marks client={client} />
    </RowLink>
  );
  const stacked = (client: Client, active: boolean): ReactNode => (
    <StackedCell headline={name(client, active)}>
      {[client.protocol, describeDestinations(client) || placeOf(client)].filter(Boolean).join(" · ")}
    </StackedCell>
  );
  const client = { label: "Client", width: 170, grow: 8 };
  return {
    columns: [{ ...client, cell: name }, ROLE, DESTINATIONS, ...(open ? [] : DETAILS), NODE_COLUMN],
    phoneColumns: [{ ...client, cell: stacked }, NODE_COLUMN],
  };
}
