import { VisuallyHidden } from "@mantine/core";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { ClippedName } from "@/components/ClippedName";
import { StatusIcon } from "@/components/Status";
import { directionOf, nextSort } from "../queueView";
import type { QueueColumn } from "./columns";

interface Sorting {
  sort: string | undefined;
  onSort(sort: string | undefined): void;
}

function HeaderCell({
  column: { id, meta: layout },
  sort,
  onSort,
}: Sorting & { column: QueueColumn }): ReactNode {
  const { label, node, sort: field } = layout;
  const direction = field && directionOf(field, sort);
  const Arrow = direction === "ascending" ? ArrowUp : ArrowDown;
  return (
    <th
      scope="col"
      data-column={id}
      data-starts-group={layout.startsGroup || undefined}
      aria-sort={direction}
    >
      {node?.stale && <StatusIcon tone="warning" size={12} label="Stale:" />}
      {node && node.splitBrain !== "none" && <StatusIcon tone="critical" size={12} label="Split brain:" />}
      {field ? (
        <button type="button" onClick={() => onSort(nextSort(field, sort))}>
          {direction && <Arrow size={12} />}
          {label}
        </button>
      ) : id === "tick" ? (
        <VisuallyHidden>{label}</VisuallyHidden>
      ) : (
        <span title={node && `Messages on ${node.name}`}>
          <ClippedName name={label} />
        </span>
      )}
    </th>
  );
}

export function GridHeader({ columns, ...sorting }: Sorting & { columns: QueueColumn[] }): ReactNode {
  return (
    <thead>
      <tr aria-rowindex={1}>
        {columns.map((column) => (
          <HeaderCell key={column.id} column={column} {...sorting} />
        ))}
      </tr>
    </thead>
  );
}
