import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import type { TracedFlow } from "@/api/schema.gen";
import { Absent } from "@/components/Figures";
import { CellText, type Column, StackedCell } from "@/components/grid/ColumnTable";
import table from "@/components/grid/ColumnTable.module.css";
import { Moment } from "@/components/Moment";
import messages from "@/features/messages/Messages.module.css";
import { formatMoment } from "@/format/time";
import { FlowTags, Outcome } from "./TraceMarks";
import { flowName, formatLatency } from "./wording";

const latency = ({ latencyMillis }: TracedFlow): ReactNode =>
  latencyMillis == null ? (
    <Absent meaning="No latency" />
  ) : (
    <data value={latencyMillis}>{formatLatency(latencyMillis)}</data>
  );

const path = ({ request, reply }: TracedFlow): string =>
  [request?.nodeName, reply?.nodeName].filter(Boolean).join(" → ");

/** Beside an `open` flow there is room for few columns. */
export function flowColumns(open: string | undefined): Record<"wide" | "phone", Column<TracedFlow>[]> {
  const link = (flow: TracedFlow, active: boolean, text?: string): ReactNode => (
    <Link
      to="."
      search={(view: object) => ({ ...view, open: String(flow.id) })}
      replace={open !== undefined}
      resetScroll={false}
      preload={false}
      data-open={open === String(flow.id) || undefined}
      className={text ? table.headline : `${table.headline} ${messages.quoted}`}
      tabIndex={active ? 0 : -1}
    >
      {text ?? flowName(flow)}
    </Link>
  );
  const wide: Column<TracedFlow>[] = [
    { label: "Started", width: 150, cell: ({ startedAt }) => <Moment time={startedAt} /> },
    {
      label: "Outcome",
      width: 210,
      grow: 1,
      cell: (flow) => (
        <>
          <Outcome state={flow.state} />
          <FlowTags flow={flow} />
        </>
      ),
    },
    { label: "Request", width: 70, grow: 3, cell: link },
    { label: "Latency", kind: "figure", width: 90, cell: latency },
    { label: "Nodes", width: 110, grow: 1, cell: (flow) => <CellText text={path(flow)} /> },
  ];
  // A phone has room for the time or the id, and the time says more.
  const stacked = (flow: TracedFlow, active: boolean): ReactNode => (
    <StackedCell headline={link(flow, active, formatMoment(flow.startedAt))}>
      <Outcome state={flow.state} /> <FlowTags flow={flow} />
    </StackedCell>
  );
  return {
    wide: open ? wide.slice(0, -1) : wide,
    phone: [
      { label: "Started", width: 160, grow: 1, cell: stacked },
      { label: "Latency", kind: "figure", width: 80, cell: latency },
    ],
  };
}
