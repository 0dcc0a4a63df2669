import { Link } from "@tanstack/react-router";
import { memo, type ReactNode, type Ref } from "react";
import type { BrokerEvent, NodeEvents } from "@/api/schema.gen";
import {
  CellText,
  type Column,
  ColumnTable,
  type ColumnTableHandle,
  StackedCell,
} from "@/components/grid/ColumnTable";
import table from "@/components/grid/ColumnTable.module.css";
import { Moment } from "@/components/Moment";
import { StatusIcon } from "@/components/Status";
import classes from "./Events.module.css";
import { gapOf, lookOf, nodeNameOf } from "./eventTypes";
import type { EventView } from "./eventView";

function headline(event: BrokerEvent, active: boolean): ReactNode {
  const { label, tone } = lookOf(event);
  const isGap = gapOf(event) !== undefined;
  return (
    <Link
      from="/clusters/$clusterId/events"
      search={(view: EventView) => ({ ...view, event: String(event.id) })}
      replace
      resetScroll={false}
      preload={false}
      className={`${table.headline} ${classes.type}`}
      data-tone={tone}
      data-gap={isGap || undefined}
      tabIndex={active ? 0 : -1}
      title={event.type}
      aria-haspopup="dialog"
    >
      {(tone || isGap) && <StatusIcon tone={tone ?? "unknown"} size={13} />}
      {label}
    </Link>
  );
}

function time({ at }: BrokerEvent): ReactNode {
  return <Moment time={at} />;
}

function subjectOf(event: BrokerEvent): string | undefined {
  return gapOf(event) ?? event.queue ?? event.name ?? event.address ?? undefined;
}

function subject(event: BrokerEvent): ReactNode {
  const { address } = event;
  const name = subjectOf(event);
  if (gapOf(event)) return <CellText text={name} />;
  const place = address && address !== name ? ` on ${address}` : "";
  return (
    name && (
      <span className={classes.subject} title={name + place}>
        {name}
        <span>{place}</span>
      </span>
    )
  );
}

/** Many clients have no id, and a session's event has no address either. */
function client({ clientId, remoteAddress, connectionId }: BrokerEvent): ReactNode {
  if (clientId || remoteAddress) return <CellText text={clientId ?? remoteAddress} />;
  return connectionId && <span className={classes.quiet}>connection {connectionId}</span>;
}

function wideColumns(nodes: NodeEvents[]): Column<BrokerEvent>[] {
  return [
    { label: "Time", width: 150, cell: time },
    { label: "Event", width: 160, grow: 1, cell: headline },
    { label: "Node", width: 80, grow: 1, cell: (event) => <CellText text={nodeNameOf(event, nodes)} /> },
    { label: "Queue or address", width: 200, grow: 3, cell: subject },
    { label: "Client", width: 130, grow: 1.5, cell: client },
    { label: "User", width: 100, grow: 1, cell: (event) => <CellText text={event.user} /> },
  ];
}

function phoneColumns(nodes: NodeEvents[]): Column<BrokerEvent>[] {
  const cell = (event: BrokerEvent, active: boolean): ReactNode => {
    const parts = [nodeNameOf(event, nodes), subjectOf(event), event.clientId, event.user];
    return (
      <StackedCell
        headline={
          <span className={classes.topLine}>
            {headline(event, active)}
            {time(event)}
          </span>
        }
      >
        {parts.filter(Boolean).join(" · ")}
      </StackedCell>
    );
  };
  return [{ label: "Event", width: 240, grow: 1, cell }];
}

const eventId = ({ id }: BrokerEvent): string => String(id);

interface EventTableProps {
  ref: Ref<ColumnTableHandle>;
  listing: string;
  items: BrokerEvent[];
  nodes: NodeEvents[];
  complete: boolean;
  onNearEnd: (() => unknown) | undefined;
}

/** Memoised, so that a burst of events that are held back or filtered out draws no row again. */
export const EventTable = memo(function EventTable({ nodes, ...rows }: EventTableProps): ReactNode {
  return (
    <ColumnTable
      {...rows}
      label="Events"
      idOf={eventId}
      columns={wideColumns(nodes)}
      phoneColumns={phoneColumns(nodes)}
    />
  );
});
