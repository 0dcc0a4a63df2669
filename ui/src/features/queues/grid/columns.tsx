/**
 * The grid's columns. Cells are components defined once, at the top level: one made afresh with
 * each refresh would be mounted afresh, and lose the keyboard focus.
 */

import { type CellContext, type ColumnDef, tableFeatures } from "@tanstack/react-table";
import { type ReactNode, use } from "react";
import type { NodeCoverage, QueueRow } from "@/api/schema.gen";
import { ClippedName } from "@/components/ClippedName";
import { Absent, Figure, Rate } from "@/components/Figures";
import { useCluster } from "@/features/cluster/clusterContext";
import { QueueLink } from "../QueueLink";
import { Consumers, ConsumersInWords, QueueDepth, QueueTags, Trend } from "../QueueMarks";
import { SORT_FIELDS, type SortField } from "../queueView";
import { differingSides } from "../signs";
import { Sparkline } from "../sparkline/Sparkline";
import classes from "./QueueGrid.module.css";
import { RowContext } from "./rowContext";

interface ColumnLayout {
  label: string;
  /** The least width, in pixels. */
  width: number;
  /** The column's share of any spare width. */
  grow?: number;
  sort?: SortField;
  node?: NodeCoverage;
  /** Draws a rule before the column. */
  startsGroup?: boolean;
}

export const features = tableFeatures({ columnMeta: {} as ColumnLayout });
export type QueueColumn = ColumnDef<typeof features, QueueRow> & { id: string; meta: ColumnLayout };
type Cell = CellContext<typeof features, QueueRow>;

/** A bare input, since Mantine's costs more to mount than scrolling can spare. */
function TickCell({ row }: Cell): ReactNode {
  const { ticked, toggleTick, tabIndex } = use(RowContext);
  return (
    <input
      type="checkbox"
      className={classes.tick}
      aria-label={`Tick ${row.original.name}`}
      checked={ticked}
      onChange={toggleTick}
      tabIndex={tabIndex}
    />
  );
}

function Name({ queue }: { queue: QueueRow }): ReactNode {
  return (
    <QueueLink clusterId={useCluster().id} queue={queue} tabIndex={use(RowContext).tabIndex}>
      <ClippedName name={queue.name} />
    </QueueLink>
  );
}

function Address({ queue }: { queue: QueueRow }): ReactNode {
  if (queue.address === queue.name) return null;
  return (
    <small className={classes.address} title={`Address: ${queue.address}`}>
      on&nbsp;
      <ClippedName name={queue.address} />
    </small>
  );
}

function NameCell({ row: { original: queue } }: Cell): ReactNode {
  return (
    <div className={classes.line}>
      <div className={classes.name}>
        <Name queue={queue} />
        <QueueTags queue={queue} />
      </div>
      <Address queue={queue} />
    </div>
  );
}

function StackedNameCell({ row: { original: queue } }: Cell): ReactNode {
  return (
    <div className={classes.stacked}>
      <div className={classes.line}>
        <Name queue={queue} />
      </div>
      <div className={classes.line}>
        <ConsumersInWords queue={queue} />
        <QueueTags queue={queue} />
        <Address queue={queue} />
      </div>
    </div>
  );
}

function ConsumersCell({ row }: Cell): ReactNode {
  return <Consumers queue={row.original} />;
}

function DepthCell({ row }: Cell): ReactNode {
  const { depthScale, partial } = use(RowContext);
  return <QueueDepth queue={row.original} partial={partial} scale={depthScale} />;
}

function HistoryCell({ row: { original: queue } }: Cell): ReactNode {
  return queue.temporary ? (
    <Absent meaning="A temporary queue has no history" />
  ) : (
    <Sparkline queue={queue.name} />
  );
}

function TrendCell({ row }: Cell): ReactNode {
  return <Trend queue={row.original} />;
}

