import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { shapeOf } from "./shape";
import { REFRESH_MS, SETTLE_MS, SparklineStore } from "./store";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function watched(queues: string[]) {
  const read = vi.fn(async (names: string[]) =>
    names.map((queue) => ({ queue, messageCount: [1], partial: [false] })),
  );
  const store = new SparklineStore(read);
  return { read, store, stops: queues.map((queue) => store.watch(queue, () => {})) };
}

test("a gap breaks the line, and a lone value still has a length", () => {
  const shape = shapeOf({ queue: "a", messageCount: [0, 20, null, 10], partial: [false, true, true, false] });
  expect(shape.line).toBe("M0,18.0 0.5,18.0 1.5,0.0 2,0.0M3,9.0 3.5,9.0 4,9.0");
  expect(shape.partial).toBe("M1,21H3");
});

test("rows that stay are read together, and rows that pass are not read", async () => {
  const { read, store, stops } = watched(["passed", "a", "b"]);
  stops[0]?.();
  await vi.advanceTimersByTimeAsync(SETTLE_MS);
  store.watch("c", () => {});
  await vi.advanceTimersByTimeAsync(SETTLE_MS);
  expect(read.mock.calls).toEqual([[["a", "b"]], [["c"]]]);
  expect(store.get("b")).toMatchObject({ queue: "b" });
});

test("a batch keeps to the server's limit, and to a URL's", async () => {
  const names = (count: number, stem: string) => Array.from({ length: count }, (_, index) => stem + index);
  const [many, long] = [watched(names(150, "q")), watched(names(5, "é".repeat(400)))];
  await vi.advanceTimersByTimeAsync(SETTLE_MS);
  expect(many.read.mock.calls.map(([batch]) => batch.length)).toEqual([100, 50]);
  expect(long.read.mock.calls.map(([batch]) => batch.length)).toEqual([2, 2, 1]);
});

test("a line whose refresh fails is not shown as current, and nothing is read once the grid has gone", async () => {
  const { read, store, stops } = watched(["a"]);
  await vi.advanceTimersByTimeAsync(SETTLE_MS);
  read.mockRejectedValueOnce(new Error("away"));
  await vi.advanceTimersByTimeAsync(REFRESH_MS);
  expect(store.get("a")).toBe("failed");
  await vi.advanceTimersByTimeAsync(REFRESH_MS);
  expect(store.get("a")).toMatchObject({ queue: "a" });
  stops[0]?.();
  expect(vi.getTimerCount()).toBe(0);
});
