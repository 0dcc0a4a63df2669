import { Button } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { BrokerEvent, ClientDescription, ClientSubscription, Publication } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Fact, Facts } from "@/components/Facts";
import { Figure, Stat } from "@/components/Figures";
import { Notice } from "@/components/Notice";
import { ConnectionFacts } from "@/features/client-lists/ConnectionFacts";
import { Age } from "@/features/client-lists/cells";
import { AddressLink, ConsumedQueue } from "@/features/client-lists/links";
import { AddressFacts } from "@/features/client-lists/Remote";
import { ANY_ADDRESS } from "@/features/client-lists/wording";
import { lookOf } from "@/features/events/eventTypes";
import { ViewerSection } from "@/features/message-viewer/ViewerSection";
import { countOf, formatBytes, formatCount, UNKNOWN } from "@/format/numbers";
import { formatInstant } from "@/format/time";
import classes from "./Clients.module.css";
import { OTHERS } from "./origins";

/** One connection may hold thousands of consumers. */
const ITEMS_AT_A_TIME = 20;

interface ItemsProps<Item> {
  title: string;
  items: Item[];
  none: string;
  children(item: Item): ReactNode;
}

function Items<Item>({ title, items, none, children }: ItemsProps<Item>): ReactNode {
  const [limit, setLimit] = useState(ITEMS_AT_A_TIME);
  return (
    <ViewerSection title={title} note={items.length > 0 && formatCount(items.length)}>
      {items.length === 0 ? (
        <p>{none}</p>
      ) : (
        <ul className={classes.items}>
          {items.slice(0, limit).map((item, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: publications have no id, and items hold no state
            <li key={index}>{children(item)}</li>
          ))}
        </ul>
      )}
      {items.length > limit && <Button onClick={() => setLimit(limit * 5)}>Show more</Button>}
    </ViewerSection>
  );
}

function Subscription(subscription: ClientSubscription): ReactNode {
  const { queue, address, selector } = subscription;
  return (
    <>
      <b>
        <ConsumedQueue queue={queue} address={address} />
      </b>
      {address !== queue && <small>on {address}</small>}
      {selector && <code>{selector}</code>}
      <dl>
        <Stat label="In flight">
          <Figure value={subscription.inFlightCount} />
        </Stat>
        <Stat label="Delivered">
          <Figure value={subscription.deliveredCount} />
        </Stat>
        <Stat label="Acknowledged">
          <Figure value={subscription.acknowledgedCount} />
        </Stat>
        <Stat label="Last delivery">
          <Age time={subscription.lastDeliveredAt} lacking="never" />
        </Stat>
      </dl>
    </>
  );
}

function Published({ address, sentCount, sentBytes }: Publication): ReactNode {
  return (
    <>
      <b>{address ? <AddressLink address={address} /> : ANY_ADDRESS}</b>
      <small>
        {countOf(sentCount, "message")}, {formatBytes(sentBytes)}
      </small>
    </>
  );
}

function Happened(event: BrokerEvent): ReactNode {
  const { queue, address, at } = event;
  return (
    <>
      <span>
        {lookOf(event).label} <small>{queue ?? address}</small>
      </span>
      <small>
        <Ago time={at} />
      </small>
    </>
  );
}

export function Description({ client }: { client: ClientDescription }): ReactNode {
  return (
    <>
      {client.stale && (
        <Notice
          tone="warning"
          title={`${client.nodeName} has not been sampled lately, so this client may have gone.`}
        />
      )}
      {client.origin !== "application" && <Notice tone="info" title={OTHERS[client.origin].meaning} />}
      <Facts>
        <Fact label="Client id">{client.clientId ?? "None"}</Fact>
        <Fact label="User">{client.user ?? "None"}</Fact>
        <Fact label="Protocol">{client.protocol ?? UNKNOWN}</Fact>
        <AddressFacts {...client} />
        <Fact label="Connected">{client.connectedAt ? formatInstant(client.connectedAt) : UNKNOWN}</Fact>
        <Fact label="Last active">
          <Age time={client.lastActiveAt} lacking="not seen" />
        </Fact>
        <Fact label="Sessions">{formatCount(client.sessionCount)}</Fact>
        <ConnectionFacts connectionId={client.connectionId} node={client.node} />
      </Facts>
      <Items title="Subscriptions" items={client.subscriptions} none="It consumes from no queue.">
        {(subscription) => <Subscription {...subscription} />}
      </Items>
      <Items title="Publications" items={client.publications} none="It has no producer.">
        {(publication) => <Published {...publication} />}
      </Items>
      <Items title="Recent events" items={client.recentEvents} none="None is stored for this connection.">
        {(event) => <Happened {...event} />}
      </Items>
    </>
  );
}
