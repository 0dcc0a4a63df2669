import { expect, test, vi } from "vitest";
import { mustMove, OPENING, type QueueWindow, readWindow, spanAround } from "./queueWindow";
import { sampleCoverage, sampleQueue } from "./sampleQueue";

const nameOf = (index: number): string => `q${String(index).padStart(5, "0")}`;

/** Pages by name, as the server does. */
function serve(count: number) {
  const server = {
    names: Array.from({ length: count }, (_, index) => nameOf(index)),
    read: vi.fn(async (cursor: string | undefined, limit: number) => {
      const rest = server.names.filter((name) => name > (cursor ?? ""));
      const items = rest.slice(0, limit).map((name) => sampleQueue({ name }));
      const nextCursor = rest.length > limit ? (items.at(-1)?.name ?? null) : null;
      return { items, nextCursor, total: server.names.length, coverage: sampleCoverage([{}]) };
    }),
  };
  return server;
}

async function scrollTo(row: number, { read }: ReturnType<typeof serve>): Promise<QueueWindow> {
  let held = await readWindow(read, OPENING);
  for (let first = 0; first <= row; first += 20) {
    const wanted = spanAround(first, first + 25);
    if (mustMove(held, wanted)) held = await readWindow(read, wanted, held);
    expect(held.queues[first - held.span.start]?.name).toBe(nameOf(first));
  }
  return held;
}

test("someone who does not scroll costs one small read", async () => {
  const server = serve(1000);
  await scrollTo(0, server);
  expect(server.read.mock.calls).toEqual([[undefined, 100]]);
});

test("a refresh far down reads two pages, and keeps no row that it did not read", async () => {
  const server = serve(10_000);
  const held = await scrollTo(8000, server);
  server.read.mockClear();
  const refreshed = await readWindow(server.read, held.span, held);
  expect(server.read).toHaveBeenCalledTimes(2);
  expect(refreshed.queues).toEqual(held.queues);
  expect(refreshed.queues.filter((queue) => held.queues.includes(queue))).toEqual([]);
});

test("a jump back up lands on its rows, and can return", async () => {
  const server = serve(10_000);
  const deep = await scrollTo(8000, server);
  const up = await readWindow(server.read, spanAround(3000, 3025), deep);
  expect(up.queues[3000 - up.span.start]?.name).toBe(nameOf(3000));
  expect(up.reach).toBe(deep.reach);
  expect((await readWindow(server.read, deep.span, up)).queues).toEqual(deep.queues);
});

test("the last row ends the list, and a list that shrank past the view starts again", async () => {
  const server = serve(1010);
  const held = await scrollTo(1000, server);
  expect(held.reach).toBe(1010);
  server.names.length = 30;
  const shrunk = await readWindow(server.read, held.span, held);
  expect(shrunk).toMatchObject({ span: { start: 0 }, reach: 30 });
  expect(mustMove(shrunk, spanAround(5, 30))).toBe(false);
});
