/** An id is local to its node. */
export const rowKey = (node: string, id: string): string => `${node} ${id}`;

/** In an order by a counter, a row that moves between the reads of two pages is on both. */
export function uniqueRows<Row>(pages: { items: Row[] }[], keyOf: (row: Row) => string): Row[] {
  return [...new Map(pages.flatMap(({ items }) => items).map((row) => [keyOf(row), row])).values()];
}
