import type { ReactNode } from "react";
import { readConnections, readConsumers, readProducers, readSessions } from "@/api/clients";
import type { ClientConnection, ClientFacts, ClientSession, Consumer, Producer } from "@/api/schema.gen";
import { Fact } from "@/components/Facts";
import { Figure } from "@/components/Figures";
import { countOf, formatBytes, formatCount, UNKNOWN } from "@/format/numbers";
import { Age, Text } from "./cells";
import type { ClientListKind, Field } from "./clientListKind";
import { AddressLink, ConsumedQueue, ListLink } from "./links";
import { CLIENT_LISTS, type ClientListName, type ClientListView } from "./listView";
import { AddressFacts, RemoteCell } from "./Remote";
import { ANY_ADDRESS, POD_CSV, placeOf } from "./wording";

type Remote = Pick<Consumer, "protocol" | "remoteAddress" | "pod">;

const [connections, sessions, consumers, producers] = CLIENT_LISTS;
const named = ({ list, label, icon }: (typeof CLIENT_LISTS)[number]) => ({
  plural: list,
  title: label,
  icon,
});

function text<Name extends string>(
  label: string,
  name: Name,
  width: number,
  grow?: number,
): Field<{ [key in Name]?: string | null }> {
  return { label, sort: name, width, grow, cell: (row) => <Text value={row[name]} /> };
}

function figure<Name extends string>(label: string, name: Name, width: number): Field<Record<Name, number>> {
  return { label, sort: `-${name}`, kind: "figure", width, cell: (row) => <Figure value={row[name]} /> };
}

function age<Name extends string>(
  label: string,
  name: Name,
  lacking: string,
): Field<{ [key in Name]?: string | null }> {
  return { label, sort: `-${name}`, width: 104, cell: (row) => <Age time={row[name]} lacking={lacking} /> };
}

/** A count that leads to what it counts. */
function Counted({
  count,
  list,
  view,
}: {
  count: number;
  list: ClientListName;
  view: ClientListView;
}): ReactNode {
  if (count === 0) return <Figure value={0} />;
  return (
    <ListLink list={list} view={view} inRow label={countOf(count, list.slice(0, -1))}>
      <Figure value={count} />
    </ListLink>
  );
}

function RemoteFacts({ protocol, ...remote }: Remote): ReactNode {
  return (
    <>
      <Fact label="Protocol">{protocol ?? UNKNOWN}</Fact>
      <AddressFacts {...remote} />
    </>
  );
}

function SessionFact({ sessionId, node }: Consumer | Producer): ReactNode {
  return (
    <Fact label="Session">
      <ListLink list="sessions" view={{ sessionId, node }}>
        {sessionId}
      </ListLink>
    </Fact>
  );
}

const USER = text("User", "user", 90, 2);
const PROTOCOL = text("Protocol", "protocol", 92);
const REMOTE: Field<Remote> = {
  ...text("From", "remoteAddress", 140, 3),
  cell: (row) => <RemoteCell {...row} />,
};
const CREATED = age("Created", "createdAt", UNKNOWN);
const COMMON_CSV: (keyof ClientFacts)[] = ["id", "nodeName", "node", "clientId", "user", "createdAt", "own"];

export const CONNECTIONS: ClientListKind<ClientConnection> = {
  ...named(connections),
  noun: "connection",
  searchHint: "Search client, user or host",
  purpose: "A client reaches a broker through a connection, which holds its sessions.",
  read: readConnections,
  // Without a plugin, a broker announces a connection's sessions but not the connection.
  topics: ["connections", "sessions"],
  filters: ["connectionId"],
  fields: [
    { label: "Connection", sort: "connectionId", width: 104, grow: 1, cell: ({ id }) => <Text value={id} /> },
    { ...REMOTE, essential: true },
    PROTOCOL,
    USER,
    {
      ...figure("Sessions", "sessionCount", 100),
      essential: true,
      cell: ({ id, node, sessionCount }) => (
        <Counted count={sessionCount} list="sessions" view={{ connectionId: id, node }} />
      ),
    },
    CREATED,
  ],
  summary: (row) => [row.protocol, placeOf(row)].filter(Boolean).join(" · "),
  facts: (row) => (
    <>
      <Fact label="Sessions">{formatCount(row.sessionCount)}</Fact>
      <RemoteFacts {...row} />
    </>
  ),
  connectionOf: ({ id }) => id,
  closes: "connection",
  csvFields: [...COMMON_CSV, "protocol", "remoteAddress", "sessionCount"],
  csvExtras: POD_CSV,
};

const members = (
  label: string,
  name: "consumerCount" | "producerCount",
  list: ClientListName,
): Field<ClientSession> => ({
  ...figure(label, name, 112),
  essential: true,
  cell: (row) => <Counted count={row[name]} list={list} view={{ sessionId: row.id, node: row.node }} />,
});

