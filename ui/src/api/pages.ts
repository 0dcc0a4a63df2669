export const MAX_PAGE_ROWS = 1000;

/** A small first page is quick to show. A refresh re-reads every loaded page, so later ones are large. */
export function pageRows(cursor: string | undefined): number {
  return cursor ? 500 : 100;
}

export async function readAllPages<Item>(
  read: (cursor: string | undefined) => Promise<{ items: Item[]; nextCursor?: string | null }>,
  onProgress?: (done: number) => void,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await read(cursor);
    items.push(...page.items);
    onProgress?.(items.length);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return items;
}
