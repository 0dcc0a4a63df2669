import { expect, test } from "vitest";
import { sampleCell, sampleQueue } from "@/features/queues/sampleQueue";
import { actionsFor } from "./actions";

const pausedOn = (...paused: boolean[]) =>
  paused.map((each, index) => sampleCell(`n${index}`, { paused: each }));

test("a queue that is paused on one node of two can be both paused and resumed", () => {
  expect(actionsFor(sampleQueue({ nodes: pausedOn(true, false) }))).toEqual([
    "edit",
    "pause",
    "resume",
    "purge",
    "delete",
  ]);
  expect(actionsFor(sampleQueue({ nodes: pausedOn(true, true) }))).not.toContain("pause");
});

test("the broker's own queues cannot be edited or deleted", () => {
  expect(actionsFor(sampleQueue({ internal: true, nodes: pausedOn(false) }))).toEqual(["pause", "purge"]);
});
