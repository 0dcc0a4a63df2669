import { expect, test } from "vitest";
import type { DeadLetterQueue } from "@/api/schema.gen";
import { search, ungroupedCount } from "./deadLetterView";

function deadLetters(
  name: string,
  origins: (string | null)[],
  messageCount = origins.length,
): DeadLetterQueue {
  const groups = origins.map((queue) => ({
    origin: queue === null ? null : { queue, address: queue },
    filter: String(queue),
    messageCount: 1,
  }));
  const groupedCount = groups.length;
  return { name, address: name, routingType: "ANYCAST", messageCount, groupedCount, nodes: [], groups };
}

const found = (queues: DeadLetterQueue[], text?: string) =>
  search(queues, text).map(({ queue, groups }) => [queue.name, groups.length]);

test("a search finds a dead-letter queue whole, or only the groups of an original queue", () => {
  const queues = [deadLetters("DLQ", ["a*", "ab", null]), deadLetters("graveyard", ["pay"])];
  expect(found(queues)).toHaveLength(2);
  expect(found(queues, " dlq")).toEqual([["DLQ", 3]]);
  expect(found(queues, "A*")).toEqual([["DLQ", 1]]);
});

test("a queue with messages that were not scanned is never ruled out", () => {
  expect(found([deadLetters("DLQ", ["a"], 500)], "pay")).toEqual([["DLQ", 0]]);
});

test("messages that arrive during the scan do not make the rest negative", () => {
  expect(ungroupedCount(deadLetters("DLQ", ["a", "b"], 1))).toBe(0);
});
