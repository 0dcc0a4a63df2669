import Papa from "papaparse";
import { expect, test } from "vitest";
import type { Coverage, QueueRow } from "@/api/schema.gen";
import { queuesToCsv } from "./csv";
import { sampleCell, sampleQueue } from "./sampleQueue";

const coverage: Coverage = {
  complete: true,
  unregisteredNodes: 0,
  nodes: ["a", "b"].map((id) => ({ id, name: id, state: "live", splitBrain: "none", stale: false })),
};

function exported(fields: Partial<QueueRow>): Record<string, string> | undefined {
  return Papa.parse<Record<string, string>>(queuesToCsv([sampleQueue(fields)], coverage), { header: true })
    .data[0];
}

test.each(["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "  =1", "＝1", "=1\n+1"])(
  "the formula %j is neutralised",
  (name) => {
    expect(exported({ name })?.name).toBe(`'${name}`);
  },
);

test.each(["a,b", 'a"b', "注文", "a\nb", "a-b=c"])("the name %j is kept as it is", (name) => {
  expect(exported({ name })?.name).toBe(name);
});

test("unknown and absent figures are empty, and zero is zero", () => {
  expect(exported({ inRate: null, outRate: 0, nodes: [sampleCell("a")] })).toMatchObject({
    inRate: "",
    outRate: "0",
    "messageCount on a": "0",
    "messageCount on b": "",
  });
});

test("a split node gives the side that totals count", () => {
  const nodes = [sampleCell("a", { messageCount: 3, counted: false }), sampleCell("a", { messageCount: 8 })];
  expect(exported({ nodes })?.["messageCount on a"]).toBe("8");
});
