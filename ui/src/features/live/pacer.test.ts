import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createPacer } from "./pacer";

beforeEach(() => void vi.useFakeTimers({ now: 0 }));
afterEach(() => vi.useRealTimers());

function pace() {
  const reads: number[] = [];
  return { reads, ...createPacer(async () => reads.push(Date.now())) };
}

test("a signal is read at once, and again when the shared answer has lapsed", async () => {
  const { reads, signal } = pace();
  signal();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(reads).toEqual([0, 5500]);
});

test("a storm of signals does not quicken the reads, and its last is not lost", async () => {
  const { reads, signal } = pace();
  for (let second = 0; second <= 10; second++) {
    signal();
    await vi.advanceTimersByTimeAsync(1000);
  }
  await vi.advanceTimersByTimeAsync(60_000);
  expect(reads).toEqual([0, 5500, 11_000, 16_500]);
});

test("nothing is read once it is stopped", async () => {
  const { reads, signal, stop } = pace();
  signal();
  stop();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(reads).toEqual([0]);
});
