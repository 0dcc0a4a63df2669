import type { ReactNode } from "react";
import type { NodeCoverage, QueueCell, QueueDetail } from "@/api/schema.gen";
import { Ago } from "@/components/Ago";
import { Depth, Figure, Rate } from "@/components/Figures";
import { type Heading, RowTitle, SimpleTable } from "@/components/SimpleTable";
import { Tag } from "@/components/Status";

const COLUMNS = [
  { field: "inRate", label: "In/s", Shown: Rate, wide: true },
  { field: "outRate", label: "Out/s", Shown: Rate, wide: true },
  { field: "consumerCount", label: "Consumers", Shown: Figure, wide: false },
  { field: "deliveringCount", label: "In flight", Shown: Figure, wide: true },
  { field: "scheduledCount", label: "Scheduled", Shown: Figure, wide: true },
] as const;

const HEADINGS: Heading[] = [
  { label: "Node" },
  { label: "Messages", kind: "bar" },
  ...COLUMNS,
  { label: "Read", wide: true },
];

function CellRow({ cell, scale }: { cell: QueueCell; scale: number }): ReactNode {
  return (
    <tr>
      <th scope="row">
        <RowTitle>
          {cell.nodeName}
          {cell.brokerName !== cell.nodeName && (
            <small>
              {cell.stale ? "last read from" : "served by"} {cell.brokerName}
            </small>
          )}
          {cell.paused && <Tag tone="warning">paused</Tag>}
          {cell.stale && <Tag tone="warning">stale</Tag>}
          {!cell.counted && <Tag tone="critical">not in totals</Tag>}
        </RowTitle>
      </th>
      <td>
        <Depth
          total={cell.messageCount}
          staleCount={cell.stale ? cell.messageCount : 0}
          stale={cell.stale}
          scale={scale}
        />
      </td>
      {COLUMNS.map(({ field, Shown, wide }) => (
        <td key={field} data-wide={wide || undefined}>
          <Shown value={cell[field]} stale={cell.stale} />
        </td>
      ))}
      <td data-wide data-quiet>
        <Ago time={cell.asOf} />
      </td>
    </tr>
  );
}

function AbsentRow({ node }: { node: NodeCoverage }): ReactNode {
  return (
    <tr>
      <th scope="row">
        <RowTitle>{node.name}</RowTitle>
      </th>
      <td colSpan={COLUMNS.length + 2} data-quiet data-kind="text">
        {!node.readAt
          ? "Unknown: not read yet"
          : node.stale
            ? "Not on this node when last read"
            : "Not on this node"}
      </td>
    </tr>
  );
}

export function NodeFigures({ queue, coverage }: QueueDetail): ReactNode {
  const scale = Math.max(...queue.nodes.map((cell) => cell.messageCount));
  const without = coverage.nodes.filter((node) => !queue.nodes.some((cell) => cell.node === node.id));
  return (
    <SimpleTable label="Figures by node" headings={HEADINGS}>
      {queue.nodes.map((cell) => (
        <CellRow key={`${cell.node} ${cell.brokerName} ${cell.counted}`} cell={cell} scale={scale} />
      ))}
      {without.map((node) => (
        <AbsentRow key={node.id} node={node} />
      ))}
    </SimpleTable>
  );
}
