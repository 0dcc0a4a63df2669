import type { LivePage, NodeRow } from "@/api/liveLists";

/** The rows of one thing, one from each node that has it. */
export interface RowGroup<Row> {
  id: string;
  rows: [Row, ...Row[]];
}

/** A page may end in the middle of a group, which is held back: it would seem to be missing from some nodes. */
export function groupRows<Row extends NodeRow>(
  pages: Pick<LivePage<Row>, "items" | "nextCursor">[],
  idOf: (row: Row) => string,
): RowGroup<Row>[] {
  const byId = new Map<string, RowGroup<Row>>();
  for (const row of pages.flatMap((page) => page.items)) {
    const id = idOf(row);
    const group = byId.get(id);
    if (group) group.rows.push(row);
    else byId.set(id, { id, rows: [row] });
  }
  const groups = [...byId.values()];
  return pages.at(-1)?.nextCursor && groups.length > 1 ? groups.slice(0, -1) : groups;
}

/** The nodes that are known to lack it. One that failed, or was not read to its end, may still have it. */
export function nodesWithout(rows: NodeRow[], reads: LivePage<NodeRow>["nodes"]): string[] {
  return reads
    .filter(({ node, fault, capped }) => !fault && !capped && !rows.some((row) => row.node === node))
    .map(({ nodeName }) => nodeName);
}

/** Each value that the nodes give, once. More than one means that they disagree. */
export function distinct<Row>(rows: Row[], read: (row: Row) => string): string[] {
  return [...new Set(rows.map(read))];
}
