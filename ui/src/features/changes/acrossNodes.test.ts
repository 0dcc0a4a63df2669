import { expect, test, vi } from "vitest";
import { ApiError } from "@/api/client";
import { started } from "@/api/runs";
import type { ChangeReport, NodeResult, Preview, Run } from "@/api/schema.gen";
import { acrossNodes, type NodePart } from "./acrossNodes";

const wording = { intention: (messages: string) => `Deletes ${messages}`, done: "deleted" };
const refusal = new ApiError({ detail: "It is down." }, 422, "broker-unreachable");
const silence = new ApiError({ detail: "The server did not answer." });

function part(node: string, affectedCount: number, fails: { preview?: Error; apply?: Error } = {}) {
  const result = (status: NodeResult["status"]) => ({
    affectedCount,
    summary: "",
    left: [],
    nodes: [{ node, nodeName: node, status, affectedCount, left: [] }],
  });
  const preview: Preview = {
    ...result("planned"),
    dryRun: true,
    pointInTime: true,
    countedAt: "2026-01-01T00:00:00Z",
    precision: "exact",
    warnings: ["Careful."],
    cap: 1000,
    capExceeded: false,
  };
  const apply = vi.fn(
    (): Promise<ChangeReport> =>
      fails.apply
        ? Promise.reject(fails.apply)
        : Promise.resolve({ ...result("done"), outcome: "succeeded" }),
  );
  const change = () => (fails.preview ? Promise.reject(fails.preview) : Promise.resolve({ preview, apply }));
  return { node, nodeName: node, change, apply };
}

const plan = (...parts: NodePart[]) => acrossNodes(parts, wording)();

test("the total is held to the cap, though each node is within it", async () => {
  expect((await plan(part("east", 600), part("west", 401))).preview).toMatchObject({
    summary: "Deletes 1,001 messages.",
    capExceeded: true,
    warnings: ["Careful."],
  });
  expect((await plan(part("east", 600), part("west", 400))).preview.capExceeded).toBe(false);
});

test("a node that failed its dry run is named, is not changed, and makes the result partial", async () => {
  const west = part("west", 2, { preview: refusal });
  const { preview, apply } = await plan(part("east", 1), west);
  expect(preview.nodes.map(({ status }) => status)).toEqual(["planned", "failed"]);
  expect(await apply(false)).toMatchObject({
    outcome: "partial",
    summary: "1 deleted. Nothing was changed on west.",
  });
  expect(west.apply).not.toHaveBeenCalled();
});

test("one lost answer makes the outcome unknown", async () => {
  const { apply } = await plan(part("east", 1), part("west", 2, { apply: silence }));
  expect(await apply(false)).toMatchObject({ outcome: "unknown", summary: "At least 1 deleted." });
});

test("it fails only when it is certain that nothing changed", async () => {
  const refused = await plan(part("east", 1, { apply: refusal }), part("west", 2, { apply: refusal }));
  await expect(refused.apply(false)).rejects.toBe(refusal);
  const unsure = await plan(part("east", 1, { apply: refusal }), part("west", 2, { apply: silence }));
  expect((await unsure.apply(false)).outcome).toBe("unknown");
});

test("parts that start runs take turns, and the result has each run", async () => {
  const order: string[] = [];
  const parts = [part("east", 1), part("west", 1)];
  for (const { node, apply } of parts) {
    apply.mockImplementation(async () => {
      order.push(`start ${node}`);
      return started({ id: node } as Run);
    });
  }
  const { apply } = await acrossNodes(parts, wording, async ({ id }) => void order.push(`end ${id}`))();
  expect((await apply(false)).runs?.map(({ id }) => id)).toEqual(["east", "west"]);
  expect(order).toEqual(["start east", "end east", "start west"]);
});
