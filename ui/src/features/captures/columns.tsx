import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { CapturedMessage } from "@/api/schema.gen";
import { Figure } from "@/components/Figures";
import { CellText, type Column, StackedCell } from "@/components/grid/ColumnTable";
import table from "@/components/grid/ColumnTable.module.css";
import { Moment } from "@/components/Moment";
import messages from "@/features/messages/Messages.module.css";
import { summarize } from "@/features/messages/rowSummary";
import { formatBytes } from "@/format/numbers";

const arrival = ({ arrivedAt, arrivalEstimated }: CapturedMessage): ReactNode => (
  <Moment time={arrivedAt} estimated={arrivalEstimated} />
);

/** Beside an `open` message there is room for few columns. */
export function capturedColumns(
  open: string | undefined,
): Record<"wide" | "phone", Column<CapturedMessage>[]> {
  function body({ id, message }: CapturedMessage, active: boolean): ReactNode {
    const { text, quoted } = summarize(message);
    return (
      <Link
        to="."
        search={(view: object) => ({ ...view, open: id })}
        replace={open !== undefined}
        data-open={open === id || undefined}
        resetScroll={false}
        preload={false}
        className={`${table.headline} ${quoted ? messages.quoted : messages.described}`}
        tabIndex={active ? 0 : -1}
      >
        {text}
      </Link>
    );
  }
  const wide: Column<CapturedMessage>[] = [
    { label: "Arrived", width: 160, cell: arrival },
    { label: "Body", width: 160, grow: 10, cell: body },
    { label: "Address", width: 130, grow: 2, cell: ({ message }) => <CellText text={message.address} /> },
    { label: "Node", width: 84, grow: 1, cell: ({ message }) => <CellText text={message.nodeName} /> },
    {
      label: "Size",
      kind: "figure",
      width: 96,
      cell: ({ message }) => <Figure value={message.sizeBytes} format={formatBytes} />,
    },
  ];
  const stacked = (item: CapturedMessage, active: boolean): ReactNode => (
    <StackedCell headline={body(item, active)}>
      {arrival(item)} · {item.message.address} · {item.message.nodeName}
    </StackedCell>
  );
  return {
    wide: open ? wide.slice(0, 2) : wide,
    phone: [{ label: "Body", width: 160, grow: 1, cell: stacked }],
  };
}
