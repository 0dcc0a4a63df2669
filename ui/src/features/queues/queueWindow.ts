/**
 * The grid holds only the rows around those in view. So a refresh costs the same at any depth, and a row that
 * it did not read cannot be shown.
 */
import type { Coverage, QueuePage, QueueRow } from "@/api/schema.gen";

export const PAGE_ROWS = 250;
/** All that someone who does not scroll needs. */
const OPENING_ROWS = 100;
/** Held on either side of the rows in view, so that more arrive before they are needed. */
const MARGIN_ROWS = 50;

/** Which rows to read. */
export interface Span {
  start: number;
  rows: number;
}

export const OPENING: Span = { start: 0, rows: OPENING_ROWS };

export interface QueueWindow {
  span: Span;
  queues: QueueRow[];
  /** How far down the list has been read, which is as far as one can scroll. */
  reach: number;
  /** Where each page begins. The server pages only forwards, so these are the way back up. */
  cursors: (string | undefined)[];
  /** The depth that fills a bar. It outlasts its row, so that bars keep their scale further down. */
  deepest: number;
  total: number;
  coverage: Coverage;
}

export function spanAround(first: number, last: number): Span {
  if (last + MARGIN_ROWS < OPENING_ROWS) return OPENING;
  const page = Math.floor(Math.max(first - MARGIN_ROWS, 0) / PAGE_ROWS);
  return { start: page * PAGE_ROWS, rows: 2 * PAGE_ROWS };
}

/** Whether `wanted` has rows that `held` lacks. */
export function mustMove({ span, total }: QueueWindow, wanted: Span): boolean {
  return wanted.start !== span.start || (wanted.rows > span.rows && total > span.rows);
}

type ReadPage = (cursor: string | undefined, limit: number) => Promise<QueuePage>;

export async function readWindow(read: ReadPage, wanted: Span, before?: QueueWindow): Promise<QueueWindow> {
  const cursors = [...(before?.cursors ?? [undefined])];
  const page = Math.min(wanted.start / PAGE_ROWS, cursors.length - 1);
  const start = page * PAGE_ROWS;
  // Never fewer rows than before, or a refresh would drop the focused one.
  const rows = Math.max(wanted.rows, before?.span.rows ?? 0);
  const first = await read(cursors[page], Math.min(rows, PAGE_ROWS));
  if (first.items.length === 0 && page > 0) return readWindow(read, { start: 0, rows });

  let { items, nextCursor } = first;
  if (rows > PAGE_ROWS && nextCursor) {
    cursors[page + 1] = nextCursor;
    const second = await read(nextCursor, PAGE_ROWS);
    items = [...items, ...second.items];
    nextCursor = second.nextCursor;
    if (nextCursor) cursors[page + 2] = nextCursor;
  }
  // A queue whose depth moved between the two reads can be on both pages.
  const queues = [
    ...new Map(items.map((row) => [JSON.stringify([row.name, row.address, row.routingType]), row])).values(),
  ];
  const end = start + queues.length;
  return {
    span: { start, rows },
    queues,
    reach: nextCursor ? Math.max(end, Math.min(before?.reach ?? 0, first.total)) : end,
    cursors,
    deepest: Math.max(page > 0 ? (before?.deepest ?? 0) : 0, ...queues.map((row) => row.messageCount)),
    total: first.total,
    coverage: first.coverage,
  };
}
