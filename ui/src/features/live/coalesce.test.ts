import { expect, test, vi } from "vitest";
import { createCoalescer } from "./coalesce";

test("a burst during a run becomes exactly one more run", async () => {
  const run = createCoalescer();
  const job = vi.fn(async () => {});
  await Promise.all([run("a", job), run("a", job), run("a", job), run("a", job)]);
  expect(job).toHaveBeenCalledTimes(2);
});

test("keys do not wait for each other", async () => {
  const run = createCoalescer();
  const job = vi.fn(async () => {});
  void run("stuck", () => new Promise(() => {}));
  await run("other", job);
  expect(job).toHaveBeenCalledOnce();
});

test("a failed run does not block the next", async () => {
  const run = createCoalescer();
  const job = vi.fn(async () => {});
  await expect(run("a", () => Promise.reject(new Error("down")))).rejects.toThrow("down");
  await run("a", job);
  expect(job).toHaveBeenCalledOnce();
});
