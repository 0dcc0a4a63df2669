import { Button, Group, Stack } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { ListFilter } from "lucide-react";
import type { ReactNode } from "react";
import type { BrokerEvent, NodeEvents } from "@/api/schema.gen";
import { FactList } from "@/components/Facts";
import { Notice } from "@/components/Notice";
import { useCluster } from "@/features/cluster/clusterContext";
import { formatInstant } from "@/format/time";
import { EventQueue } from "./EventQueue";
import classes from "./Events.module.css";
import { gapOf, lookOf, nodeNameOf } from "./eventTypes";
import type { EventView } from "./eventView";

interface EventDetailsProps {
  event: BrokerEvent;
  nodes: NodeEvents[];
  onFilter(filter: EventView): void;
}

const code = (value: string | null | undefined): ReactNode => value && <code>{value}</code>;

export function EventDetails({ event, nodes, onFilter }: EventDetailsProps): ReactNode {
  const clusterId = useCluster().id;
  const { queue, address, clientId, connectionId } = event;
  const gap = gapOf(event);
  const node = nodeNameOf(event, nodes);
  const properties = Object.entries(event.properties);
  const facts: Record<string, ReactNode> = {
    Time: formatInstant(event.at),
    Node: node,
    Broker: event.brokerName !== node && event.brokerName,
    Queue: queue && <EventQueue name={queue} address={address} />,
    Name: event.name,
    Address: address,
    "Client id": clientId && (
      <Link to="/clusters/$clusterId/clients" params={{ clusterId }} search={{ clientIdPrefix: clientId }}>
        {clientId}
      </Link>
    ),
    User: event.user,
    "Remote address": event.remoteAddress,
    Connection: code(connectionId),
    Session: code(event.sessionId),
    Consumer: code(event.consumer),
    "Node id": code(event.node),
    Type: code(event.type),
    "Event id": code(String(event.id)),
  };
  const filters = [
    ["queue", "queue", queue],
    ["address", "address", address],
    ["connection", "q", connectionId],
  ] as const;
  return (
    <Stack className={classes.details}>
      {gap && (
        <Notice tone={lookOf(event).tone ?? "info"} title={gap}>
          <p>Brokers replay nothing, so Brokerdeck marks each place where it may have missed events.</p>
        </Notice>
      )}
      <FactList facts={facts} />
      {filters.some(([, , value]) => value) && (
        <Group gap={8}>
          {filters.map(
            ([noun, field, value]) =>
              value && (
                <Button
                  key={noun}
                  leftSection={<ListFilter size={14} />}
                  onClick={() => onFilter({ [field]: value })}
                >
                  Only this {noun}
                </Button>
              ),
          )}
        </Group>
      )}
      {properties.length > 0 && (
        <table className={classes.properties}>
          <caption>{gap ? "Details" : "As the broker sent it"}</caption>
          <tbody>
            {properties.map(([name, value]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{typeof value === "string" && value ? value : JSON.stringify(value)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Stack>
  );
}