export const SESSIONS: ClientListKind<ClientSession> = {
  ...named(sessions),
  noun: "session",
  searchHint: "Search client, user or id",
  purpose: "A session belongs to a connection, and holds its consumers and producers.",
  read: readSessions,
  topics: ["sessions", "consumers"],
  filters: ["connectionId", "sessionId"],
  fields: [
    { label: "Session", sort: "sessionId", width: 120, grow: 6, cell: ({ id }) => <Text value={id} /> },
    text("Connection", "connectionId", 104),
    USER,
    members("Consumers", "consumerCount", "consumers"),
    members("Producers", "producerCount", "producers"),
    CREATED,
  ],
  summary: (row) => `${countOf(row.consumerCount, "consumer")}, ${countOf(row.producerCount, "producer")}`,
  facts: ({ id, node, consumerCount, producerCount }) => (
    <>
      <Fact label="Consumers">
        <ListLink list="consumers" view={{ sessionId: id, node }}>
          {countOf(consumerCount, "consumer")}
        </ListLink>
      </Fact>
      <Fact label="Producers">
        <ListLink list="producers" view={{ sessionId: id, node }}>
          {countOf(producerCount, "producer")}
        </ListLink>
      </Fact>
    </>
  ),
  connectionOf: ({ connectionId }) => connectionId,
  closes: "session",
  csvFields: [...COMMON_CSV, "connectionId", "consumerCount", "producerCount"],
};

export const CONSUMERS: ClientListKind<Consumer> = {
  ...named(consumers),
  noun: "consumer",
  searchHint: "Search client, queue or host",
  purpose: "A consumer takes messages from one queue.",
  read: readConsumers,
  topics: ["consumers"],
  filters: ["queue", "address", "connectionId", "sessionId"],
  fields: [
    { ...text("Queue", "queue", 140, 6), essential: true },
    text("Selector", "filter", 90, 3),
    { ...figure("In flight", "inFlightCount", 92), essential: true },
    figure("Delivered", "deliveredCount", 100),
    figure("Acknowledged", "acknowledgedCount", 128),
    age("Last delivery", "lastDeliveredAt", "never"),
  ],
  summary: ({ queue, inFlightCount }) => `${queue} · ${formatCount(inFlightCount)} in flight`,
  flaw: ({ orphaned }) =>
    orphaned
      ? { tag: "orphaned", text: "Its connection has gone, and the broker has not removed it." }
      : undefined,
  facts: (row) => (
    <>
      <Fact label="Queue">
        <ConsumedQueue {...row} />
      </Fact>
      <Fact label="Address">
        <AddressLink address={row.address} />
      </Fact>
      <Fact label="Selector">{row.filter ? <code>{row.filter}</code> : "Every message"}</Fact>
      <Fact label="In flight">{formatCount(row.inFlightCount)}</Fact>
      <Fact label="Delivered">{formatCount(row.deliveredCount)}</Fact>
      <Fact label="Acknowledged">{formatCount(row.acknowledgedCount)}</Fact>
      <Fact label="Last delivery">
        <Age time={row.lastDeliveredAt} lacking="never" />
      </Fact>
      <Fact label="Last acknowledgement">
        <Age time={row.lastAcknowledgedAt} lacking="never" />
      </Fact>
      <RemoteFacts {...row} />
      <SessionFact {...row} />
    </>
  ),
  connectionOf: ({ connectionId }) => connectionId,
  closes: "consumer",
  csvFields: [
    ...COMMON_CSV,
    "queue",
    "address",
    "routingType",
    "filter",
    "inFlightCount",
    "deliveredCount",
    "acknowledgedCount",
    "lastDeliveredAt",
    "lastAcknowledgedAt",
    "orphaned",
    "protocol",
    "remoteAddress",
    "connectionId",
    "sessionId",
  ],
  csvExtras: POD_CSV,
};

export const PRODUCERS: ClientListKind<Producer> = {
  ...named(producers),
  noun: "producer",
  searchHint: "Search client, address or host",
  purpose: "A producer sends messages to an address.",
  read: readProducers,
  // Brokers do not announce producers, which mostly come and go with their sessions.
  topics: ["sessions"],
  filters: ["address", "connectionId", "sessionId"],
  fields: [
    {
      ...text("Address", "address", 140, 6),
      essential: true,
      cell: ({ address }) => <Text value={address ?? ANY_ADDRESS} />,
    },
    { ...figure("Sent", "sentCount", 100), essential: true },
    {
      ...figure("Size", "sentBytes", 104),
      cell: ({ sentBytes }) => <Figure value={sentBytes} format={formatBytes} />,
    },
    PROTOCOL,
    REMOTE,
    CREATED,
  ],
  summary: ({ address, sentCount }) => `${address ?? ANY_ADDRESS} · ${formatCount(sentCount)} sent`,
  facts: (row) => (
    <>
      <Fact label="Address">
        {row.address ? <AddressLink address={row.address} /> : "Named with each message"}
      </Fact>
      <Fact label="Sent">
        {countOf(row.sentCount, "message")}, {formatBytes(row.sentBytes)}
      </Fact>
      <RemoteFacts {...row} />
      <SessionFact {...row} />
    </>
  ),
  connectionOf: ({ connectionId }) => connectionId,
  csvFields: [
    ...COMMON_CSV,
    "address",
    "sentCount",
    "sentBytes",
    "protocol",
    "remoteAddress",
    "connectionId",
    "sessionId",
  ],
  csvExtras: POD_CSV,
};
