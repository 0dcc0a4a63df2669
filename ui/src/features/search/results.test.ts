import { expect, test } from "vitest";
import type { SearchResult } from "@/api/schema.gen";
import { readResults } from "./results";
import { isComplete, progressOf } from "./verdict";

function line(done: boolean, ...hits: [key: string, messageId: string][]): SearchResult {
  const coverage = {
    summary: "",
    complete: done,
    limitReached: false,
    emptyQueueCount: 0,
    unsearchedQueueCount: 0,
    nodes: [],
  };
  return { done, coverage, items: hits.map(([key, messageId]) => ({ key, messageId, sightings: [] })) };
}

/** A byte at a time, which splits both lines and characters. */
function streamOf(...lines: SearchResult[]): ReadableStream<Uint8Array<ArrayBuffer>> {
  const bytes = new TextEncoder().encode(lines.map((one) => `${JSON.stringify(one)}\n`).join(""));
  return new ReadableStream({
    start(controller) {
      for (const byte of bytes) controller.enqueue(Uint8Array.of(byte));
      controller.close();
    },
  });
}

test("a later hit replaces the one with its key, in its place", async () => {
  let last: SearchResult | undefined;
  await readResults(streamOf(line(false, ["a", "old"], ["b", "é"]), line(true, ["a", "new"])), (result) => {
    last = result;
  });
  expect(last).toEqual(line(true, ["a", "new"], ["b", "é"]));
});

test("a stream that ends before its last line fails", async () => {
  await expect(readResults(streamOf(line(false)), () => undefined)).rejects.toThrow("cut off");
});

test("only a search that ran to its end can be complete", () => {
  const phases = ["done", "running", "stopped", "failed"] as const;
  expect(phases.filter((phase) => isComplete({ phase, result: line(true) }))).toEqual(["done"]);
  expect(isComplete({ phase: "done", result: line(false) })).toBe(false);
});

test("progress is unknown until the queues have been listed", () => {
  const { coverage } = line(false);
  expect(progressOf(coverage)).toBeUndefined();
  expect(progressOf({ ...coverage, unsearchedQueueCount: 4 })).toBe(0);
});
