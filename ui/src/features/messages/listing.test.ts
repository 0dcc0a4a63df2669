import { expect, test } from "vitest";
import type { Fault, MessagePage, NodeMessages } from "@/api/schema.gen";
import { describeTally, joinPages } from "./listing";
import { sampleMessage } from "./sampleMessage";

const tally = { ready: 0, inFlight: 5, scheduled: 3 };
const fault: Fault = { code: "broker-timeout", detail: "It did not answer." };

function page(ids: string[], node: Partial<NodeMessages> = {}): MessagePage {
  return {
    items: ids.map((id) => sampleMessage({ id })),
    nextCursor: null,
    channel: node.channel ?? "core",
    tally,
    complete: !node.fault,
    nodes: [{ node: "east", nodeName: "east", tally, holders: [], shifted: false, ...node }],
    readAt: "2026-01-01T00:00:00Z",
  };
}

test("a message on two pages is listed once", () => {
  expect(joinPages([page(["1", "2"]), page(["2", "3"])])?.messages.map(({ id }) => id)).toEqual([
    "1",
    "2",
    "3",
  ]);
});

test("trouble on a later page qualifies the whole listing", () => {
  const pages = [page(["1"]), page(["2"], { channel: "jolokia", shifted: true }), page([], { fault })];
  expect(joinPages(pages)).toMatchObject({
    complete: false,
    channel: "mixed",
    nodes: [{ fault, shifted: true }],
  });
});

test("with no node's count, the tally is unknown and not zero", () => {
  expect(joinPages([page([], { fault, tally: null })])).toMatchObject({ tally: undefined });
  expect(describeTally(tally)).toBe("0 ready, 5 in flight, 3 scheduled");
});
