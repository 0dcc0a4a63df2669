import { expect, test } from "vitest";
import { nameGroup, noteOn } from "@/features/dead-letters/groupOrigin";
import { originOf } from "@/features/messages/originOf";
import { trashIdOf } from "./holdingQueues";

const HOLDING = "brokerdeck.trash.a1.0badf00d.0123456789abcdef0123456789abcdef";
const at = (queue: string) => ({ queue, address: queue });

test("a holding queue leads to its entry, and no other queue does", () => {
  expect(trashIdOf(HOLDING)).toBe("01234567-89ab-cdef-0123-456789abcdef");
  expect(trashIdOf(`my.${HOLDING}`)).toBeUndefined();
});

test("a message's origin is the recorded one, and never the trash", () => {
  expect(originOf({ origin: at(HOLDING), recordedOrigin: at("orders") })).toEqual(at("orders"));
  expect(originOf({ origin: at(HOLDING) })).toBeUndefined();
  expect(originOf({ origin: at("orders") })).toEqual(at("orders"));
});

test.each([
  [HOLDING, ["a", "b"], "a, b", "restored from the trash"],
  [HOLDING, [], "", "restored from the trash, cannot be retried"],
  ["DLQ", ["a"], "a", "moved from DLQ"],
  ["a", ["a"], "a", undefined],
])("a group from %s is named after where it returns to, %o", (origin, returnsTo, name, note) => {
  const group = { origin: at(origin), returnsTo };
  expect([nameGroup(group), noteOn(group)]).toEqual([name, note]);
});
