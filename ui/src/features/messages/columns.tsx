import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { Message, MessageState } from "@/api/schema.gen";
import { Absent } from "@/components/Figures";
import { CellText, type Column, StackedCell } from "@/components/grid/ColumnTable";
import table from "@/components/grid/ColumnTable.module.css";
import { Moment } from "@/components/Moment";
import { Tag } from "@/components/Status";
import { formatBytes } from "@/format/numbers";
import { holderName, holderOf, type Listing } from "./listing";
import classes from "./Messages.module.css";
import { messageKey } from "./messageView";
import { originOf } from "./originOf";
import { summarize } from "./rowSummary";

function headline(message: Message, active: boolean, open: string | undefined): ReactNode {
  const { text, quoted } = summarize(message);
  return (
    <Link
      to="."
      search={(view: object) => ({
        ...view,
        open: messageKey(message),
        sentAt: message.sentAt ?? undefined,
      })}
      // Opening a message is one step back, however many are then looked at.
      replace={open !== undefined}
      data-open={open === messageKey(message) || undefined}
      resetScroll={false}
      preload={false}
      className={`${table.headline} ${quoted ? classes.quoted : classes.described}`}
      tabIndex={active ? 0 : -1}
    >
      {text}
    </Link>
  );
}

function moment(time: string | null | undefined): ReactNode {
  if (!time) return <Absent meaning="Not set" />;
  return <Moment time={time} />;
}

function whence(message: Message): string {
  const origin = originOf(message);
  return origin ? `from ${origin.queue}` : message.id;
}

function stateColumns(state: MessageState, { messages, holders }: Listing): Column<Message>[] {
  if (state === "scheduled")
    return [{ label: "Due", width: 140, cell: ({ scheduledAt }) => moment(scheduledAt) }];
  if (state === "inFlight") {
    const cell = (message: Message): ReactNode => {
      const holder = holderOf(message, holders);
      return <CellText text={holder ? holderName(holder) : message.heldBy} />;
    };
    return [{ label: "Held by", width: 160, grow: 3, cell }];
  }
  const origin: Column<Message> = {
    label: "Origin",
    width: 130,
    grow: 4,
    cell: (message) => <CellText text={originOf(message)?.queue} />,
  };
  return [
    ...(messages.some(originOf) ? [origin] : []),
    { label: "Type", width: 64, cell: ({ type }) => <CellText text={type} /> },
    {
      label: "Size",
      kind: "figure",
      width: 96,
      cell: ({ sizeBytes }) => <data value={sizeBytes ?? ""}>{formatBytes(sizeBytes)}</data>,
    },
  ];
}

/** Beside an `open` message there is room for few columns. */
export function messageColumns(
  state: MessageState,
  listing: Listing,
  open: string | undefined,
  tickable: boolean,
) {
  const label = state === "ready" ? "Body" : "Properties";
  const link = (message: Message, active: boolean): ReactNode => headline(message, active, open);
  const sent: Column<Message> = {
    label: "Sent",
    // With no tick box before it, it also holds the gutter.
    width: tickable ? 132 : 152,
    cell: ({ sentAt }) => moment(sentAt),
  };
  const body: Column<Message> = {
    label,
    width: 160,
    grow: 10,
    cell: (message, active) => (
      <>
        {link(message, active)}
        {state === "ready" && message.channel === "jolokia" && <Tag>preview</Tag>}
      </>
    ),
  };
  const place: Column<Message>[] = [
    { label: "Node", width: 84, grow: 1, cell: ({ nodeName }) => <CellText text={nodeName} /> },
    {
      label: "Id",
      width: 112,
      cell: ({ id }) => (
        <data className={classes.id} value={id}>
          {id}
        </data>
      ),
    },
  ];
  const stacked: Column<Message> = {
    label,
    width: 160,
    grow: 1,
    cell: (message, active) => (
      <StackedCell headline={link(message, active)}>
        {message.scheduledAt && state === "scheduled" ? (
          <>Due {moment(message.scheduledAt)}</>
        ) : (
          moment(message.sentAt)
        )}
        {` · ${message.nodeName} · ${whence(message)}`}
      </StackedCell>
    ),
  };
  return {
    wide: open ? [sent, body] : [sent, body, ...stateColumns(state, listing), ...place],
    phone: [stacked],
  };
}