function NodeCell({ row, column }: Cell): ReactNode {
  const node = column.columnDef.meta?.node;
  if (!node?.readAt) return <Figure value={null} />;
  const sides = differingSides(row.original, node.id);
  if (sides.length === 0) return <Absent meaning="Not on this node" />;
  return (
    <div className={classes.sides}>
      {sides.map((side) => (
        <span key={`${side.brokerName} ${side.counted}`} title={`Read from ${side.brokerName}`}>
          {!side.counted && "or "}
          <Figure value={side.messageCount} stale={side.stale} />
        </span>
      ))}
    </div>
  );
}

function PresenceCell({ row: { original: queue } }: Cell): ReactNode {
  return (
    <data value={queue.nodesPresent} className={classes.presence}>
      {queue.nodesPresent} of {queue.nodesTotal}
    </data>
  );
}

function figureColumn(field: Exclude<SortField, "name">, width: number, startsGroup = false): QueueColumn {
  const isRate = field === "inRate" || field === "outRate";
  return {
    id: field,
    meta: { label: SORT_FIELDS[field], width, sort: field, startsGroup },
    // A count includes a stale node's last figure, while a rate leaves that node out.
    cell: ({ row: { original: queue } }) =>
      isRate ? (
        <Rate value={queue[field]} partial={queue.stale} />
      ) : (
        <Figure value={queue[field]} stale={queue.stale} />
      ),
  };
}

const TICK: QueueColumn = { id: "tick", meta: { label: "Ticked", width: 46 }, cell: TickCell };
const NAME = { label: SORT_FIELDS.name, sort: "name", grow: 10 } as const;
const DEPTH = { label: SORT_FIELDS.messageCount, sort: "messageCount" } as const;

const BEFORE_NODES: QueueColumn[] = [
  TICK,
  { id: "name", meta: { ...NAME, width: 212 }, cell: NameCell },
  { id: "depth", meta: { ...DEPTH, width: 128, grow: 2 }, cell: DepthCell },
  { id: "history", meta: { label: "30 min", width: 66, grow: 2 }, cell: HistoryCell },
  { id: "trend", meta: { label: "Trend", width: 72 }, cell: TrendCell },
  // Wider than Out/s, so that "unknown" clears the rule on its left.
  figureColumn("inRate", 68, true),
  figureColumn("outRate", 60),
  {
    id: "consumers",
    meta: { label: SORT_FIELDS.consumerCount, sort: "consumerCount", width: 92 },
    cell: ConsumersCell,
  },
];

const PRESENCE: QueueColumn = {
  id: "presence",
  meta: { label: "Nodes", width: 66, startsGroup: true },
  cell: PresenceCell,
};

/** Last, so that on a narrow window these scroll out of view before the nodes do. */
const AFTER_NODES: QueueColumn[] = [
  figureColumn("deliveringCount", 74, true),
  figureColumn("scheduledCount", 92),
];

export const PHONE_COLUMNS: QueueColumn[] = [
  TICK,
  { id: "name", meta: { ...NAME, width: 100 }, cell: StackedNameCell },
  { id: "trend", meta: { label: "Trend", width: 72 }, cell: TrendCell },
  { id: "depth", meta: { ...DEPTH, width: 100 }, cell: DepthCell },
];

/** Room for the node's name, at about 7 pixels a letter, and for the icon of a stale node. */
function nodeWidth({ name }: NodeCoverage): number {
  return Math.min(Math.max(72, 32 + 7 * name.length), 150);
}

/** Without `roomy`, the count of nodes is left out, since their own columns say as much. */
export function wideColumns(nodes: NodeCoverage[], roomy: boolean): QueueColumn[] {
  const perNode = nodes.map((node, index) => ({
    id: `node ${node.id}`,
    meta: { label: node.name, width: nodeWidth(node), grow: 0.8, node, startsGroup: !roomy && index === 0 },
    cell: NodeCell,
  }));
  return [...BEFORE_NODES, ...(roomy ? [PRESENCE] : []), ...perNode, ...AFTER_NODES];
}
