// @vitest-environment node
import { expect, test } from "vitest";
import type { Bytes } from "./bytes";
import { inflate } from "./inflate";

async function gzip(text: string): Promise<Bytes> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

test("a body of exactly the limit is whole", async () => {
  const { bytes, stoppedBy } = await inflate(await gzip("hello"), 5);
  expect([new TextDecoder().decode(bytes), stoppedBy]).toEqual(["hello", undefined]);
});

test("inflation stops at the limit, and says so", async () => {
  const { bytes, stoppedBy } = await inflate(await gzip("a".repeat(5_000_000)), 1000);
  expect([bytes.length, stoppedBy]).toEqual([1000, "limit"]);
});

test("data that ends early is never passed off as whole", async () => {
  expect((await inflate((await gzip("hello")).slice(0, -6))).stoppedBy).toBe("damage");
});
